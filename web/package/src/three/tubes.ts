// Draws segments as round tubes.
import { BufferAttribute, BufferGeometry, Vector3 } from "three";
import { dynamic } from "./surface.js";

const SIDES = 8;
const ring = Array.from({ length: SIDES }, (_, k) => (2 * Math.PI * k) / SIDES);
const [cosines, sines] = [ring.map(Math.cos), ring.map(Math.sin)];
const [center, along, axis, side, up] = Array.from({ length: 5 }, () => new Vector3());

/** Each segment has a ring at either end, and caps. */
function makeIndices(segments: number): Uint32Array {
  const one: number[] = [];
  for (let k = 0; k < SIDES; k++) {
    const next = (k + 1) % SIDES;
    one.push(k, next, SIDES + next, k, SIDES + next, SIDES + k);
    if (k > 0 && next > 0) one.push(0, next, k, SIDES, SIDES + k, SIDES + next);
  }
  return new Uint32Array(segments * one.length).map(
    (_, i) => one[i % one.length] + 2 * SIDES * Math.floor(i / one.length),
  );
}

export class Tubes {
  readonly geometry = new BufferGeometry();
  readonly #positions: Float32Array;
  readonly #normals: Float32Array;

  constructor(segments: number) {
    this.#positions = new Float32Array(segments * 2 * SIDES * 3);
    this.#normals = this.#positions.slice();
    this.geometry.setAttribute("position", dynamic(this.#positions, 3));
    this.geometry.setAttribute("normal", dynamic(this.#normals, 3));
    this.geometry.setIndex(new BufferAttribute(makeIndices(segments), 1));
  }

  /** With `directions`, segments that run on from each other meet in one ring. */
  update(ends: Uint32Array, points: Float32Array, radius: number, directions?: Float32Array) {
    side.set(0.48, 0.6, 0.64);
    for (let end = 0; end < ends.length; end++) {
      const first = end - (end % 2);
      along.fromArray(points, 3 * ends[first + 1]).sub(center.fromArray(points, 3 * ends[first]));
      along.normalize();
      const agreement = directions ? axis.fromArray(directions, 3 * ends[end]).dot(along) : 0;
      if (Math.abs(agreement) < 0.7) axis.copy(along);
      else if (agreement < 0) axis.negate();
      // Carrying the side along keeps the tube from twisting.
      if (up.crossVectors(axis, side).lengthSq() < 1e-4)
        up.set(axis.y, axis.z, -axis.x).cross(axis);
      side.crossVectors(up.normalize(), axis);
      this.#writeRing(end, center.fromArray(points, 3 * ends[end]), radius);
    }
    this.geometry.attributes.position.needsUpdate = true;
    this.geometry.attributes.normal.needsUpdate = true;
  }

  #writeRing(end: number, middle: Vector3, radius: number) {
    for (let k = 0; k < SIDES; k++) {
      const at = 3 * (end * SIDES + k);
      along.copy(side).multiplyScalar(cosines[k]).addScaledVector(up, sines[k]);
      along.toArray(this.#normals, at);
      along.multiplyScalar(radius).add(middle).toArray(this.#positions, at);
    }
  }
}
