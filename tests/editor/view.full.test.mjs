// Jobs done in the editor's view, with the mouse.
import assert from "node:assert/strict";
import test from "node:test";
import { openBrowser } from "../shaders/browser.mjs";
import { assertNear } from "../support/supple.mjs";
import { example, openEditor, save } from "./harness.mjs";
import {
  drag,
  frames,
  hashOf,
  playFor,
  projector,
  settle,
  showAt,
  valueAt,
  verticesOf,
} from "./view.mjs";

const camera = { position: [0, 1.5, 5], target: [0, 1.5, 0], fov: 35 };
const COLUMNS = 13;
const hoist = { box: { min: [-1, -1, -1], max: [-0.59, 1, 1] } };

/** It reaches from x = -0.6 to 0.6, and from y = 1.1 to 1.9. Its first row is the top. */
const flag = (body = { pin: hoist }, more = {}) => ({
  duration: 1,
  camera,
  wind: { velocity: [8, 0, 0.5] },
  nodes: [
    {
      name: "flag",
      mesh: { grid: { size: [1.2, 0.8], vertices: [COLUMNS, 9] } },
      position: [0, 1.5, 0],
      rotation: [90, 0, 0],
    },
  ],
  soft_bodies: [{ node: "flag", ...body }],
  ...more,
});

const simulation = (page, read) => page.evaluate(`(${read})(globalThis.editor.simulation)`);
const selectionOf = (page) => page.evaluate(() => globalThis.editor.selection.value);
const shifted = ([x, y], dx, dy = 0) => [x + dx, y + dy];

test("the view", async (outer) => {
  const browser = await openBrowser(outer);
  const job = (name, scene, work, copy) =>
    outer.test(name, async (t) => {
      const write = { "scene.json": JSON.stringify(scene) };
      const { page, files } = await openEditor(t, { browser, write, copy, open: "scene.json" });
      await settle(page);
      await showAt(page, 0);
      await work(page, await projector(page, scene.camera ?? camera), files);
    });
  const play = (page) =>
    simulation(page, ({ isPlaying }) => Object.assign(isPlaying, { value: true }).value);

  await job(
    "paints pins on a flag, blows it, and bakes to the hash shown",
    flag({}),
    async (page, at, files) => {
      await page.mouse.click(...at([0, 1.5, 0]));
      await showAt(page, 0.8); // it has blown away
      await page.getByRole("button", { name: "Paint (B)" }).click();
      await page.getByRole("slider", { name: "Radius" }).fill("10");
      await settle(page);
      await drag(page, at([-0.6, 2, 0]), at([-0.6, 1, 0]));
      const wanted = Array.from({ length: 9 * COLUMNS }, (_, i) => Number(i % COLUMNS === 0));
      assert.deepEqual(await valueAt(page, ["soft_bodies", 0, "pin"]), { values: wanted });

      await drag(page, at([0, 2, 0]), at([0, 1, 0]));
      assert.notDeepEqual(await valueAt(page, ["soft_bodies", 0, "pin", "values"]), wanted);
      await page.getByRole("button", { name: "Undo Paint" }).click();
      assert.deepEqual(await valueAt(page, ["soft_bodies", 0, "pin", "values"]), wanted);

      await page.getByRole("button", { name: "Done" }).click();
      await settle(page);
      await showAt(page, 1);
      const shown = await verticesOf(page, "flag");
      assertNear(shown[0], [-0.6, 1.9, 0], 1e-5);
      assert.ok(shown.at(-1)[0] > 0.2, "the wind holds it out");
      await save(page);
      const baked = files.bake("scene.json");
      assert.equal(await hashOf(page), baked.report.hash);
      assertNear(shown, baked.frames.at(-1).objects.flag, 1e-6);
    },
  );

  const cube = { name: "cube", mesh: { box: { size: 1, segments: 2 } }, position: [0, 1.5, 0] };
  const mask = { gradient: { from: [0, -0.5, 0], to: [0, 0.5, 0] } };
  await job(
    "paints on from a map, and spares the far side",
    { camera, nodes: [cube], jiggles: [{ node: "cube", mask }] },
    async (page, at) => {
      await page.mouse.click(...at([0.2, 1.3, 0.5]));
      await page.keyboard.press("b");
      await page.getByRole("checkbox", { name: "Through" }).uncheck();
      await page.waitForLoadState("networkidle");
      await settle(page);
      await page.mouse.click(...at([0, 1.5, 0.5]));
      const positions = await simulation(page, ({ current }) => [
        ...current.value.scene.meshes[0].positions,
      ]);
      const values = await valueAt(page, ["jiggles", 0, "mask", "values"]);
      const wanted = values.map((_, i) => {
        const [x, y, z] = positions.slice(3 * i);
        return x === 0 && y === 0 && z > 0 ? 1 : y + 0.5;
      });
      assertNear(values, wanted, 1e-3);
      await page.getByRole("button", { name: "Invert" }).click();
      assertNear(
        await valueAt(page, ["jiggles", 0, "mask", "values"]),
        wanted.map((x) => 1 - x),
        1e-3,
      );
    },
  );

  await job("moves a node as it runs, and the cloth follows", flag(), async (page, at) => {
    await page.mouse.click(...at([0, 1.5, 0]));
    await page.keyboard.press("w");
    await play(page);
    await frames(page, 2);
    const handle = shifted(at([0, 1.5, 0]), 35);
    const metre = at([1, 1.5, 0])[0] - at([0, 1.5, 0])[0];
    const pin = await drag(page, handle, shifted(handle, metre / 2), async () => {
      await frames(page, 3);
      return (await verticesOf(page, "flag"))[0];
    });
    assertNear(await valueAt(page, ["nodes", 0, "position"]), [0.5, 1.5, 0], 0.02);
    assertNear(pin, [-0.1, 1.9, 0], 0.02);
    await page.getByRole("button", { name: "Undo Move" }).click();
    assert.deepEqual(await valueAt(page, ["nodes", 0, "position"]), [0, 1.5, 0]);
  });

  const keyed = {
    ...cube,
    position: {
      keys: [
        [0, [0, 1.5, 0]],
        [1, [0, 1.5, 0]],
      ],
    },
  };
  const ball = { sphere: { center: [-1.3, 1.5, 0], radius: 0.3 } };
  await job(
    "keys a move, turns and scales a node, and scales a collider",
    { camera, duration: 1, nodes: [keyed], colliders: [ball] },
    async (page, at) => {
      const pose = () =>
        simulation(page, ({ player }) => player.run.value.view.instance.nodes[0].getTransform());
      const center = at([0, 1.5, 0]);
      await showAt(page, 0.5);
      await page.mouse.click(...center);
      await page.keyboard.press("w");
      await frames(page, 2);
      const held = await drag(page, shifted(center, 0, -35), shifted(at([0, 2, 0]), 0, -35), pose);
      const keys = await valueAt(page, ["nodes", 0, "position", "keys"]);
      assertNear(
        keys,
        [
          [0, [0, 1.5, 0]],
          [0.5, [0, 2, 0]],
          [1, [0, 1.5, 0]],
        ],
        0.02,
      );
      assertNear(held.position, keys[1][1], 1e-4);

      await showAt(page, 0);
      await page.keyboard.press("e");
      await frames(page, 2);
      const turned = await drag(page, shifted(center, 20, 0), shifted(center, 40, 20), pose);
      await settle(page);
      assert.ok(Math.abs(turned.rotation[3]) < 0.999);
      assertNear((await pose()).rotation, turned.rotation, 1e-4);

      await page.keyboard.press("r");
      await frames(page, 2);
      assertNear(
        (await drag(page, center, shifted(center, -150), pose)).scale,
        [0.5, 0.5, 0.5],
        0.01,
      );

      await page.keyboard.press("q");
      await frames(page, 2);
      await page.mouse.click(...at(ball.sphere.center));
      assert.deepEqual(await selectionOf(page), { kind: "item", path: ["colliders", 0] });
      await page.keyboard.press("r");
      await frames(page, 2);
      await drag(page, at(ball.sphere.center), shifted(at(ball.sphere.center), 150));
      assertNear(await valueAt(page, ["colliders", 0, "sphere", "radius"]), 0.6, 0.01);
    },
  );

  await job(
    "pulls the cloth, and rewinds to the bake",
    flag(undefined, { wind: {}, gravity: [0, 0, 0] }),
    async (page, at, files) => {
      await page.keyboard.press("g");
      const pulled = await drag(page, at([0.5, 1.5, 0]), at([0, 1.9, 0]), async () => {
        await playFor(page, 0.5);
        return (await verticesOf(page, "flag"))[4 * COLUMNS + 11];
      });
      assertNear(pulled, [0, 1.9, 0], 0.05);
      await showAt(page, 1);
      assertNear(
        await verticesOf(page, "flag"),
        files.bake("scene.json").frames[60].objects.flag,
        1e-6,
      );
    },
  );

  await job(
    "scrubs and steps to the frames of the bake",
    flag(undefined, { preroll: 0.25, duration: 2 }),
    async (page, _, files) => {
      const baked = files.bake("scene.json").frames;
      await play(page);
      await playFor(page, 0.6);
      for (const frame of [110, 20, 21, 0, 75]) {
        await showAt(page, frame / 60);
        assertNear(await verticesOf(page, "flag"), baked[frame].objects.flag, 1e-6);
      }
      for (const [steps, frame] of [
        [1, 76],
        [-1, 75],
      ]) {
        await page.evaluate((steps) => globalThis.editor.simulation.stepBy(steps), steps);
        await settle(page);
        assertNear(await verticesOf(page, "flag"), baked[frame].objects.flag, 1e-6);
      }
    },
  );

  const path = {
    points: [
      [-1, 1, 0],
      [0, 2, 0],
      [1, 1, 0],
    ],
  };
  const region = {
    polygon: [
      [-1, 0.5],
      [1, 0.5],
      [0, 2.5],
    ],
  };
  const pointed = {
    camera,
    nodes: [{ name: "bee", path }],
    emitters: [{ rate: 5, position: [1.5, 2, 0], region }],
  };
  await job("drags, adds and removes points", pointed, async (page, at) => {
    const remove = async (point) => {
      await page.keyboard.down("Control");
      await page.mouse.click(...at(point));
      await page.keyboard.up("Control");
    };
    await page.mouse.click(...at([-1, 1, 0]));
    await drag(page, at([0, 2, 0]), at([0.3, 2.2, 0]));
    assertNear(
      await valueAt(page, ["nodes", 0, "path", "points"]),
      [
        [-1, 1, 0],
        [0.3, 2.2, 0],
        [1, 1, 0],
      ],
      0.02,
    );
    await remove([1, 1, 0]);
    await drag(page, at([-0.35, 1.6, 0]), at([-1, 2, 0]));
    assertNear(
      await valueAt(page, ["nodes", 0, "path", "points"]),
      [
        [-1, 1, 0],
        [-1, 2, 0],
        [0.3, 2.2, 0],
      ],
      0.02,
    );

    await page.mouse.click(...at([1.5, 2, 0]));
    await drag(page, at([0, 0.5, 0]), at([0, 1, 0]));
    await remove([-1, 0.5, 0]);
    assertNear(
      await valueAt(page, ["emitters", 0, "region", "polygon"]),
      [
        [0, 1],
        [1, 0.5],
        [0, 2.5],
      ],
      0.02,
    );
  });

  const near = { ...camera, position: [0, 1, 3], target: [0, 1, 0] };
  await job(
    "selects a bone",
    { camera: near, model: "traveller.glb" },
    async (page, at) => {
      const head = await simulation(page, ({ player }) =>
        player.run.value.view.getNode("Head").matrixWorld.elements.slice(12, 15),
      );
      await page.mouse.click(...at(head));
      assert.deepEqual(await selectionOf(page), { kind: "node", reference: "Head" });
    },
    { "traveller.glb": example("models/traveller.glb") },
  );

  await job(
    "keeps the last good scene through an error, and swaps a new mesh in at the playhead",
    flag(),
    async (page) => {
      const edit = (path, value) =>
        page.evaluate((edit) => globalThis.editor.document.edit("Edit", [edit]), { path, value });
      await showAt(page, 0.5);
      await edit(["nodes", 0, "mesh", "grid", "vertices"], [0, 0]);
      await settle(page);
      assert.equal(await simulation(page, ({ problems }) => problems.value[0].severity), "error");
      assert.equal((await verticesOf(page, "flag")).length, 9 * COLUMNS);
      await edit(["nodes", 0, "mesh", "grid", "vertices"], [5, 5]);
      await settle(page);
      assert.equal((await verticesOf(page, "flag")).length, 25);
      assertNear(await simulation(page, ({ time }) => time.value), 0.5, 1e-9);
    },
  );
});
