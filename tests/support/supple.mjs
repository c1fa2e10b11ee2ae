// Runs the command that the environment variable SUPPLE names, each test in a folder of its own.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const command = path.resolve(process.env.SUPPLE ?? path.join(root, "build", "supple"));

const assets = path.resolve(root, "..", "shared", "assets");

/** The path of a real model, such as "gltf/Duck.glb". */
export const asset = (name) => path.join(assets, name);

/** Options for a test that uses `asset`. */
export const needsAssets = { skip: !fs.existsSync(assets) && "../shared/assets is absent" };

/** The records of a CSV text, as arrays of strings. */
export function parseCsv(text) {
  const records = [[]];
  for (const [, quoted, plain, end] of text.matchAll(
    /(?:"((?:[^"]|"")*)"|([^,\r\n]*))(,|\r?\n)/g,
  )) {
    records.at(-1).push(plain ?? quoted.replaceAll('""', '"'));
    if (end !== ",") records.push([]);
  }
  return records.slice(0, -1);
}

/** A baked CSV as `[{time, objects: {NAME: [[x, y, z], …]}}, …]`, one item a frame. */
export function parseFrames(text) {
  const frames = [];
  for (const [frame, time, object, index, ...position] of parseCsv(text).slice(1)) {
    frames[frame] ??= { time: Number(time), objects: {} };
    frames[frame].objects[object] ??= [];
    frames[frame].objects[object][index] = position.map(Number);
  }
  return frames;
}

/** Asserts that two numbers, or two arrays of them, differ by at most `tolerance`. */
export function assertNear(actual, expected, tolerance) {
  const [got, wanted] = [[actual].flat(Infinity), [expected].flat(Infinity)];
  assert.equal(got.length, wanted.length);
  const at = got.findIndex((value, i) => !(Math.abs(value - wanted[i]) <= tolerance));
  assert.ok(at < 0, `item ${at} is ${got[at]}, not ${wanted[at]} ± ${tolerance}`);
}

class Scratch {
  constructor(folder) {
    this.folder = folder;
    this.command = command;
  }

  path(name) {
    return path.join(this.folder, name);
  }

  /** Writes text or bytes as they are and anything else as JSON. Returns `name`. */
  write(name, content) {
    const isRaw = typeof content === "string" || content instanceof Uint8Array;
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), isRaw ? content : JSON.stringify(content, null, 1));
    return name;
  }

  bytes(name) {
    return fs.readFileSync(this.path(name));
  }

  text(name) {
    return this.bytes(name).toString();
  }

  json(name) {
    return JSON.parse(this.text(name));
  }

  files() {
    return fs.readdirSync(this.folder).sort();
  }

  /** Runs the command here and returns its `status`, `stdout` and `stderr`. */
  run(...args) {
    const options = { cwd: this.folder, encoding: "utf8", timeout: 600_000 };
    const result = spawnSync(this.command, args.map(String), options);
    assert.ifError(result.error);
    assert.doesNotMatch(result.stderr, /Sanitizer|runtime error/);
    return result;
  }

  /** The same, asserting that it succeeds. */
  ok(...args) {
    const result = this.run(...args);
    assert.equal(result.status, 0, result.stderr);
    return result;
  }

  /** Bakes a scene, given as an object or a path, and returns its `frames`, `report` and `stderr`. */
  bake(scene, ...args) {
    const input = typeof scene === "string" ? scene : this.write("scene.json", scene);
    const { stderr } = this.ok("bake", input, "-o", "out.csv", "--report", "report.json", ...args);
    return { frames: parseFrames(this.text("out.csv")), report: this.json("report.json"), stderr };
  }
}

/** An empty folder that is removed when the node:test context `t` ends. */
export function scratch(t) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "supple-test-"));
  t.after(() => fs.rmSync(folder, { recursive: true, force: true }));
  return new Scratch(folder);
}
