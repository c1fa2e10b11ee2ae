// Chains of nodes that a scene lists itself, and the example's figure.
import path from "node:path";
import { root } from "../support/supple.mjs";

export const traveller = path.join(root, "examples", "models", "traveller.glb");

/** Nodes NAME, NAME_1 and so on: the first is at `start` in `parent`, and each next `step` on. */
export function strand(
  name,
  { parent = "hand", start = [0, 0, 0], step = [0, -0.1, 0], bones = 3 } = {},
) {
  const nameOf = (k) => (k ? `${name}_${k}` : name);
  return Array.from({ length: bones + 1 }, (_, k) => ({
    name: nameOf(k),
    parent: k ? nameOf(k - 1) : parent,
    position: k ? step : start,
  }));
}

/** Goes 0.3 m along X and back in 0.6 s. */
export const shake = {
  keys: [0, 0.3, 0].map((x, k) => [0.3 * k, [x, 1, 0]]),
  interpolation: "smooth",
};

/** A scene whose "hand" shakes the strand "rope", with further keys for the chain and the scene. */
export function chainScene({ chain = {}, hand = {}, rope = {}, nodes = [], ...top } = {}) {
  return {
    supple: 1,
    duration: 1,
    fps: 10,
    nodes: [{ name: "hand", position: shake, ...hand }, ...strand("rope", rope), ...nodes],
    chains: [{ roots: ["rope"], ...chain }],
    ...top,
  };
}

/** For each frame, the joints of a chain as seen from its first. */
export const fromRoot = (frames, name = "rope") =>
  frames.map(({ objects }) =>
    objects[name].map((joint) => joint.map((x, axis) => x - objects[name][0][axis])),
  );

/** The farthest that any coordinate gets from where it starts. */
export const swingOf = (shapes) =>
  Math.max(
    ...shapes.flatMap((shape) => shape.flat().map((x, i) => Math.abs(x - shapes[0].flat()[i]))),
  );
