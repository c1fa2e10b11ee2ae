// The command line, exit statuses, and the care taken of existing files.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { command, parseFrames, root, scratch } from "../support/supple.mjs";
import { assertMessages, clothScene, cubeObj, grid, tga } from "./fixtures.mjs";

const read = (name) => fs.readFileSync(path.join(root, name), "utf8");

/** Far too long to wait for, so whatever ends it soon came before the simulation's end. */
const endless = clothScene({
  duration: 16000,
  fps: 0.01,
  node: { mesh: { grid: { vertices: 40 } } },
  body: { substeps: 500 },
});

test("--help and the manual name the same options, and --version is the project's", (t) => {
  const folder = scratch(t);
  const options = (text) => [...new Set(text.match(/--[a-z][a-z-]+/g))].sort();
  const help = folder.ok("bake", "--nonsense", "--help").stdout;
  assert.match(help, /Examples:\n {2}supple bake /);
  assert.deepEqual(options(help), options(read("docs/command.md")));
  const { version } = JSON.parse(read("web/package/package.json"));
  assert.equal(folder.ok("--version").stdout, `supple ${version}\n`);
});

test("--help, errors and the manual list the same model formats", (t) => {
  const folder = scratch(t);
  const extensions = (text) => text.match(/\.[a-z][a-z\d]+/g).sort();
  const documented = extensions(
    read("docs/models.md")
      .split("\n## ")[0]
      .match(/^\| `\.[^|]*/gm)
      .join(),
  );
  assert.deepEqual(extensions(folder.ok("--help").stdout.match(/^Models:.*/m)[0]), documented);
  for (const verb of ["check", "info"])
    assert.deepEqual(
      extensions(folder.run(verb, folder.write("a.blend", "B")).stderr.match(/\.glb[^)\n]*/)[0]),
      documented,
    );
});

test("docs/parameters.md is current", (t) => {
  const advice = "run: build/supple parameters > docs/parameters.md";
  assert.equal(read("docs/parameters.md"), scratch(t).ok("parameters").stdout, advice);
});

test("bad usage is status 2, with the cause", (t) => {
  const folder = scratch(t);
  for (const [line, expected] of [
    ["", /give a command/],
    ["bkae s.json", /did you mean "bake"/],
    ["edit --port 70000", /from 0 to 65535/],
    ["bake s.json --no-open", /does not take --no-open/],
    ["bake s.json", /nothing to write/],
    ["bake s.json a.glb", /put -o before each output/],
    ["bake s.json -o", /-o needs a value/],
    ["bake s.json -o a.abc", /a.abc: unknown extension; .*\.glb/],
    ["bake s.json -o a.sup", /`supple cook` writes a .sup/],
    ["cook s.json -o a.glb", /`supple bake` all other files/],
    ["cook s.json", /add -o FILE.sup/],
    ["cook s.json -o a.sup -o b.sup", /writes one file/],
    ["cook s.json -o a.sup --start 1", /does not take --start/],
    ["cook a.sup -o b.sup", /cooked already/],
    ["bake a.sup -o a.glb --clip Walk", /give --clip to `supple cook`/],
    ["bake s.json -o a.vat.png --bits 32", /8 or 16; for 32, write a .vat.exr/],
    ["bake s.json -o a.vat.exr --bits 8", /16 or 32; for 8, write a .vat.png/],
    ["bake s.json -o a.vat.exr --bits 12", /--bits: there is no "12"/],
    ["bake s.json -o a.vat.exr --size 16385", /--size: .* from 1 to 16384/],
    ["bake s.json -o a.vat.exr --vat openvat --layout uv", /--layout uv is for --vat supple/],
    ["bake s.json -o a.glb --fsp 30", /did you mean "--fps"/],
    ["bake s.json -o a.glb --fps nan", /--fps: must be a number/],
    ["bake s.json -o a.glb --threads 0", /--threads: must be a whole number/],
    ["bake s.json -o a.png --preview-size 640", /like 640x480/],
    ["bake s.json -o a.png --show bones,centres", /--show: .*did you mean "centers"/],
    ["bake s.json -o a.png --show bones,", /--show: there is no ""/],
    ["bake s.json -o a.glb --material silk", /--material is for a model/],
    ["bake m.obj -o a.glb --material ruber", /did you mean "rubber"/],
    ["bake m.obj --save-scene other.fbx", /--save-scene: writes JSON, and other.fbx/],
    ["bake s.json --report a.csv", /--report: writes JSON, and a.csv/],
    ["bake s.json --report a.json --report b.json", /--report: is given twice/],
    ["info s.json", /for a scene, use `supple check`/],
    ["info m.obj --fps 30", /does not take --fps/],
  ]) {
    const { status, stdout, stderr } = folder.run(...line.split(" ").filter(Boolean));
    assert.deepEqual([status, stdout], [2, ""], line);
    assertMessages(stderr, "error", [expected]);
  }
});

test("an input that is missing or of another kind is status 1", (t) => {
  const folder = scratch(t);
  for (const [name, expected] of [
    ["lost.json", /^lost.json: cannot read it/],
    [folder.write("a.blend", "BLENDER\0v300"), /^a.blend: neither a scene .* nor a model/],
    [folder.write("fire.sup", "SUP"), /not a .sup file/],
  ]) {
    const { status, stderr } = folder.run("bake", name, "-o", "a.glb");
    assert.equal(status, 1);
    assertMessages(stderr, "error", [expected]);
  }
});

test("one bake writes every output, and --object picks the body", (t) => {
  const folder = scratch(t);
  const scene = clothScene({ duration: 0.05 });
  scene.nodes.push({ name: "ball", mesh: { icosphere: { subdivisions: 0 } } });
  scene.soft_bodies.push({ node: "ball" });
  folder.write("s.json", scene);
  assertMessages(folder.run("bake", "s.json", "-o", "a.pc2").stderr, "error", [
    /--object with "cloth" or "ball"/,
  ]);
  assertMessages(folder.run("bake", "s.json", "-o", "a.pc2", "--object", "bal").stderr, "error", [
    /did you mean "ball"/,
  ]);

  const names = ["a.GLB", "a.csv", "a.mdd", "a.pc2", "a.png", "a.webp"];
  const outputs = names.flatMap((name) => ["-o", name]);
  const { stdout, stderr } = folder.ok(
    "bake",
    "s.json",
    ...outputs,
    "--object",
    "ball",
    "--preview-size",
    "96x64",
  );
  assert.equal(stdout, "");
  assert.doesNotMatch(stderr, /\r|%/, "a progress bar went to a pipe");
  assert.deepEqual(folder.files(), [...names, "s.json"]);
  assert.deepEqual(Object.keys(parseFrames(folder.text("a.csv"))[0].objects), ["ball"]);
  assert.equal(folder.bytes("a.pc2").readInt32LE(16), 12);
  assert.equal(folder.bytes("a.mdd").readInt32BE(4), 12);
  assert.deepEqual(
    [16, 20].map((at) => folder.bytes("a.png").readUInt32BE(at)),
    [96, 64],
  );
});

test("an output that cannot be written is found before simulating", (t) => {
  const folder = scratch(t);
  folder.write("s.json", endless);
  folder.write("old.csv", "old");
  fs.mkdirSync(folder.path("folder.glb"));
  for (const [name, expected] of [
    ["nowhere/a.glb", /its folder does not exist/],
    ["folder.glb", /it is a folder/],
    ["./old.csv", /two outputs name this file/],
  ]) {
    const { status, stderr } = folder.run("bake", "s.json", "-o", "old.csv", "-o", name);
    assert.equal(status, 1);
    assertMessages(stderr, "error", [expected]);
  }
  assert.equal(folder.text("old.csv"), "old");
  assert.deepEqual(folder.files(), ["folder.glb", "old.csv", "s.json"]);
});

test("no output overwrites an input, even a model's texture or through a link", (t) => {
  const folder = scratch(t);
  folder.write("cube.png", tga([[[1, 2, 3]]]));
  folder.write("cube.mtl", "newmtl skin\nmap_Kd cube.png\n");
  folder.write("cube.obj", `mtllib cube.mtl\nusemtl skin\n${cubeObj()}vt 0 0\nf 1/1 2/1 3/1\n`);
  folder.write("s.json", { nodes: [{ mesh: "cube.obj" }, { mesh: grid }] });
  fs.symlinkSync("cube.obj", folder.path("link.csv"));
  const contents = () => folder.files().map((name) => [name, folder.text(name)]);
  const before = contents();
  for (const line of ["cube.obj -o cube.png", "s.json -o link.csv", "s.json --report s.json"]) {
    const { status, stderr } = folder.run("bake", ...line.split(" "));
    assert.equal(status, 1);
    assertMessages(stderr, "error", [/this bake reads that file/]);
  }
  assert.deepEqual(contents(), before);
});

test("if one output fails as it is written, none replaces its file", (t) => {
  const folder = scratch(t);
  folder.write("s.json", clothScene({ duration: 4 }));
  for (const name of ["big.csv", "small.json"]) folder.write(name, "old");
  const line = 'ulimit -f 8; exec "$0" bake s.json --report small.json -o big.csv';
  const { status, stderr } = spawnSync("sh", ["-c", line, command], {
    cwd: folder.folder,
    encoding: "utf8",
  });
  assert.equal(status, 1);
  assertMessages(stderr, "error", [/^big.csv: cannot write it/]);
  assert.deepEqual([folder.text("big.csv"), folder.text("small.json")], ["old", "old"]);
  assert.deepEqual(folder.files(), ["big.csv", "s.json", "small.json"]);
});

test("a report sent to standard output is added to the log that it goes to", (t) => {
  const folder = scratch(t);
  folder.write("s.json", clothScene());
  for (const [name, redirect] of [
    ["-", ">>"],
    ["/dev/stdout", ">>"],
    ["/dev/stderr", "2>>"],
  ]) {
    folder.write("log", "earlier\n");
    const line = `"$0" bake s.json --report ${name} ${redirect}log`;
    assert.equal(spawnSync("sh", ["-c", line, command], { cwd: folder.folder }).status, 0);
    assert.match(folder.text("log"), /^earlier\n\{\s+"hash".*\}\s*$/s);
    assert.deepEqual(folder.files(), ["log", "s.json"]);
  }
});

const hasScript = /util-linux/.test(spawnSync("script", ["--version"]).stdout ?? "");

test("a terminal gets a progress bar", { skip: !hasScript && "needs util-linux's script" }, (t) => {
  const folder = scratch(t);
  folder.write("s.json", clothScene());
  const env = { ...process.env, TERM: "xterm", SHELL: "/bin/sh", SUPPLE: command };
  const line = ["-qec", '"$SUPPLE" bake s.json -o a.csv', "/dev/null"];
  const { stdout } = spawnSync("script", line, { cwd: folder.folder, encoding: "utf8", env });
  assert.match(stdout, /\rSimulating \[#+\.+\] +50%.*Wrote a.csv/s);
});
