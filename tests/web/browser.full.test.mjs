// The package and its example page in Chromium. Screenshots go to SUPPLE_BUILD/web-screenshots.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { serve } from "../../examples/web/serve.mjs";
import { openBrowser } from "../shaders/browser.mjs";
import { command, root, scratch } from "../support/supple.mjs";
import { cookAndBake, example } from "./examples.mjs";
import * as supple from "./package.mjs";
import { replay } from "./replay.mjs";

const names = fs
  .readdirSync(path.join(root, "examples"))
  .flatMap((file) => file.match(/(.*)\.json$/)?.[1] ?? []);

/** The example's page. Any error, warning or request to another origin fails the test. */
async function openExample(t) {
  const mounts = { "/tests/": path.join(root, "tests/web") };
  const { server, url } = await serve({ command, cooked: scratch(t).path(""), mounts });
  t.after(() => server.close());
  const page = await (await openBrowser(t)).newPage({ viewport: { width: 800, height: 520 } });
  page.setDefaultTimeout(120_000);
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => {
    const isProblem = /error|warning/.test(message.type()) && !/GPU stall/.test(message.text());
    if (isProblem) problems.push(message.text());
  });
  page.on("request", (request) => request.url().startsWith(url) || problems.push(request.url()));
  t.after(() => assert.deepEqual(problems, []));
  const open = async (query) => {
    await page.goto(`${url}?${query}`);
    await page.waitForSelector("body[data-ready]");
  };
  const call = (name, argument) =>
    page.evaluate(
      async ([name, argument]) => (await import("/tests/page.js"))[name](argument),
      [name, argument],
    );
  await open("scene=flag&time=0");
  return { page, open, call };
}

test("each example gives its bake's hash in Node and in Chromium, also from a snapshot", async (t) => {
  const { call } = await openExample(t);
  for (const name of names) {
    await t.test(name, async (t) => {
      const { bytes, hash } = cookAndBake(scratch(t), example(name));
      assert.deepEqual(replay(supple, bytes), { straight: hash, restored: hash });
      assert.deepEqual(await call("replayExample", name), { straight: hash, restored: hash });
    });
  }
});

test("a jiggle on the GPU agrees with one on the CPU", async (t) => {
  const result = await (await openExample(t)).call("compareJiggles");
  t.diagnostic(JSON.stringify(result));
  assert.ok(result.largest > 0.1 && result.error < 1e-4, "the offsets agree");
  assert.ok(result.lit > 5000 && result.differing < result.lit / 200, "the pictures agree");
});

test("instanced particles look as the core's vertices do", async (t) => {
  const { call } = await openExample(t);
  const renders = [
    { as: "sprite", sprite: "leaf", aspect: 1.7, frames: { columns: 2, rows: 2, random: true } },
    { as: "sprite", sprite: "drop", flat: true, aspect: 0.6 },
    { as: "triangle", sprite: "solid" },
    { as: "streak", sprite: "spark", stretch: 0.3, blend: "add" },
    { as: "streak", sprite: "spark", stretch: 0.3, flat: true },
    { as: "ribbon", sprite: "band" },
  ];
  for (const render of renders) {
    const { lit, differing } = await call("compareParticles", render);
    assert.ok(lit > 500 && differing < lit / 100, JSON.stringify({ render, lit, differing }));
  }
});

test("rebuilding a scene leaves nothing on the GPU", async (t) => {
  const rounds = await (await openExample(t)).call("rebuild", "everything");
  t.diagnostic(JSON.stringify(rounds));
  assert.ok(rounds[0].held.textures > 1);
  assert.deepEqual(rounds.at(-1).held, rounds[0].held);
});

test("the page draws each scene, and it moves", async (t) => {
  const { page, open } = await openExample(t);
  const folder = path.join(process.env.SUPPLE_BUILD ?? path.join(root, "build"), "web-screenshots");
  const clip = { x: 0, y: 70, width: 800, height: 450 }; // below the menu
  for (const name of ["handmade", "everything", "cape", "rockets", "campfire", "tram", "tear"]) {
    await open(`scene=${name}&time=0`);
    const first = await page.screenshot({ clip });
    await open(`scene=${name}&time=2`);
    const later = await page.screenshot({ clip, path: path.join(folder, `${name}.png`) });
    assert.ok(later.length > 10_000, `${name} is blank`);
    assert.ok(!later.equals(first), `${name} stands still`);
  }
});

test("the mouse pulls the flag while it plays, and the menu changes the scene", async (t) => {
  const { page, open } = await openExample(t);
  await open("scene=flag");
  await page.evaluate(async () => {
    const { Grab } = await import("supple");
    const { setTarget } = Grab.prototype;
    Grab.prototype.setTarget = function (target) {
      globalThis.grab = this;
      setTarget.call(this, target);
    };
  });
  await page.mouse.move(330, 200);
  await page.mouse.down();
  await page.mouse.move(300, 460, { steps: 3 });
  await page.waitForFunction(() => globalThis.grab?.getStats().force[1] < -1);
  await page.selectOption("select", "ropes");
  await page.waitForFunction(() => globalThis.grab.world.isDisposed);
  await page.mouse.move(310, 400);
  await page.mouse.up();
});
