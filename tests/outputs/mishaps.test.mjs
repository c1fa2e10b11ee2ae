// Whatever goes wrong, the outputs are all as they were or all whole, and nothing else is left.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { assertMessages, clothScene } from "../cli/fixtures.mjs";
import { command } from "../support/supple.mjs";
import { contents, hasUnnamedFiles, inputs, Job, needsMishaps, shell } from "./jobs.mjs";

test("a disk that fills at any call leaves a texture and its two files old", needsMishaps, (t) =>
  new Job(t, "bake s.json -o a.vat.png").checkFullDisk(false),
);

test("Ctrl-C at any call of a cook leaves all old or all new", needsMishaps, (t) =>
  new Job(t, "cook s.json -o a.sup").checkSignal("SIGINT", true),
);

const needsProc = { skip: !fs.existsSync("/proc/self/fd") && "needs /proc" };

test("Ctrl-C, or even a kill, in the middle of a bake leaves no trace", needsProc, async (t) => {
  const folder = inputs(t);
  const node = { mesh: { grid: { vertices: 100 } } };
  folder.write(
    "long.json",
    clothScene({ node, body: { substeps: 100 }, duration: 9000, fps: 0.01 }),
  );
  const line = ["bake", "long.json", "-o", folder.write("old.glb", "old"), "-o", "new.csv"];
  const before = contents(folder);
  for (const signal of hasUnnamedFiles ? ["SIGINT", "SIGKILL"] : ["SIGINT"]) {
    const child = spawn(command, line, { cwd: folder.folder, stdio: "ignore" });
    t.after(() => child.kill("SIGKILL"));
    const ended = once(child, "exit");
    // Three standard streams, two outputs, and the file for its frames.
    while (child.exitCode === null && !fs.existsSync(`/proc/${child.pid}/fd/5`)) await sleep(5);
    child.kill(signal);
    assert.deepEqual(await ended, [null, signal]);
    assert.deepEqual(contents(folder), before);
  }
});

test("a report whose reader has gone replaces nothing", async (t) => {
  const folder = inputs(t);
  const line = ["bake", "s.json", "-o", folder.write("a.csv", "old"), "--report", "-"];
  const before = contents(folder);
  const child = spawn("sh", ["-c", 'read go; exec "$0" "$@"', command, ...line], {
    cwd: folder.folder,
  });
  child.stdout.destroy();
  await once(child.stdout, "close");
  child.stdin.end("\n");
  assert.deepEqual(await once(child, "exit"), [null, "SIGPIPE"]);
  assert.deepEqual(contents(folder), before);
});

test("with standard error closed, no warning goes into an output", (t) => {
  const folder = inputs(t);
  const line = "supple bake s.json -o a.csv -o a.glb";
  const body = { density: 50, tear: 1.01, max_tears: 1, pin: { vertices: [0] } };
  folder.write("s.json", clothScene({ body }));
  assert.match(shell(folder, line).stderr, /room for 1 tears? is used up/);
  const expected = contents(folder);
  assert.equal(shell(folder, `${line} 2>&-`).status, 0);
  assert.deepEqual(contents(folder), expected);
});

test("a user who may not write a folder or a file is told which, and nothing changes", (t) => {
  const folder = inputs(t);
  const nobody = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
  if (shell(folder, "supple --version", { ...nobody, cwd: "/" }).status !== 0)
    return t.skip("only root can reach the command");
  folder.write("locked/a.csv", "old");
  fs.chmodSync(folder.path("locked/a.csv"), 0o666);
  fs.chmodSync(folder.path(folder.write("kept.csv", "old")), 0o444);
  fs.chmodSync(folder.path("locked"), 0o555);
  fs.chmodSync(folder.folder, 0o777);
  const before = folder.files();
  const results = [
    ["bake s.json -o b.glb -o locked/a.csv", /^locked\/a.csv: .* to make files in its folder$/],
    ["cook s.json -o locked/a.sup", /^locked\/a.0.png: .* to make files in its folder$/],
    ["bake s.json -o b.glb -o kept.csv", /^kept.csv: cannot write it: Permission denied$/],
  ].map(([line, expected]) => [shell(folder, `supple ${line}`, nobody), expected]);
  fs.chmodSync(folder.path("locked"), 0o755);
  for (const [{ status, stderr }, expected] of results) {
    assert.equal(status, 1);
    assertMessages(stderr, "error", [expected]);
  }
  assert.deepEqual([folder.files(), fs.readdirSync(folder.path("locked"))], [before, ["a.csv"]]);
  assert.deepEqual([folder.text("locked/a.csv"), folder.text("kept.csv")], ["old", "old"]);
});
