// Lets the mouse take hold of a soft body.
import { Plane, type Vector2, Vector3 } from "three";
import type { Simulation } from "../editor.js";
import type { Run } from "../simulation/run.js";
import type { Gesture } from "./gesture.js";
import type { Sketch } from "./sketch.js";

// A thin rope is hard to hit, so rays are also cast about the pointer.
const tries = [0, 3, 6].flatMap((reach) =>
  [
    [1, 0],
    [0, 1],
    [-1, 0],
    [0, -1],
  ].map(([x, y]) => ({ x: x * reach, y: y * reach })),
);

function findHold(run: Run, sketch: Sketch, at: Vector2) {
  for (const offset of tries.slice(3)) {
    const { origin, direction } = sketch.casterAt(at.clone().add(offset)).ray;
    const hit = run.world.castRay({ origin, direction, hitColliders: false });
    if (hit?.body) return { body: hit.body, vertex: hit.vertex, point: hit.point };
  }
  return null;
}

export function startPulling(
  simulation: Simulation,
  run: Run,
  sketch: Sketch,
  at: Vector2,
): Gesture | null {
  const hold = findHold(run, sketch, at);
  if (!hold) return null;
  const grab = run.world.createGrab(hold);
  const facing = sketch.camera.getWorldDirection(new Vector3());
  // The camera may be travelling, so the depth is kept from it.
  const depth = new Vector3(...hold.point).sub(sketch.camera.position).dot(facing);
  let pointer = at;
  const stop = simulation.onFrame(() => {
    const plane = new Plane(facing, -facing.dot(sketch.camera.position) - depth);
    const target = sketch.casterAt(pointer).ray.intersectPlane(plane, new Vector3());
    if (target && !grab.isDisposed) grab.setTarget(target);
  });
  run.isDisturbed = simulation.isHeld.value = simulation.isPlaying.value = true;
  return {
    move(to) {
      pointer = to;
    },
    end() {
      stop();
      grab.dispose();
      simulation.isHeld.value = false;
    },
  };
}
