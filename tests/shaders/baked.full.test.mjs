// The shipped shaders play baked textures in Chromium.
import assert from "node:assert/strict";
import test from "node:test";
import { assertNear, scratch } from "../support/supple.mjs";
import { assertFlatNormals, assertWithinStep, bakeTexture, flipRows } from "./baked.mjs";
import { openPage, runVertexShader } from "./browser.mjs";
import { examples, flatScene, formats, swingingScene, turningScene } from "./scenes.mjs";
import { languages, programs } from "./sources.mjs";

function shuffled(count, seed) {
  const order = Array.from({ length: count }, (_, i) => i);
  for (let i = count - 1, state = seed; i > 0; i--) {
    state = (state * 48271) % 2147483647;
    [order[i], order[state % (i + 1)]] = [order[state % (i + 1)], order[i]];
  }
  return order;
}

for (const [language, translate] of Object.entries(languages)) {
  test(language, async (t) => {
    const call = await openPage(t);
    const folder = scratch(t);

    function play(
      { info, image, positions, lookups, points },
      frames = [...points.keys()],
      defines = "",
    ) {
      const source = translate(folder, { ...programs[info.convention], defines });
      const draws = frames.map((frame) => [
        [frame, info.frames, info.columns],
        info.frame_step,
        info.min,
        info.max,
      ]);
      return runVertexShader(call, source, { attributes: [positions, lookups], image, draws });
    }

    async function assertPlays(baked, defines) {
      const frames = await play(baked, undefined, defines);
      for (const [frame, points] of baked.points.entries())
        assertWithinStep(baked, frames[frame], points);
      return frames;
    }

    await t.test("a lopsided mesh turned about each axis keeps its axes and normals", async () => {
      for (const format of formats) {
        const baked = bakeTexture(folder, turningScene(folder), ...format);
        if (format[2] === 8) baked.image = { png: [...folder.bytes("a.vat.png")] };
        for (const played of await assertPlays(baked)) assertFlatNormals(baked, played);
      }
    });

    await t.test("two meshes of 5,000 shuffled vertices each find their own texels", async () => {
      const scene = swingingScene([100, 50], { duration: 0.3 });
      scene.nodes.push({
        name: "other",
        mesh: { grid: { size: [2, 1], vertices: [40, 125] } },
        position: [0, 2, 0],
      });
      scene.soft_bodies.push({ node: "other", pin: { vertices: [0, 4999] } });
      for (const [seed, name] of ["cloth", "other"].entries()) {
        for (const way of [[], ["--vat", "openvat"], ["--layout", "uv"]]) {
          const baked = bakeTexture(folder, scene, "png", "--object", name, ...way);
          assert.equal(new Set(baked.lookups.map(String)).size, 5000);
          const order = shuffled(5000, seed + 1);
          const mix = (items) => order.map((i) => items[i]);
          const [positions, lookups] = [mix(baked.positions), mix(baked.lookups)];
          await assertPlays({ ...baked, positions, lookups, points: baked.points.map(mix) });
        }
      }
    });

    await t.test("a jiggle and a deformer play in each convention", async () => {
      for (const example of examples)
        for (const convention of ["supple", "openvat"])
          await assertPlays(bakeTexture(folder, ...example, "--vat", convention));
    });

    await t.test("a bake that is flat on two axes plays", async () => {
      for (const format of formats) await assertPlays(bakeTexture(folder, flatScene(), ...format));
    });

    await t.test("frames side by side play, also where v counts from the bottom", async () => {
      const baked = bakeTexture(
        folder,
        swingingScene([5, 4], { fps: 80 }),
        "exr",
        "--layout",
        "uv",
        "--size",
        50,
      );
      assert.ok(baked.info.columns > 1);
      const frames = await assertPlays(baked);
      const lookups = baked.lookups.map(([u, v]) => [u, 1 - v]);
      const flipped = { ...baked, image: flipRows(baked.image), lookups };
      assert.deepEqual(await assertPlays(flipped, "#define SUPPLE_ROW_DIRECTION -1"), frames);
    });

    await t.test("frames blend, and past the last one holds or OpenVAT's goes round", async () => {
      for (const [convention, after] of [
        ["supple", 5],
        ["openvat", 0],
      ]) {
        const baked = bakeTexture(folder, swingingScene([3, 3]), "exr", "--vat", convention);
        const blend = (a, b) =>
          baked.points[a].map((point, v) =>
            point.map((x, axis) => 0.75 * x + 0.25 * baked.points[b][v][axis]),
          );
        const [middle, end] = await play(baked, [2.25, 5.25]);
        assertWithinStep(baked, middle, blend(2, 3));
        assertWithinStep(baked, end, blend(5, after));
      }
    });

    await t.test("a time finds its frame, though the last may come early", async () => {
      // The time, fps, duration, whether it loops, and the frame.
      const cases = [
        [0.25, 10, 1, 0, 2.5],
        [7, 10, 1, 0, 10],
        [-1, 10, 1, 0, 0],
        [2.25, 10, 1, 1, 2.5],
        [-0.25, 10, 1, 1, 7.5],
        [1.02, 10, 1.04, 0, 10.5],
        [3, 10, 0, 1, 0],
      ];
      const [found] = await runVertexShader(call, translate(folder, programs.clock), {
        attributes: [cases],
      });
      assertNear(
        found.map(({ position }) => position[0]),
        cases.map((item) => item[4]),
        1e-4,
      );
    });
  });
}
