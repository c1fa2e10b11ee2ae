import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { assertNear, scratch } from "../support/supple.mjs";
import { bakeFlipbook, FRONT, SIDE, still } from "./pictures.mjs";

const FOUNTAIN = {
  rate: 60,
  life: [0.6, 0.9],
  speed: [2, 3],
  spread: 60,
  size: 0.3,
  alpha: { start: 1, end: 0 },
  prewarm: true,
  render: { blend: "add" },
};

const difference = (a, b) =>
  a.pixels.reduce((sum, pixel, i) => sum + Math.abs(pixel[3] - b.pixels[i][3]), 0);

test("frames run along the rows, and the description places them in time and space", (t) => {
  const emitters = [still({ speed: 1, direction: [1, 0, 0], spread: 0 })];
  const camera = { ...FRONT, position: [1, 0.5, 100], target: [1, 0.5, 0] };
  const { sheet, description, frames } = bakeFlipbook(scratch(t), { camera, emitters, fps: 4 });
  const { world_size, origin, ...rest } = description;
  assert.deepEqual(rest, {
    image: "a.flipbook.png",
    width: sheet.width,
    height: sheet.height,
    columns: 3,
    rows: 2,
    frame_width: SIDE,
    frame_height: SIDE,
    frames: 5,
    fps: 4,
    duration: 1,
    loop: false,
    premultiplied: false,
    blend: "alpha",
  });
  assertNear([world_size, origin], [4, [0.25, 0.625]], 1e-4);
  for (let k = 1; k < 5; k++) assertNear(frames[k].bounds(), [8 + 4 * k, 32, 24 + 4 * k, 48], 0);
  assert.equal(frames[5].area, 0);
});

test("alpha is straight, and added light is carried whole", (t) => {
  const folder = scratch(t);
  const keys = { color: [0.8, 0.4, 0], alpha: 0.5 };
  const bake = (blend) =>
    bakeFlipbook(folder, { camera: FRONT, emitters: [still({ ...keys, render: { blend } })] });
  const [over, added] = [bake("alpha"), bake("add")];
  assertNear(over.frames[1].at(0, 0), [204, 102, 0, 128], 1);
  assertNear(added.frames[1].at(0, 0), [255, 128, 0, 102], 1);
  assert.equal(added.description.blend, "add");
  // Just outside, where a filter still reads the colour.
  assertNear(over.frames[1].at(0.6, 0), [204, 102, 0, 0], 2);
});

test("an effect fills its frames and never touches their edges, nor does a stray that leaves", (t) => {
  const stray = still({ size: 0.01, speed: 8, render: { as: "streak", stretch: 1 } });
  const { frames } = bakeFlipbook(scratch(t), { emitters: [FOUNTAIN, stray], fps: 8 });
  const all = frames.map((frame) => frame.bounds(2));
  const [low, high] = [Math.min(...all.flat()), Math.max(...all.flat())];
  assert.ok(low >= 1 && high <= SIDE - 1 && high - low > 0.85 * SIDE, `${low} to ${high}`);
});

test("a loop leaves out its last frame, and its seam is a step like the others", (t) => {
  const folder = scratch(t);
  const scene = { emitters: [{ ...FOUNTAIN, rate: 8, size: 0.6 }], fps: 36, loop: true };
  const { description, frames, stderr } = bakeFlipbook(folder, scene, "--size", 32);
  assert.deepEqual([description.frames, description.rows, description.loop], [36, 6, true]);
  assert.doesNotMatch(stderr, /hitch/);
  const steps = frames.map((frame, k) => difference(frame, frames[(k + 1) % 36]));
  const seam = steps.pop();
  assert.ok(seam > 0.7 * Math.min(...steps) && seam < 1.2 * Math.max(...steps), `${seam}`);
  assert.ok(difference(frames[0], frames[18]) > 1.5 * seam);
  assert.match(bakeFlipbook(folder, { ...scene, fps: 2.5 }).stderr, /hitch .* try --fps 3\n/);
});

test("a body is cut out too, without its floor", (t) => {
  const { frames, description } = bakeFlipbook(scratch(t), {
    camera: { ...FRONT, position: [0, 60, 80] },
    gravity: [0, 0, 0],
    nodes: [{ name: "ball", mesh: { icosphere: { radius: 1, subdivisions: 3 } } }],
    soft_bodies: [{ node: "ball" }],
    colliders: [{ plane: { offset: -1.5 } }],
    duration: 0,
  });
  assert.equal(description.blend, "alpha");
  assertNear(frames[0].area, Math.PI, 0.04);
  assert.deepEqual([frames[0].at(0, 0)[3], frames[0].at(0, -1.5)[3]], [255, 0]);
});

test("threads change no byte", (t) => {
  const folder = scratch(t);
  const [one, three] = [1, 3].map((threads) => {
    bakeFlipbook(folder, { emitters: [FOUNTAIN], fps: 3 }, "--threads", threads);
    return [folder.bytes("a.flipbook.png"), folder.text("a.flipbook.json")];
  });
  assert.deepEqual(one, three);
});

test("what will not fit is refused, and neither file is touched", (t) => {
  const folder = scratch(t);
  folder.write("s.json", { supple: 1, emitters: [FOUNTAIN] });
  folder.write("a.flipbook.png", "old");
  const cases = [
    [["--duration", 100], /6001 frames, .* 4096 at most; lower --fps/],
    [["--size", 1024], /241 frames of 1024 pixels make a sheet 16384 wide/],
    [["--size", 4], /from 16 to 4096 pixels across, not 4/],
    [["--report", "a.flipbook.json"], /a.flipbook.json: two outputs name this file/],
  ];
  for (const [args, message] of cases) {
    const { status, stderr } = folder.run("bake", "s.json", "-o", "a.flipbook.png", ...args);
    assert.equal(status, 1);
    assert.match(stderr, message);
    assert.deepEqual(folder.files(), ["a.flipbook.png", "s.json"]);
  }
  fs.renameSync(folder.path("s.json"), folder.path("a.flipbook.json"));
  const { stderr } = folder.run("bake", "a.flipbook.json", "-o", "a.flipbook.png");
  assert.match(stderr, /a.flipbook.json: this bake reads that file/);
  assert.equal(folder.text("a.flipbook.png"), "old");
});
