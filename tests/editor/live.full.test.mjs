// The panels and the timeline, as they act on the running world.
import assert from "node:assert/strict";
import test from "node:test";
import { openBrowser } from "../shaders/browser.mjs";
import { assertNear } from "../support/supple.mjs";
import { World } from "../web/package.mjs";
import { openEditor } from "./harness.mjs";
import { button, dragBy, entry, field, pause, saveAndBake, type } from "./panels.mjs";
import { drag, playFor, settle, showAt, valueAt, verticesOf } from "./view.mjs";

const cloth = { name: "cloth", mesh: { grid: { vertices: [5, 5] } } };
const hanging = {
  duration: 1,
  nodes: [cloth],
  soft_bodies: [{ node: "cloth", pin: { vertices: [0, 4] } }],
};

test("live edits", async (outer) => {
  const browser = await openBrowser(outer);
  const job = (name, scene, work) =>
    outer.test(name, async (t) => {
      const { page, files } = await openEditor(t, {
        browser,
        write: { "a.json": scene },
        open: "a.json",
      });
      await settle(page);
      await work(page, files);
    });

  await job("a slider keeps the motion, past the duration too", hanging, async (page) => {
    await entry(page, "Simulated", "cloth").click();
    await page.waitForFunction(() => globalThis.editor.simulation.time.value > 1.1);
    const run = await page.evaluateHandle(() => globalThis.editor.simulation.player.run.value);
    await dragBy(page, field(page, "Density"), 40);
    await settle(page);
    await playFor(page, 0.1);
    const { isShown, mass, time } = await run.evaluate((run) => ({
      isShown: run === globalThis.editor.simulation.player.run.value,
      mass: run.view.instance.objects[0].getStats().mass,
      time: run.time,
    }));
    assert.ok(isShown && time > 1.2);
    assertNear(mass, await valueAt(page, ["soft_bodies", 0, "density"]), 1e-4); // it is 1 m²
  });

  await job("a loop after an edit, and the ruler, show the bake", hanging, async (page, files) => {
    await entry(page, "Simulated", "cloth").click();
    await dragBy(page, field(page, "Density"), 40);
    await settle(page);
    await button(page, "Start again at the end").click();
    await page.waitForFunction(() => globalThis.editor.simulation.player.run.value.isPure);
    await pause(page);
    const { frames } = await saveAndBake(page, files, "a.json");
    const { x, y, width } = await page.getByTitle("Drag to scrub").boundingBox();
    for (const [from, to] of [
      [0.1, 0.9],
      [0.8, 0.25],
    ]) {
      await drag(page, [x + from * width, y + 8], [x + to * width, y + 8]);
      await settle(page);
      const frame = Math.round(
        60 * (await page.evaluate(() => globalThis.editor.simulation.time.value)),
      );
      assertNear(frame, 60 * to, 2);
      assertNear(await verticesOf(page, "cloth"), frames[frame].objects.cloth, 1e-6);
    }
  });

  await job(
    "it plays on through an error, and into a new mesh",
    { ...hanging, duration: 60 },
    async (page) => {
      const path = ["nodes", 0, "mesh", "grid", "vertices"];
      await playFor(page, 0.5);
      const times = await page.evaluateHandle(() => {
        const [{ simulation }, times] = [globalThis.editor, []];
        simulation.onFrame(() => times.push(simulation.time.value));
        return times;
      });
      for (const [value, count] of [
        [0, 25],
        [7, 49],
      ]) {
        await page.evaluate((edit) => globalThis.editor.document.edit("Edit", [edit]), {
          path,
          value,
        });
        await settle(page);
        await playFor(page, 0.2);
        assert.equal((await verticesOf(page, "cloth")).length, count);
      }
      const seen = await times.jsonValue();
      assert.ok(
        seen.every((time, i) => i === 0 || time > seen[i - 1] - 1 / 60),
        "it never went back",
      );
    },
  );

  const shells = { bursts: [{ time: 0, count: 10 }], life: [0.25, 0.75], speed: 4, spread: 60 };
  const stars = { life: 3, speed: [1, 2], spread: 360 };
  const emitters = [
    { name: "shells", ...shells, events: [{ when: { death: true }, kill: true }] },
    { name: "stars", ...stars },
  ];
  await job(
    "ten deaths with five children each give fifty, and one hash",
    { duration: 1, emitters },
    async (page, files) => {
      await pause(page);
      await entry(page, "Simulated", "shells").click();
      await field(page, "Spawn").selectOption("stars");
      await field(page, "Kill").uncheck();
      await type(page, "Count", 5);
      await settle(page);
      await showAt(page, 1);
      const born = await page.evaluate(
        () =>
          globalThis.editor.simulation.player.run.value.view.instance
            .getObject("emitter", "stars")
            .getStats().born,
      );
      const { report } = await saveAndBake(page, files, "a.json");

      const world = new World();
      const [parent, child] = [shells, stars].map((options) => world.createEmitter(options));
      parent.setEvents([{ when: "death", spawn: { emitter: child, count: 5 } }]);
      let hash = world.mixHash();
      for (let step = 1; step <= 60; step++) {
        world.seek(step / 60);
        hash = world.mixHash(hash);
      }
      assert.deepEqual([born, report.objects.stars.born, child.getStats().born], [50, 50, 50]);
      assert.equal(hash, report.hash);
      world.dispose();
    },
  );
});
