// Bakes particles to a flipbook, and measures its frames.
import { readPng } from "../support/png.mjs";

export const SIDE = 64;

/** From 100 m away, so nearly flat: 16 pixels a metre, with the origin in the middle. */
export const FRONT = {
  position: [0, 0, 100],
  target: [0, 0, 0],
  fov: (360 / Math.PI) * Math.atan(0.02),
};

/** One particle that stands still at `center`, white and 1 m wide. */
export const still = (keys = {}, center = [0, 0, 0]) => ({
  shape: { box: { center, size: [0, 0, 0] } },
  bursts: [{ time: 0, count: 1 }],
  life: 10,
  speed: 0,
  gravity: [0, 0, 0],
  size: 1,
  alpha: 1,
  color: [1, 1, 1],
  ...keys,
  render: { ...(keys.render?.mesh ? {} : { texture: "solid" }), ...keys.render },
});

class Frame {
  /** `pixels` has each one's [r, g, b, a], from 0 to 255. */
  constructor(pixels, side) {
    Object.assign(this, { pixels, side });
  }

  /** The pixel that shows a point, seen from FRONT. */
  at(x, y) {
    const [column, row] = [x, -y].map((metres) => Math.floor(SIDE / 2 + (metres * SIDE) / 4));
    return this.pixels[row * SIDE + column];
  }

  /** The square metres that are covered, seen from FRONT. */
  get area() {
    return this.pixels.reduce((sum, pixel) => sum + pixel[3] / 255, 0) * (4 / SIDE) ** 2;
  }

  /** The left, top, right and bottom, in pixels, of what has more alpha than `least`. */
  bounds(least = 127) {
    const shown = this.pixels.flatMap((pixel, i) => (pixel[3] > least ? [i] : []));
    const [xs, ys] = [shown.map((i) => i % this.side), shown.map((i) => Math.floor(i / this.side))];
    return [Math.min(...xs), Math.min(...ys), Math.max(...xs) + 1, Math.max(...ys) + 1];
  }
}

/** Returns the `sheet`, its `description`, a Frame in `frames` for each cell, and `stderr`. */
export function bakeFlipbook(folder, scene, ...args) {
  const input = folder.write("scene.json", { supple: 1, duration: 1, fps: 2, ...scene });
  const { stderr } = folder.ok("bake", input, "-o", "a.flipbook.png", "--size", SIDE, ...args);
  const [sheet, description] = [
    readPng(folder.bytes("a.flipbook.png")),
    folder.json("a.flipbook.json"),
  ];
  const { columns, rows, frame_width: side } = description;
  const frames = Array.from({ length: columns * rows }, (_, k) => {
    const first = side * (Math.floor(k / columns) * sheet.width + (k % columns));
    const indices = Array.from(
      { length: side * side },
      (_, i) => first + Math.floor(i / side) * sheet.width + (i % side),
    );
    return new Frame(
      indices.map((i) => [...sheet.pixels[i], sheet.alphas[i]]),
      side,
    );
  });
  return { sheet, description, frames, stderr };
}
