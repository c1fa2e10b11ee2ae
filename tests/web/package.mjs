// The built npm package, loaded, and meshes to give it.
import { init } from "../../web/package/dist/index.js";

export * from "../../web/package/dist/index.js";

await init();

/** A square metre of quads in the XY plane, hanging from y = 0. Its first row is the top. */
export function sheet(side) {
  const positions = [];
  const indices = [];
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      const at = row * side + column;
      positions.push(column / (side - 1), -row / (side - 1), 0);
      if (row && column) indices.push(at - side - 1, at - 1, at, at - side);
    }
  }
  return { positions, indices, faceSize: 4 };
}

export const topRow = (side) => ({ vertices: Array.from({ length: side }, (_, i) => i) });

export function run(world, steps) {
  for (let step = 0; step < steps; step++) world.step(1 / 60);
}
