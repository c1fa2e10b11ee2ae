// Small scenes of emitters, and the check that a player shows them as their CSV has them.
import assert from "node:assert/strict";
import { assertNear } from "../support/supple.mjs";

const jet = { rate: 20, life: [0.25, 0.45], speed: [2, 3], spread: 90 };
const looks = {
  size: { start: 0.1, end: 0.3 },
  color: { start: [1, 0.5, 0], end: [0, 0.5, 1] },
  alpha: { start: 1, end: 0.2 },
};

export const FPS = 10;
export const sceneOf = (...emitters) => ({ duration: 1, fps: FPS, emitters });
export const sprites = { name: "sprites", ...jet, ...looks, spin: 100 };
export const cubes = {
  ...sprites,
  name: "cubes",
  spin_axis: "random",
  render: { as: "mesh", mesh: { box: { size: 1 } } },
};

export const mean = (points) =>
  [0, 1, 2].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);

/** How far the first of a shape's corners is from its centre. */
export const reach = (corners) =>
  Math.hypot(...mean(corners).map((x, axis) => x - corners[0][axis]));

export const inFours = (items) =>
  Array.from({ length: items.length / 4 }, (_, i) => items.slice(4 * i, 4 * i + 4));

/** `shapes` are the corners of squares or cubes. Returns for each row the index of its shape. */
export function assertShown(shapes, rows, dimensions) {
  assert.equal(shapes.length, rows.length);
  const centres = shapes.map(mean);
  return rows.map(({ position, size }) => {
    const i = centres.findIndex((centre) =>
      centre.every((x, a) => Math.abs(x - position[a]) < 1e-4),
    );
    assert.ok(i >= 0, `nothing shows at ${position}`);
    assertNear(reach(shapes[i]), (size * Math.sqrt(dimensions)) / 2, 1e-4);
    return i;
  });
}
