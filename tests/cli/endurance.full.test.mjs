// An hour's bake that writes only a report takes no more memory at its end than near its start.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { test } from "node:test";
import { command, scratch } from "../support/supple.mjs";

const sway = {
  keys: [
    [0, [0, -20, 0]],
    [0.4, [0, 20, 0]],
    [0.8, [0, -20, 0]],
  ],
  loop: true,
};

const scene = {
  supple: 1,
  duration: 3600,
  fps: 24,
  wind: { velocity: [2, 0, 0], turbulence: 1 },
  nodes: [
    { name: "pole", position: [0, 1, 0], rotation: sway },
    { name: "flag", parent: "pole", mesh: { grid: { size: [1, 1], vertices: [5, 5] } } },
    { name: "knob", parent: "pole", mesh: { icosphere: { radius: 0.1, subdivisions: 1 } } },
    { name: "cord", parent: "pole" },
    { name: "tassel", parent: "cord", position: [0.2, 0, 0] },
  ],
  colliders: [{ plane: {} }],
  soft_bodies: [{ node: "flag", pin: { vertices: [0, 4] } }],
  chains: [{ name: "cord", roots: ["cord"] }],
  jiggles: [{ node: "knob" }],
  emitters: [{ name: "smoke", node: "pole", rate: 37, life: 0.5, speed: 1 }],
};

/** Kilobytes, or undefined once it has ended. */
function residentMemory(pid) {
  try {
    return Number(/RssAnon:\s*(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, "utf8"))[1]);
  } catch {
    return undefined;
  }
}

const needsProc = { skip: !residentMemory(process.pid) && "there is no /proc" };

test("an hour's bake of a report keeps its memory flat", needsProc, async (t) => {
  const folder = scratch(t);
  const words = ["bake", folder.write("scene.json", scene), "--report", "report.json"];
  const bake = spawn(command, words, { cwd: folder.folder, stdio: "inherit" });
  const samples = [];
  const timer = setInterval(() => samples.push(residentMemory(bake.pid)), 20);
  const [status] = await once(bake, "exit");
  clearInterval(timer);
  assert.equal(status, 0);

  const running = samples.filter(Boolean).slice(Math.ceil(samples.length / 4));
  assert.ok(running.length >= 3);
  const growth = Math.max(...running) - running[0];
  assert.ok(growth < 512, `it grew by ${growth} KB`); // under 4 bytes a step

  const report = folder.json("report.json");
  assert.equal(report.frames, 24 * 3600 + 1);
  assert.equal(report.objects.smoke.born, 37 * 3600);
  assert.ok(report.objects.flag.mean_stretch < 0.02);
});
