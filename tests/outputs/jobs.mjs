// Commands that write files, and ways to make them go wrong.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { embedded, plistText, tiffBytes } from "../cli/effect_files.mjs";
import { clothScene, cubeObj, greyPng } from "../cli/fixtures.mjs";
import { command, scratch } from "../support/supple.mjs";

const library = path.join(path.dirname(command), "tests", "outputs", "libmishap.so");

export const needsMishaps = { skip: !fs.existsSync(library) && "libmishap.so is not built" };

/** Whether a file can be made without a name here. Where it cannot, a kill leaves a hidden one. */
export const hasUnnamedFiles = (() => {
  const { O_DIRECTORY, O_RDWR } = fs.constants;
  const O_TMPFILE = 0o20000000 | O_DIRECTORY;
  try {
    fs.closeSync(fs.openSync(os.tmpdir(), O_TMPFILE | O_RDWR));
    return true;
  } catch {
    return false;
  }
})();

/** A folder of inputs: `s.json` with its `skin.png`, `big.json`, `cube.obj` and `fire.plist`. */
export function inputs(t) {
  const folder = scratch(t);
  folder.write("skin.png", greyPng([[7]], 8));
  folder.write("s.json", clothScene({ duration: 0.05, node: { texture: "skin.png" } }));
  // Its frames pass the 4 MB that stay in memory.
  const node = { mesh: { grid: { vertices: 40 } } };
  folder.write("big.json", clothScene({ duration: 0.03, fps: 10000, node }));
  folder.write("cube.obj", cubeObj());
  const textureImageData = embedded(tiffBytes(2, 2, () => [255, 255, 255, 255]));
  folder.write("fire.plist", plistText({ maxParticles: 9, particleLifespan: 1, textureImageData }));
  return folder;
}

/** What each file in the folder holds, hidden ones too. */
export const contents = (folder) =>
  Object.fromEntries(folder.files().map((name) => [name, folder.bytes(name).toString("latin1")]));

/** Runs a line of shell in the folder, where `supple` is the command. */
export function shell(folder, line, options = {}) {
  const result = spawnSync("sh", ["-c", `supple() { "$0" "$@"; }; ${line}`, command], {
    cwd: folder.folder,
    encoding: "utf8",
    timeout: 120_000,
    ...options,
  });
  assert.ifError(result.error);
  assert.doesNotMatch(result.stderr, /Sanitizer|runtime error/);
  return result;
}

/** The environment in which call number `at` goes wrong, as mishap.c describes. */
export const mishap = ({ at, signal, isPlain }) => ({
  ...process.env,
  LD_PRELOAD: library,
  ASAN_OPTIONS: `${process.env.ASAN_OPTIONS ?? ""}:verify_asan_link_order=0`,
  MISHAP_AT: at,
  MISHAP_SIGNAL: os.constants.signals[signal] ?? 0,
  MISHAP_PLAIN: isPlain ? 1 : 0,
});

/** One run of a command shows what it writes. Of those files, all but the second are then old. */
export class Job {
  constructor(t, line) {
    this.folder = inputs(t);
    this.words = line.split(" ");
    this.inputs = contents(this.folder);
    this.folder.ok(...this.words);
    this.done = contents(this.folder);
    this.outputs = Object.keys(this.done).filter((name) => !(name in this.inputs));
    const old = this.outputs.filter((_, i) => i !== 1).map((name) => [name, "old"]);
    this.before = { ...this.inputs, ...Object.fromEntries(old) };
  }

  reset() {
    for (const name of this.folder.files()) fs.rmSync(this.folder.path(name));
    for (const [name, text] of Object.entries(this.before))
      this.folder.write(name, Buffer.from(text, "latin1"));
  }

  /** A report holds a timing, and is whole if it parses. */
  isNew(name, text) {
    return name === "report.json"
      ? /^\{.*"objects".*\n\}\s*$/s.test(text)
      : text === this.done[name];
  }

  /** "old" or "new" if all the files are that and there is no other; else what they are. */
  state() {
    const now = contents(this.folder);
    const names = Object.keys({ ...now, ...this.done });
    if (names.every((name) => now[name] === this.before[name])) return "old";
    if (names.every((name) => this.isNew(name, now[name]))) return "new";
    return names.map((name) => `${name}: ${now[name]?.length} bytes`).join(", ");
  }

  /** Spoils each call in turn, and yields the result with the `call`'s name. */
  *eachMishap(kind) {
    for (let at = 1; ; at++) {
      this.reset();
      const options = { cwd: this.folder.folder, encoding: "utf8", env: mishap({ ...kind, at }) };
      const result = spawnSync(command, this.words, options);
      assert.doesNotMatch(result.stderr, /Sanitizer|runtime error/);
      const call = /^mishap in (\w+)/m.exec(result.stderr)?.[1];
      if (!call) {
        assert.ok(at > 4 * this.outputs.length, `only ${at - 1} calls were seen`);
        assert.deepEqual([result.status, this.state()], [0, "new"]);
        return;
      }
      yield { ...result, call, where: `${this.words.join(" ")}: call ${at}, ${call}` };
    }
  }

  /** Some calls have another way round, and then all is well. */
  checkFullDisk(isPlain) {
    for (const { status, stderr, call, where } of this.eachMishap({ isPlain })) {
      const hasRecovered = status === 0 && ["open", "renameat2"].includes(call);
      assert.deepEqual([status, this.state()], hasRecovered ? [0, "new"] : [1, "old"], where);
      if (!hasRecovered) assert.match(stderr, /^error: .*the disk is full/m, where);
    }
  }

  checkSignal(signal, isPlain) {
    const states = new Set();
    for (const result of this.eachMishap({ signal, isPlain })) {
      assert.equal(result.signal, signal, result.where);
      states.add(this.state());
    }
    assert.deepEqual([...states], ["old", "new"]);
  }
}
