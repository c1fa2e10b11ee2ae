// Godot 3, without a window, imports bakes with the settings that docs/engines.md gives.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { assertNear, root, scratch } from "../support/supple.mjs";
import { nearest } from "./blender.mjs";
import { skirtedWalk } from "./chains.mjs";
import { shapes, tornSheet } from "./scenes.mjs";

const GODOT = "godot3-server";
const skip = spawnSync(GODOT, ["--version"]).error && "Godot 3 is not installed";

const settings = `[remap]
importer="scene"
[params]
animation/fps=10
animation/optimizer/enabled=false
meshes/compress=false
skins/use_named_skins=false
`;

const tumblingBox = {
  duration: 1,
  fps: 10,
  nodes: [
    { name: "box", mesh: { box: { segments: 1 } }, position: [0, 1.5, 0], rotation: [20, 0, 30] },
  ],
  colliders: [{ plane: {} }],
  soft_bodies: [{ node: "box", mode: "rigid" }],
};

const bentTube = {
  duration: 1,
  fps: 10,
  nodes: [
    { name: "tube", mesh: { tube: { vertices: [8, 6] } } },
    {
      name: "end",
      rotation: {
        keys: [
          [0, [0, 0, 0]],
          [1, [60, 0, 20]],
        ],
      },
    },
  ],
  deformers: [{ node: "tube", target: "end", weights: { uv: "v" } }],
};

// The editor of 3.2 imports as it starts and then hangs in `--quit`, so it is ended from here.
async function importAll(folder, options, count) {
  const editor = spawn(GODOT, ["--editor"], { ...options, stdio: "ignore", timeout: 60_000 });
  const ended = once(editor, "exit");
  const imported = () =>
    fs.readdirSync(folder.path(".import")).filter((name) => name.endsWith(".md5")).length;
  while (imported() < count && editor.exitCode === null && !editor.killed) await sleep(100);
  await sleep(500);
  editor.kill("SIGKILL");
  await ended;
  assert.equal(imported(), count);
}

test("Godot plays morphs, rigid bodies, skins and bones as the CSV has them", {
  skip,
}, async (t) => {
  const folder = scratch(t);
  const scenes = {
    shapes: shapes(),
    torn: tornSheet(folder),
    tumblingBox,
    bentTube,
    skirtedWalk,
  };
  const project = scratch(t);
  const bakes = Object.entries(scenes).map(([name, scene]) => {
    const file = `${name}.glb`;
    project.write(`${file}.import`, settings);
    const { frames } = folder.bake(scene, "-o", project.path(file));
    return { file, frames, times: frames.map(({ time }) => time) };
  });
  project.write("project.godot", "");
  project.write(".import/.keep", "");
  project.write(
    "jobs.json",
    bakes.map(({ file, times }) => ({ file, times })),
  );
  const options = { cwd: project.folder, env: { PATH: process.env.PATH, HOME: folder.folder } };
  await importAll(project, options, bakes.length);
  const script = `${root}/tests/external/godot_read.gd`;
  const played = spawnSync(GODOT, ["--script", script], { ...options, timeout: 60_000 });
  assert.doesNotMatch(String(played.stderr), /SCRIPT ERROR/);

  for (const { file, frames } of bakes)
    await t.test(file, () => {
      for (const [k, { objects }] of frames.entries()) {
        const lines = project.text(`${file}.${k}.txt`).trim().split("\n");
        const found = lines.map((line) => line.split(" ").map(Number));
        for (const point of Object.values(objects).flat())
          assertNear(nearest(found, point), point, 1e-4);
      }
    });
});
