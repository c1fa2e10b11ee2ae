import assert from "node:assert/strict";
import test from "node:test";
import { readPng } from "../support/png.mjs";
import { assertNear, scratch } from "../support/supple.mjs";
import { tga } from "./fixtures.mjs";
import { bakeFlipbook, FRONT, SIDE, still } from "./pictures.mjs";

const [RED, GREEN, BLUE, WHITE] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [255, 255, 255, 255],
];

/** A TGA of 2 by 2 squares: red and green above, blue and white below. */
function fourColors() {
  const halves = Array.from({ length: 16 }, (_, i) => i >> 3);
  return tga(
    halves.map((row) => halves.map((column) => [RED, GREEN, BLUE, WHITE][2 * row + column])),
  );
}

/** The frames at 0, 0.5 and 1 s. */
const film = (folder, emitters, scene = {}) =>
  bakeFlipbook(folder, { camera: FRONT, emitters, ...scene }).frames;

test("each form covers the place and area that its definition gives", (t) => {
  const folder = scratch(t);
  const moving = { speed: 1, direction: [1, 0, 0], spread: 0, size: 0.5 };
  const cases = [
    [{ render: { as: "sprite", aspect: 2 } }, 2, [24, 16, 40, 48]],
    [{ rotation: 90, render: { as: "sprite", aspect: 2 } }, 2, [16, 24, 48, 40]],
    [{ rotation: 45, render: { as: "point" } }, 1, [24, 24, 40, 40]],
    [{ size: 1e-4, render: { as: "point" } }, (2 / 16) ** 2, [31, 31, 33, 33]],
    [{ size: 2, render: { as: "triangle" } }, (3 * Math.sqrt(3)) / 4, [18, 16, 46, 40]],
    [{ ...moving, render: { as: "streak", stretch: 0.75 } }, 0.625, [32, 28, 52, 36]],
    [{ ...moving, bursts: [], rate: 100, render: { as: "ribbon" } }, 0.5, [32, 28, 48, 36]],
    [{ size: 2, render: { mesh: { box: { size: [1, 0.5, 0.01] } } } }, 2, [16, 24, 48, 40]],
    [{ rotation: 90, render: { mesh: { box: { size: [2, 1, 0.01] } } } }, 2, [24, 16, 40, 48]],
  ];
  for (const [keys, area, bounds] of cases) {
    const frame = film(folder, [still(keys)])[2];
    assertNear(frame.area / area, 1, 0.03);
    assertNear(frame.bounds(), bounds, keys.render.as === "triangle" ? 1 : 0);
  }
});

test("a sprite faces a camera on any side, and a flat one does not", (t) => {
  const folder = scratch(t);
  for (const position of [
    [-60, 0, -80],
    [36, 80, 48],
    [0, 100, 0],
  ]) {
    const camera = { ...FRONT, position };
    assertNear(film(folder, [still({ size: 2 })], { camera })[1].bounds(), [16, 16, 48, 48], 0);
    const flat = film(folder, [still({ size: 2, render: { flat: true } })], { camera })[1];
    assertNear(flat.area, (4 * Math.abs(position[2])) / 100, 0.05);
  }
});

test("a texture stands the right way up, and turns anticlockwise", (t) => {
  const folder = scratch(t);
  const render = { texture: folder.write("four.tga", fourColors()) };
  const corners = (frame) => [frame.at(-0.5, 0.5), frame.at(0.5, 0.5), frame.at(-0.5, -0.5)];
  assertNear(corners(film(folder, [still({ size: 2, render })])[1]), [RED, GREEN, BLUE], 1);
  const turned = film(folder, [still({ size: 2, rotation: 90, render })])[1];
  assertNear(corners(turned), [GREEN, WHITE, RED], 1);
});

test("a sheet plays over life, in every form that takes a texture", (t) => {
  const folder = scratch(t);
  const render = { texture: folder.write("four.tga", fourColors()), frames: [2, 2] };
  for (const as of ["sprite", "point", "triangle", "streak"]) {
    const frames = film(folder, [still({ life: 1.8, render: { ...render, as } })], {
      duration: 1.5,
    });
    const shown = frames.slice(1).map((frame) => frame.at(0, 0));
    assertNear(shown, [GREEN, BLUE, WHITE], 1);
  }
  const stream = { bursts: [], rate: 100, speed: 1, direction: [1, 0, 0], spread: 0, life: 1 };
  const ribbon = film(folder, [still({ ...stream, render: { ...render, as: "ribbon" } })])[2];
  const along = [0.1, 0.4, 0.6, 0.9].map((x) => ribbon.at(x, 0));
  assertNear(along, [RED, GREEN, BLUE, WHITE], 1);
});

test("the nearest is on top across emitters, unless they go by birth or lie in one plane", (t) => {
  const folder = scratch(t);
  const [red, blue] = [{ color: [1, 0, 0] }, { color: [0, 0, 1] }];
  assertNear(film(folder, [still(red, [0, 0, 1]), still(blue)])[1].at(0, 0), RED, 0);
  assertNear(film(folder, [still(red), still(blue)])[1].at(0, 0), BLUE, 0);
  // They come toward the camera, so the oldest is the nearest.
  const color = { start: [1, 0, 0], end: [0, 0, 1] };
  const stream = { bursts: [], rate: 100, life: 1, speed: 1, direction: [0, 0, 1], color };
  const top = (sort) => film(folder, [still({ ...stream, render: { sort } })])[2].at(0, 0);
  assertNear(top("depth"), BLUE, 6);
  assertNear(top("birth"), RED, 6);
});

test("flat sprites in order of birth are one layer, at the depth of the farthest", (t) => {
  const folder = scratch(t);
  const top = (flat) => {
    const deep = { shape: { box: { size: [0, 0, 2] } }, bursts: [{ time: 0, count: 20 }] };
    const layer = still({ ...deep, color: [0, 0, 1], render: { flat, sort: "birth" } });
    return film(folder, [layer, still({ color: [1, 0, 0] })])[1].at(0, 0);
  };
  assertNear(top(true), RED, 0);
  assertNear(top(false), BLUE, 0);
});

test("a mesh hides the particles behind it, and not those before it", (t) => {
  const nodes = [{ name: "wall", mesh: { box: { size: [4, 4, 0.1] } }, color: [0, 1, 0] }];
  const red = { color: [1, 0, 0] };
  const frame = film(scratch(t), [still(red, [-1, 0, -1]), still(red, [1, 0, 1])], { nodes })[1];
  assertNear(frame.at(1, 0), RED, 0);
  assert.ok(frame.at(-1, 0)[1] > 2 * frame.at(-1, 0)[0]);
});

test("a mesh takes its particle's colour, alpha and blend", (t) => {
  const folder = scratch(t);
  const mesh = { grid: { size: [1, 1], vertices: [2, 2] } };
  const camera = { ...FRONT, position: [0, 100, 0] };
  const shown = (blend) => {
    const one = still({ color: [0, 0, 1], alpha: 0.5, render: { mesh, blend } });
    const floor = { name: "floor", mesh, position: [0, -1, 0], scale: 2, color: [1, 0, 0] };
    const frame = film(folder, [one], { camera, nodes: [floor] })[1];
    return { under: frame.at(0.1, 0.2), beside: frame.at(0.8, 0.8) };
  };
  const [over, added] = [shown("alpha"), shown("add")];
  assert.ok(over.under[2] > 100 && over.under[0] < 0.85 * added.under[0]);
  assert.ok(added.under[2] > 150);
  assertNear(added.under[0], added.beside[0], 3);
});

test("a particle is drawn as its state says", (t) => {
  const states = { late: { render: { as: "triangle", blend: "add" }, color: [0.5, 0, 0] } };
  const events = [{ when: { age: 0.75 }, go: "late" }];
  const [, early, late] = film(scratch(t), [still({ size: 2, states, events })]);
  assertNear([early.area, early.at(0, 0)], [4, WHITE], 0.01);
  assertNear(late.at(0, 0), [255, 0, 0, 128], 1);
  assertNear(late.area, (3 * Math.sqrt(3)) / 8, 0.02);
});

test("a 2D effect is framed square-on with Y up, and a stray does not shrink it", (t) => {
  const flat = { planar: true, size: 0.1, bursts: [{ time: 0, count: 1500 }] };
  const block = (center, color) =>
    still({ ...flat, color, shape: { box: { center, size: [2, 2, 0] } } });
  const stray = still({ planar: true, size: 0.1 }, [300, 0, 0]);
  const emitters = [block([4, 8, 0], [1, 0, 0]), block([6, 6, 0], [0, 0, 1]), stray];
  const frame = bakeFlipbook(scratch(t), { emitters }).frames[1];
  assertNear(frame.bounds(), [3, 3, SIDE - 3, SIDE - 3], 1);
  assertNear([frame.at(-1, 1), frame.at(1, -1)], [RED, BLUE], 40);
  assertNear([frame.at(0.2, 0.2)[3], frame.at(-0.2, -0.2)[3]], [0, 0], 0);
});

test("the camera goes with an emitter that travels far, and not with one that stays near", (t) => {
  const folder = scratch(t);
  const trail = still({ node: "mover", bursts: [], rate: 1000, life: 0.02, planar: true });
  const bounds = (distance) => {
    const keys = [0, 1].map((time) => [time, [time * distance, 0, 0]]);
    const nodes = [{ name: "mover", position: { keys } }];
    return bakeFlipbook(folder, { nodes, emitters: [trail] }).frames.map((frame) => frame.bounds());
  };
  const [far, near] = [bounds(100), bounds(2)];
  assertNear(far[1], far[2], 1);
  assert.ok(far[1][2] - far[1][0] > 0.75 * SIDE);
  assert.ok(near[2][0] > near[1][0] + 0.25 * SIDE);
});

test("the backdrop is dark for particles and pale for bodies, unless it is chosen", (t) => {
  const folder = scratch(t);
  const corner = (scene) => {
    folder.write("s.json", { supple: 1, duration: 0, emitters: [still()], ...scene });
    folder.ok("bake", "s.json", "-o", "s.png", "--preview-size", "64x64");
    return readPng(folder.bytes("s.png")).pixels[63];
  };
  const ball = {
    nodes: [{ name: "ball", mesh: { icosphere: { radius: 1, subdivisions: 1 } } }],
    soft_bodies: [{ node: "ball" }],
  };
  assert.ok(Math.max(...corner({})) < 60);
  assert.ok(Math.min(...corner(ball)) > 140);
  assert.deepEqual(
    corner({ ...ball, emitters: [still({ render: { blend: "add" } })] }),
    corner({}),
  );
  assert.deepEqual(corner({ camera: { background: "studio" } }), corner(ball));
  assert.deepEqual(corner({ ...ball, camera: { background: "dark" } }), corner({}));
  assert.deepEqual(corner({ camera: { background: "#2060c0" } }), [0x20, 0x60, 0xc0]);
  folder.write("s.json", { supple: 1, camera: { background: "drak" } });
  assert.match(folder.run("check", "s.json").stderr, /background.*did you mean "dark"/);
});

test("nothing, specks, giants and a sheet finer than its pixels all give a picture", (t) => {
  const folder = scratch(t);
  const texture = folder.write("four.tga", fourColors());
  const cases = [
    [still({ bursts: [{ time: 9, count: 1 }] }), false],
    [still({ size: 0 }), false],
    [still({ alpha: 0 }), false],
    [still({ size: 1e-3 }), true],
    [still({ size: 1e4 }), true],
    [still({}, [1e5, 0, 0]), true],
    [still({ render: { texture, frames: [100, 100] } }), true],
  ];
  for (const [emitter, shows] of cases)
    assert.equal(bakeFlipbook(folder, { emitters: [emitter] }).frames[1].area > 1, shows);
});

test("too many triangles of meshes are refused, and a texture on them gets a warning", (t) => {
  const folder = scratch(t);
  const render = { mesh: { icosphere: { radius: 1, subdivisions: 3 } }, texture: "star" };
  const emitters = [still({ bursts: [{ time: 0, count: 20000 }], render })];
  folder.write("s.json", { supple: 1, duration: 0, emitters });
  const { status, stderr } = folder.run("bake", "s.json", "-o", "s.webp");
  assert.equal(status, 1);
  assert.match(stderr, /s.webp: the particles' meshes have 25600000 triangles/);
  assert.match(stderr, /texture: changes nothing: a mesh wears its own materials/);
  assert.deepEqual(folder.files(), ["s.json"]);
});
