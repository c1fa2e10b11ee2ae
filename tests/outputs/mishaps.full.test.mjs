// Every kind of output, with every mishap at every call.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { greyPng } from "../cli/fixtures.mjs";
import { startServer } from "../editor/server.mjs";
import { contents, hasUnnamedFiles, inputs, Job, mishap, needsMishaps, shell } from "./jobs.mjs";

const plainFiles = "bake s.json -o a.glb -o a.csv -o a.pc2 -o a.mdd --report report.json";
const lines = [
  plainFiles,
  "bake s.json -o a.webp -o a.png -o a.flipbook.png --preview-size 32x32 --size 16 --threads 2",
  "bake s.json -o a.vat.exr -o a.vat.png",
  "bake big.json -o a.pc2",
  "bake cube.obj --duration 0 --save-scene a.json",
  "bake fire.plist --duration 0 --save-scene a.json",
  "cook s.json -o a.sup",
];

for (const line of lines) {
  test(`${line}: a full disk, and Ctrl-C`, needsMishaps, (t) => {
    const job = new Job(t, line);
    job.checkFullDisk(false);
    job.checkFullDisk(true);
    job.checkSignal("SIGINT", true);
  });
}

test("the other signals, on either kind of file system", needsMishaps, (t) => {
  const job = new Job(t, "cook s.json -o a.sup");
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "SIGPIPE"])
    for (const isPlain of [false, true]) job.checkSignal(signal, isPlain);
});

test(
  "a kill leaves each file old or whole, and before the renaming, no other",
  needsMishaps,
  (t) => {
    const job = new Job(t, plainFiles);
    let isRenaming = false;
    for (const { call, where } of job.eachMishap({ signal: "SIGKILL" })) {
      if (hasUnnamedFiles && !isRenaming) assert.equal(job.state(), "old", where);
      isRenaming ||= call === "linkat";
      const now = contents(job.folder);
      for (const name of job.outputs)
        assert.ok(now[name] === job.before[name] || job.isNew(name, now[name]), where);
    }
  },
);

test(
  "the editor's saves, uploads and exports meet a full disk at any call",
  needsMishaps,
  async (t) => {
    for (let at = 1; at <= 4; at++) {
      // opening, syncing, closing and renaming
      const folder = inputs(t);
      folder.write("a.sup", "old");
      const before = contents(folder);
      const { env } = process;
      process.env = mishap({ at, isPlain: true });
      const server = await startServer(t, folder, ["s.json"]).finally(() => {
        process.env = env;
      });
      const { text, stamp } = await server.call("open", "s.json");
      const answers = [
        await server.call("save", "s.json", { text: "{}", stamp }),
        await server.call("upload", "new.png", greyPng([[1]], 8)),
        await server.call("export", "s.json", { text, output: "a.sup", replaces: true }),
      ];
      for (const { error, problems } of answers)
        assert.match(error ?? problems[0].message, /cannot write it: the disk is full/);
      assert.deepEqual(contents(folder), before);
      await server.stop();
    }
  },
);

const alone = ["glb", "csv", "pc2", "mdd", "webp", "png", "flipbook.png", "vat.exr", "vat.png"].map(
  (extension) => `bake s.json --preview-size 64x64 --size 32 -o a.${extension}`,
);

test("a write that fails at a file's first byte, its middle or its last is noticed", (t) => {
  for (const line of [...alone, ...lines.slice(3)]) {
    const job = new Job(t, line);
    const largest = Math.max(...job.outputs.map((name) => job.done[name].length));
    for (const room of [0, largest >> 1, largest - 1]) {
      job.reset();
      const { status, stderr } = shell(job.folder, `prlimit --fsize=${room} "$0" ${line}`);
      assert.deepEqual([status, job.state()], [1, "old"], `${line}, in ${room} bytes`);
      assert.match(stderr, /^error: .*File too large/m);
    }
  }
});

test("a cook may have more textures than a process may open files", (t) => {
  const folder = inputs(t);
  const nodes = Array.from({ length: 300 }, (_, i) => ({
    mesh: { grid: { vertices: 2 } },
    texture: folder.write(`art/${i}.png`, greyPng([[i]], 16)),
  }));
  folder.write("out/many.json", {
    nodes: nodes.map((n) => ({ ...n, texture: `../${n.texture}` })),
  });
  assert.equal(shell(folder, "ulimit -n 256; supple cook out/many.json -o out/a.sup").status, 0);
  assert.equal(fs.readdirSync(folder.path("out")).length, 302);
});
