// Has Blender, without a window, say where it finds the vertices of files.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { assertNear } from "../support/supple.mjs";
import { usedVertices } from "./glb_contents.mjs";

/** Options for a test that uses Blender. */
export const needsBlender = {
  skip: spawnSync("blender", ["--version"]).status !== 0 && "Blender is not installed",
};

/** Runs a script that is beside this file, in a test's folder. */
export function runBlender(folder, name) {
  const script = fileURLToPath(new URL(name, import.meta.url));
  const flags = ["--background", "--factory-startup", "--python-exit-code", "1"];
  const result = spawnSync("blender", [...flags, "--python", script], {
    cwd: folder.folder,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  assert.equal(result.status, 0, result.stdout.slice(-2000) + result.stderr);
}

/**
 * Starts Blender once for all `jobs`, each `{file, fps, frameCount}` and, for a point cache,
 * `vertexCount`. Returns a function that gives a job's result by its file: for each frame,
 * `{OBJECT: [[x, y, z], …]}` with +Y up. A point cache's object is called "cache".
 */
export function readWithBlender(folder, jobs) {
  const output = (file) => `read-${jobs.findIndex((job) => job.file === file)}.json`;
  folder.write(
    "jobs.json",
    jobs.map((job) => ({ ...job, output: output(job.file) })),
  );
  runBlender(folder, "blender_read.py");
  return (file) => folder.json(output(file));
}

/** The one of `points` that is nearest to `to`. */
export function nearest(points, to) {
  const distance = (point) => Math.hypot(...point.map((x, axis) => x - to[axis]));
  return points.reduce((best, point) => (distance(point) < distance(best) ? point : best));
}

/** Asserts that what Blender `read` from a GLB's `bytes` is what the CSV's `frames` hold. */
export function assertSameBodies(read, bytes, frames) {
  assert.equal(read.length, frames.length);
  for (const [name, start] of Object.entries(frames[0].objects)) {
    const used = usedVertices(bytes, name, start.length);
    for (const [k, { objects }] of frames.entries()) {
      const expected = used.map((indices, i) =>
        nearest(
          indices.map((index) => objects[name][index]),
          read[k][name][i],
        ),
      );
      assertNear(read[k][name], expected, 2e-5); // twice the distance that counts as still
    }
  }
}
