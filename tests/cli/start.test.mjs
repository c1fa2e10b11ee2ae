// Bakes that begin some way into their scene.
import assert from "node:assert/strict";
import test from "node:test";
import { bakeParticles } from "../support/particle_rows.mjs";
import { readPng } from "../support/png.mjs";
import { parseCsv, scratch } from "../support/supple.mjs";

const swing = {
  keys: [
    [0, [0, 1, 0]],
    [0.6, [1, 1, 0]],
  ],
};
const everything = {
  supple: 1,
  duration: 0.75,
  fps: 24,
  preroll: 0.1,
  nodes: [
    { name: "arm", position: swing },
    { name: "cloth", parent: "arm", mesh: { grid: { vertices: 3 } } },
    { name: "belly", parent: "arm", mesh: { box: {} } },
    { name: "hose", mesh: { box: {} } },
    { name: "root", parent: "arm" },
    { name: "tip", parent: "root", position: [0, -0.5, 0] },
  ],
  soft_bodies: [{ node: "cloth", pin: { vertices: [0] } }],
  jiggles: [{ node: "belly" }],
  deformers: [{ node: "hose", target: "arm", weights: { vertices: [0] } }],
  chains: [{ name: "tail", roots: ["root"] }],
  emitters: [{ name: "jet", node: "arm", rate: 30, speed: 1, spread: 90, turbulence: 1 }],
};

test("its frames are those of a whole bake, for every kind of object", (t) => {
  const folder = scratch(t);
  const bake = (...args) => {
    const { report } = folder.bake(everything, ...args);
    return { hash: report.hash, rows: parseCsv(folder.text("out.csv")).slice(1) };
  };
  const [whole, late] = [bake(), bake("--start", 7 / 24, "--duration", 11 / 24)];
  assert.equal(new Set(late.rows.map(([, , object]) => object)).size, 5);
  assert.deepEqual(late.rows[0].slice(0, 2), ["0", "0"]);
  assert.deepEqual(
    late.rows.map(([frame, , ...cells]) => [Number(frame) + 7, ...cells]),
    whole.rows.filter(([k]) => k >= 7).map(([frame, , ...cells]) => [Number(frame), ...cells]),
  );
  assert.equal(late.hash, whole.hash);
});

test("a long seek does not empty a pool with room for 1.1 times the steady count", (t) => {
  const folder = scratch(t);
  const emitter = { name: "jet", rate: 100, life: 2, speed: 1, spread: 60, max_particles: 220 };
  const scene = { duration: 70, fps: 0.1, emitters: [emitter] };
  const played = bakeParticles(folder, scene);
  const sought = bakeParticles(folder, scene, "--start", 60, "--duration", 10);
  assert.ok(Math.abs(sought.frames[0].length - 200) <= 1);
  assert.deepEqual(sought.frames, played.frames.slice(6));
  assert.deepEqual(sought.report.objects, played.report.objects);
  assert.equal(sought.report.objects.jet.dropped, 0);
});

test("the scene's duration counts from it, and the limit on steps from 0", (t) => {
  const folder = scratch(t);
  const { frames } = folder.bake(everything, "--start", 0.51);
  assert.deepEqual([frames.length, frames.at(-1).time], [19, 0.75]);
  const far = folder.run("bake", "scene.json", "--start", 1e5, "-o", "out.csv");
  assert.equal(far.status, 1);
  assert.match(far.stderr, /steps; the most is/);
  assert.equal(folder.run("bake", "scene.json", "--start", -1, "-o", "out.csv").status, 2);
});

test("a camera that follows a node is still with it", (t) => {
  const folder = scratch(t);
  const [flying, still] = [64, 0].map((distance) => {
    const position = { keys: [0, 1].map((time) => [time, [time * distance, 0, 0]]) };
    folder.write("scene.json", {
      nodes: [{ name: "ball", mesh: { icosphere: { subdivisions: 1 } }, position }],
      camera: { follow: "ball", position: [0, 0, 3], target: [0, 0, 0], background: "#000000" },
    });
    const flags = ["--start", 1, "--duration", 0, "--preview-size", "64x48"];
    folder.ok("bake", "scene.json", "-o", "a.png", ...flags);
    const { pixels } = readPng(folder.bytes("a.png"));
    return pixels.reduce((sum, [red]) => sum + red, 0) / pixels.length;
  });
  assert.ok(still > 5 && Math.abs(flying - still) < still / 20, `${flying} against ${still}`);
});
