// An artist's jobs, done in the editor's panels with the mouse and the keyboard.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { openBrowser } from "../shaders/browser.mjs";
import { asset, needsAssets } from "../support/supple.mjs";
import { sceneOf } from "./fixtures.mjs";
import { example, openEditor } from "./harness.mjs";
import {
  add,
  button,
  click,
  dragBy,
  entry,
  field,
  inspector,
  outliner,
  pause,
  problemsOf,
  saveAndBake,
  textOf,
  type,
} from "./panels.mjs";
import { settle, valueAt } from "./view.mjs";

const byHand = `\uFEFF// A towel.
{
\t"soft_bodies": [
\t\t{"drag": 0.50, "node": "towel", /* stiff */ "bend": {"stiffness": 1e-4}, "pin": {"vertices": [0, 5]}},
\t],
\t"duration": 1.0, // short
\t"nodes": [{"position": [0, 1, 0], "mesh": {"grid": {"vertices": 6}}, "name": "towel"}],
\t"supple": 1,
}
`.replaceAll("\n", "\r\n");

const timeOf = (page) => page.evaluate(() => globalThis.editor.simulation.time.value);
const distance = (a, b) => Math.hypot(...a.map((x, i) => x - b[i]));

/** In the page: selects each thing in a scene, unfolds it all, and lists what shows as JSON. */
async function findKeysAsText(text) {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const drawn = () => new Promise((resolve) => setTimeout(resolve));
  const folded = () =>
    all(".section-title[aria-expanded=false]").find((title) => title.textContent !== "As text");
  const found = [];
  globalThis.editor.document.open(text, true);
  await drawn();
  for (const entry of all(".outliner .name")) {
    for (let next = entry; next; next = folded()) {
      next.click();
      await drawn();
    }
    found.push(...all(".inspector textarea").map((area) => area.ariaLabel));
  }
  return found;
}

test("the editor's panels", async (t) => {
  const browser = await openBrowser(t);
  async function open(t, text, copy) {
    const opened = await openEditor(t, {
      browser,
      write: { "a.json": text },
      copy,
      open: "a.json",
    });
    await pause(opened.page);
    return opened;
  }

  await t.test("the Fox gets a tail", needsAssets, async (t) => {
    const copy = { "Fox.glb": asset("gltf/Fox.glb") };
    const { page, files } = await openEditor(t, { browser, copy, open: "Fox.glb" });
    await pause(page);
    await page.getByRole("region", { name: "Timeline" }).getByLabel("Clip").selectOption("Run");
    await button(inspector(page), "Make it swing").waitFor();
    await outliner(page).getByLabel("Search").fill("tail");
    await entry(page, "Nodes", "b_Tail01_012").click();
    await click(page, "Chain");
    await dragBy(page, field(page, "Springiness"), -20);
    assert.deepEqual(await problemsOf(page), []);
    const { frames } = await saveAndBake(page, files, "Fox.json");

    const scene = files.json("Fox.json");
    assert.ok(scene.chains[0].frequency < 1.6, "it is looser than its preset");
    const stiff = files.bake({ ...scene, chains: [{ ...scene.chains[0], weight: 0 }] }).frames;
    const lagOf = (joint) =>
      Math.max(
        ...frames.map(({ objects }, i) =>
          distance(objects.tail[joint], stiff[i].objects.tail[joint]),
        ),
      );
    assert.ok(lagOf(0) < 1e-4, "its root stays on the body");
    assert.ok(lagOf(2) > 0.03, "its tip swings");
  });

  await t.test("a firework is built from nothing", async (t) => {
    const { page, files } = await open(t, sceneOf({ duration: 2.5, fps: 10 }));
    await add(page, "Blank emitter");
    await type(page, "Name", "rocket");
    for (const [name, value] of Object.entries({ Rate: 1, Speed: 12, Life: 1 }))
      await type(page, name, value);
    await click(page, "Burst at death");
    await click(page, "Trail");
    await type(page, "Count", 50);
    await click(page, "Edit burst");
    await type(page, "Name", "stars");
    await inspector(page).locator(".gradient .area").click();
    await field(page, "Colour point 2").click();
    await page.keyboard.press("Delete");
    await dragBy(page, field(page, "Opacity point 2"), -40, 32);
    assert.deepEqual(await problemsOf(page), []);
    const { frames } = await saveAndBake(page, files, "a.json");

    const [rocket, stars] = files.json("a.json").emitters;
    assert.equal(rocket.events[0].spawn.emitter, "stars");
    assert.deepEqual(
      stars.color.curve.map(([at]) => at),
      [0, 0.5, 1],
    );
    const [at, opacity] = stars.alpha.curve[1];
    assert.ok(at > 0.5 && at < 0.65 && Math.abs(opacity - 0.5) < 0.05, `${at}, ${opacity}`);
    const burst = frames.find((frame) => frame?.objects.stars).objects;
    assert.equal(burst.stars.filter(Boolean).length, 50);
    // 12 m/s for 1 s against gravity is 7.1 m.
    for (const [, y] of burst.stars.filter(Boolean)) assert.ok(Math.abs(y - 7.1) < 0.8, `${y}`);
    assert.ok(burst.trail.filter(Boolean).length > 5);
  });

  await t.test("a scene written by hand keeps its text, and undo gives it all back", async (t) => {
    const { page, files } = await open(t, byHand);
    await entry(page, "Simulated", "towel").click();
    await dragBy(page, field(page, "Bend stiffness"), 30);
    const stiffness = await valueAt(page, ["soft_bodies", 0, "bend", "stiffness"]);
    assert.ok(stiffness > 1e-3 && stiffness < 1e-2, "a drag multiplies it");
    await entry(page, "Nodes", "towel").dblclick();
    await page.keyboard.type("rag\n");
    await saveAndBake(page, files, "a.json");
    const changed = byHand.replace("1e-4", stiffness).replaceAll('"towel"', '"rag"');
    assert.equal(files.text("a.json"), changed);

    await page.keyboard.press("Delete");
    assert.deepEqual(await valueAt(page, ["soft_bodies"]), []);
    for (let i = 0; i < 3; i++) await page.keyboard.press("Control+z");
    assert.equal(await textOf(page), byHand);
    await page.keyboard.press("Control+Shift+z");
    await page.keyboard.press("Control+y");
    assert.equal(await textOf(page), changed);
  });

  await t.test("errors appear by the control at fault, and nothing is hidden", async (t) => {
    const { page } = await open(t, byHand);
    const alertBy = (key) => inspector(page).locator(`[data-key="${key}"]`).getByRole("alert");
    await entry(page, "Simulated", "towel").click();
    await type(page, "Drag", -3);
    assert.match(await alertBy("drag").textContent(), /-3/);
    assert.equal(await entry(page, "Simulated", "towel").locator(".icon-error").count(), 1);
    await button(outliner(page), "World").click();
    await page.locator(".status .problems").click();
    await page.getByRole("menuitem", { name: /^towel: / }).click();
    await click(page, "Reset Drag");
    assert.deepEqual(await problemsOf(page), []);
    assert.equal(await field(page, "Drag").inputValue(), "0.4", "that of cotton");

    await click(page, "As text");
    await type(page, "As text", '{"node": "towel", "air": {"lifts": 2}, "friction": "much"}');
    await page.keyboard.press("Control+Enter");
    assert.match(await alertBy("air.lifts").textContent(), /did you mean "lift"/);
    assert.equal(await field(page, "air.lifts").inputValue(), "2");
    await click(page, "Reset air.lifts");
    await alertBy("friction").waitFor();
    assert.equal(await field(page, "Friction").inputValue(), '"much"');
    assert.deepEqual(await valueAt(page, ["soft_bodies", 0]), { node: "towel", friction: "much" });
  });

  await t.test("names are only text", async (t) => {
    const name = "<img src=x onerror=alert(1)><b>bold";
    const { page } = await open(t, sceneOf({ nodes: [{ name, mesh: { grid: { vertices: 3 } } }] }));
    await entry(page, "Nodes", name).click();
    await click(page, "Cloth");
    await type(page, "Density", -1);
    await page.locator(".status .problems", { hasText: name }).click();
    await page.getByRole("menuitem", { name }).waitFor();
    assert.equal(await field(page, "Name").inputValue(), name);
    assert.equal(await page.locator("img[src=x], b:has-text('bold')").count(), 0);
  });

  await t.test("keys are set, dragged and deleted in the timeline", async (t) => {
    const { page, files } = await open(t, byHand.replace("1.0", "2"));
    const ruler = page.locator(".ruler");
    const { width } = await ruler.boundingBox();
    const keysOf = () => valueAt(page, ["nodes", 0, "position", "keys"]);
    await entry(page, "Nodes", "towel").click();
    await page.keyboard.press("Home");
    await settle(page);
    await click(page, "Key Position at the playhead");
    await ruler.click();
    await settle(page);
    await type(page, "Position X", 2);
    assert.deepEqual(await keysOf(), [
      [0, [0, 1, 0]],
      [1, [2, 1, 0]],
    ]);

    await dragBy(page, page.getByTitle("Key at 1 s"), width / 4);
    await page.getByLabel("Interpolation").selectOption("smooth");
    await button(page, "Add a key at the playhead").click();
    assert.deepEqual(
      (await keysOf()).map(([time]) => time),
      [0, 1, 1.5],
    );
    await page.getByTitle("Key at 1 s").click();
    await page.keyboard.press("Delete");
    const { frames } = await saveAndBake(page, files, "a.json");
    // A third of the way, a smooth step has gone 7/27 of it. Vertex 0 is pinned, 0.5 m from the node.
    assert.ok(Math.abs(frames[30].objects.towel[0][0] - (2 * 7) / 27 + 0.5) < 1e-4);

    await page.keyboard.press("ArrowRight");
    await settle(page);
    assert.ok(Math.abs((await timeOf(page)) - 61 / 60) < 1e-4);
    await page.keyboard.press("Space");
    await button(page, "Pause (Space)").waitFor();
  });

  await t.test("a copy is simulated as its original is, even of a character", async (t) => {
    const copy = { "models/traveller.glb": example("models/traveller.glb") };
    const { page } = await open(t, fs.readFileSync(example("cape.json"), "utf8"), copy);
    await entry(page, "Simulated", "cape").click();
    await page.keyboard.press("Control+d");
    assert.deepEqual(await problemsOf(page), []);
    assert.deepEqual(await valueAt(page, ["soft_bodies", 1]), {
      ...(await valueAt(page, ["soft_bodies", 0])),
      node: "cape_2",
    });
    await entry(page, "Nodes", "traveller").click();
    await page.keyboard.press("Control+d");
    assert.deepEqual(await problemsOf(page), []);
    await entry(page, "Nodes", "traveller").click();
    await type(page, "Name", "anna");
    assert.deepEqual(await problemsOf(page), []);
    assert.equal(await valueAt(page, ["nodes", 1, "parent"]), "anna/Chest");
    await page.keyboard.press("Delete");
    assert.deepEqual(await problemsOf(page), []);
    assert.deepEqual(
      (await valueAt(page, ["nodes"])).map(({ name }) => name),
      ["traveller_2"],
    );
  });

  await t.test("every key of every example has a control", async (t) => {
    const { page } = await open(t, sceneOf({}));
    await page.evaluate(() => {
      globalThis.editor.cooker.cook = () => new Promise(() => {}); // only the panels are wanted
    });
    for (const name of fs.readdirSync(example("")).filter((file) => file.endsWith(".json"))) {
      const asText = await page.evaluate(findKeysAsText, fs.readFileSync(example(name), "utf8"));
      assert.deepEqual(asText, [], name);
    }
  });

  await t.test("a preset's fade is shown, and is changed point by point", async (t) => {
    const { page } = await open(t, sceneOf({ duration: 0.2, emitters: [{ preset: "smoke" }] }));
    await entry(page, "Simulated", "smoke").click();
    assert.equal(await field(page, "Opacity over life").inputValue(), "curve");
    await dragBy(page, field(page, "Opacity point 3"), 0, 16);
    await dragBy(page, field(page, "Size point 2"), 0, 8);
    assert.deepEqual(await problemsOf(page), []);
    const { alpha, size } = JSON.parse(await textOf(page)).emitters[0];
    const [birth, peak, dragged, death] = alpha.curve;
    assert.deepEqual([birth, peak, death].flat(), [0, 0, 0.04, 0.95, 1, 0]);
    assert.ok(dragged[1] < 0.7, `${dragged}`);
    assert.ok(size.start, "the curve still multiplies the preset's sizes");
  });

  await t.test("a cape is spared its wearer's ride, and no search hides it", async (t) => {
    const copy = { "models/traveller.glb": example("models/traveller.glb") };
    const { page } = await open(t, fs.readFileSync(example("train.json"), "utf8"), copy);
    await outliner(page).getByLabel("Search").fill("hair");
    await add(page, "Cape");
    await entry(page, "Simulated", "cape").waitFor();
    await click(page, "Air");
    await type(page, "World wind X", 4);
    assert.deepEqual(await problemsOf(page), []);
    const { soft_bodies, wind } = await page.evaluate(() => globalThis.editor.document.value.value);
    assert.equal(soft_bodies[0].inertia.anchor, "train");
    assert.deepEqual(wind.velocity, [4, 0, 0]);
  });

  await t.test("all that can be added or made plays with no problem", async (t) => {
    const copy = { "hero.glb": example("models/traveller.glb") };
    const nodes = [
      { name: "hero", model: "hero.glb", clip: "Walk" },
      { name: "ball", mesh: { icosphere: { subdivisions: 1 } }, position: [2, 1, 0] },
    ];
    const start = sceneOf({ duration: 0.2, nodes });
    const { page } = await open(t, start, copy);
    async function check(name) {
      assert.notEqual(await textOf(page), start, name);
      assert.deepEqual(await problemsOf(page), [], name);
      assert.equal(await inspector(page).locator("textarea").count(), 0, name);
      await page.keyboard.press("Control+z");
      assert.equal(await textOf(page), start, name);
      await settle(page);
    }
    await button(page, "Add").click();
    const additions = await page.locator("[role=menuitem]:enabled").allTextContents();
    await page.keyboard.press("Escape");
    assert.ok(additions.includes("Cape") && additions.includes("Fireworks"));
    // The one needs a file, and the other is warned of until something uses it.
    for (const name of additions.filter((name) => !["Model…", "Empty node"].includes(name))) {
      await add(page, name);
      await check(name);
    }
    for (const node of ["ball", "hero", "Body"]) {
      await entry(page, "Nodes", node).click();
      for (const name of await inspector(page).locator(".recipes button").allTextContents()) {
        if (node === "Body" && name !== "Jiggle") continue;
        await entry(page, "Nodes", node).click();
        await click(page, name);
        await check(`${name} of ${node}`);
      }
    }
  });
});
