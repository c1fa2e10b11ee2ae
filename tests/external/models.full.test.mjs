// Every real model, dropped on the floor with no scene, and then read by other programs.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { assertNear, asset, needsAssets, parseFrames, scratch } from "../support/supple.mjs";
import { assertSameBodies, needsBlender, readWithBlender } from "./blender.mjs";
import { assertValid } from "./glb.mjs";

const fps = 5;
const duration = 1; // long enough to land

// The models that must be refused, and the cause that the message must name.
const refusals = {
  "gltf/RiggedFigure_draco/RiggedFigure.gltf": /Draco/,
};

function listModels(name) {
  if (!fs.statSync(asset(name)).isDirectory())
    return /\.(glb|gltf|obj|x3d|fbx|ply|stl|dae)$/.test(name) ? [name] : [];
  return fs.readdirSync(asset(name)).flatMap((entry) => listModels(`${name}/${entry}`));
}

const onlyBody = (frames) => frames.map(({ objects }) => Object.values(objects)[0]);

function assertSeamsStayClosed(poses) {
  const firstAt = new Map();
  for (const [index, start] of poses[0].entries()) {
    if (!firstAt.has(start.join())) firstAt.set(start.join(), index);
    const twin = firstAt.get(start.join());
    for (const pose of poses) assert.equal(pose[index].join(), pose[twin].join());
  }
}

function assertLands(poses) {
  const lowest = (pose) => pose.reduce((low, [, y]) => Math.min(low, y), Infinity);
  assert.ok(poses.flat(2).every(Number.isFinite));
  assert.ok(lowest(poses.at(-1)) < lowest(poses[0]), "it does not fall");
  assert.ok(lowest(poses.flat()) > -0.05, "it falls through the floor");
}

function assertRefused(folder, model) {
  const { status, stderr } = folder.run("bake", asset(model), "-o", "refused.glb");
  assert.equal(status, 1);
  assert.match(stderr, refusals[model]);
  assert.ok(stderr.includes(path.basename(model)), stderr);
  assert.ok(!folder.files().includes("refused.glb"));
}

// Returns the jobs that have Blender read what was baked.
async function bakeAndCheck(folder, model, stem) {
  const outputs = ["csv", "glb", "pc2", "mdd"].flatMap((type) => ["-o", `${stem}.${type}`]);
  folder.ok("bake", asset(model), "--duration", duration, "--fps", fps, ...outputs);
  await assertValid(folder.bytes(`${stem}.glb`));
  const poses = onlyBody(parseFrames(folder.text(`${stem}.csv`)));
  assertSeamsStayClosed(poses);
  assertLands(poses);
  const [frameCount, vertexCount] = [duration * fps + 1, poses[0].length];
  return [
    { file: `${stem}.glb`, fps, frameCount },
    { file: `${stem}.pc2`, fps, frameCount, vertexCount },
    { file: `${stem}.mdd`, fps, frameCount, vertexCount },
  ];
}

function assertBlenderAgrees(folder, read, stem, model) {
  const frames = parseFrames(folder.text(`${stem}.csv`));
  // The GLB holds tubes round the lines that the other files hold.
  if (!model.startsWith("obj/lines_"))
    assertSameBodies(read(`${stem}.glb`), folder.bytes(`${stem}.glb`), frames);
  for (const type of ["pc2", "mdd"]) {
    const poses = read(`${stem}.${type}`).map(({ cache }) => cache);
    assertNear(poses.flat(), onlyBody(frames).flat(), 2e-6);
  }
}

const allModels = () => ["gltf", "obj", "x3d"].flatMap(listModels);

test("every model bakes or is refused for a cause", needsAssets, async (t) => {
  const folder = scratch(t);
  const [baked, jobs] = [[], []];
  for (const [stem, model] of allModels().entries())
    await t.test(model, async () => {
      if (model in refusals) return assertRefused(folder, model);
      jobs.push(...(await bakeAndCheck(folder, model, stem)));
      baked.push({ stem, model });
    });
  assert.ok(baked.length > 0);

  await t.test("Blender reads the CSV's positions", needsBlender, async (inner) => {
    const read = readWithBlender(folder, jobs);
    for (const { stem, model } of baked)
      await inner.test(model, () => assertBlenderAgrees(folder, read, stem, model));
  });
});

test("every model is valid as scenery, with its own skins and morphs", needsAssets, async (t) => {
  const folder = scratch(t);
  for (const model of allModels().filter((name) => !name.includes("draco")))
    await t.test(model, async () => {
      const { clips } = JSON.parse(folder.ok("info", asset(model), "--json").stdout);
      const scene = { supple: 1, model: asset(model), duration, fps };
      if (clips.length > 0) scene.clip = 0;
      folder.ok("bake", folder.write("scene.json", scene), "-o", "out.glb");
      const { meshes } = await assertValid(folder.bytes("out.glb"));
      assert.ok(meshes.length > 0);
    });
});
