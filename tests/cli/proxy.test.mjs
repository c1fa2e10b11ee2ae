// The soft body key `proxy`.
import assert from "node:assert/strict";
import test from "node:test";
import { assertNear, asset, needsAssets, scratch } from "../support/supple.mjs";
import { assertMessages, clothScene } from "./fixtures.mjs";

const fine = { grid: { size: [1, 1], vertices: [30, 30] } };
const sheet = (body, mesh = fine) => clothScene({ duration: 1, fps: 2, node: { mesh }, body });
const lowest = (points) => points.reduce((low, [, y]) => Math.min(low, y), Infinity);

test("a curtain on a proxy gives every vertex, and hangs from its hem", (t) => {
  const body = { pin: { box: { min: [-1, -1, -1], max: [1, 1, -0.499] } }, drag: 8 };
  const full = scratch(t).bake(sheet(body));
  const { frames, report } = scratch(t).bake(sheet({ ...body, proxy: { vertices: 120 } }));
  assert.equal(report.objects.cloth.vertices, 120);
  assertNear(frames[0].objects.cloth, full.frames[0].objects.cloth, 1e-5);
  const [start, , end] = frames.map((frame) => frame.objects.cloth);
  assertNear(end.slice(0, 30), start.slice(0, 30), 1e-5);
  assertNear(end, full.frames[2].objects.cloth, 0.05);
});

test("a count that the mesh meets changes nothing", (t) => {
  const hash = (body) => scratch(t).bake(sheet({ pin: { vertices: [0] }, ...body })).report.hash;
  assert.equal(hash({ proxy: { vertices: 900 } }), hash({}));
  assert.notEqual(hash({ proxy: { vertices: 899 } }), hash({}));
});

test("detail does not sink into the floor", (t) => {
  const { frames } = scratch(t).bake(
    clothScene({
      duration: 1.5,
      fps: 2,
      node: { mesh: { icosphere: { radius: 1 } }, position: [0, 1.1, 0] },
      body: { proxy: { vertices: 30 } },
      colliders: [{ plane: {} }],
    }),
  );
  assertNear(lowest(frames.at(-1).objects.cloth), 0.03, 0.04);
});

test("the boot lands on a proxy, and rests on the floor", needsAssets, (t) => {
  const { frames, report } = scratch(t).bake(
    clothScene({
      duration: 1,
      fps: 5,
      node: { mesh: asset("obj/boot.obj"), position: [0, 0.1, 0] },
      body: { proxy: { vertices: 1000 } },
      colliders: [{ plane: {} }],
    }),
  );
  assert.equal(report.objects.cloth.vertices, 1000);
  for (const frame of frames.slice(3)) assertNear(lowest(frame.objects.cloth), 0.003, 0.003);
});

test("what cannot be is an error at its key", (t) => {
  const proxy = { vertices: 50 };
  for (const [body, pattern] of [
    [{ proxy: { vertices: 2 } }, /proxy\.vertices: 2 is too few.* reduces to 3 vertices or more/],
    [{ proxy: { vertices: 0 } }, /proxy\.vertices: /],
    [{ proxy: {} }, /proxy.*"vertices"/],
    [{ proxy: 50 }, /proxy: .*object/],
    [{ proxy: { ...proxy, vertexes: 9 } }, /vertexes.*"vertices"/],
    [{ proxy, mode: "line" }, /proxy: only a surface .* lines/],
    [{ proxy, mode: "rigid" }, /proxy: only a surface .* rigid/],
    [{ proxy, mode: "clones" }, /proxy: only a surface .* clones/],
    [{ proxy, tear: 1.5 }, /a body with a proxy cannot tear/],
  ]) {
    const folder = scratch(t);
    const { status, stderr } = folder.run("check", folder.write("scene.json", sheet(body)));
    assert.equal(status, 1, JSON.stringify(body));
    assertMessages(stderr, "error", [pattern]);
  }
});
