// Finds what a scene's action takes up, by playing it through.
import { Box3, Vector3 } from "three";

const SAMPLES = 8;

/** Of a set of points, less the strays. */
function boxOfMost(points) {
  const ends = ["x", "y", "z"].map((axis) => {
    const sorted = points.map((point) => point[axis]).sort((a, b) => a - b);
    return [0.03, 0.97].map((share) => sorted[Math.floor(share * sorted.length)]);
  });
  return new Box3(...[0, 1].map((end) => new Vector3(...ends.map((pair) => pair[end]))));
}

/** Gives a `box` about its bodies or else its particles, which is taken from `followed` if any. */
export function measure({ root, view, floors, followed, update, rewind }) {
  const [bodies, particles] = [new Box3(), []];
  let addsLight = false;
  const start = followed?.getWorldPosition(new Vector3());
  for (let sample = 0; sample < SAMPLES; sample++) {
    root.updateMatrixWorld();
    const shift = followed?.getWorldPosition(new Vector3()).sub(start).negate() ?? new Vector3();
    root.traverseVisible((object) => {
      const places = object.geometry?.attributes.positions;
      for (let i = 0; places && i < object.geometry.instanceCount; i += 3)
        particles.push(
          object.localToWorld(new Vector3().fromBufferAttribute(places, i)).add(shift),
        );
      addsLight ||= object.renderOrder === 2;
      if (!object.isMesh || !object.matrixWorldAutoUpdate || floors.includes(object)) return;
      bodies.union(new Box3().setFromObject(object).translate(shift));
    });
    for (let step = 0; rewind && step < (15 * view.duration) / SAMPLES; step++) update(1 / 15);
  }
  rewind?.();
  const isEffect = bodies.isEmpty() && particles.length > 0;
  return { box: isEffect ? boxOfMost(particles) : bodies, isDark: isEffect || addsLight };
}
