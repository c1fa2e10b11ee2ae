// Runs each fenced block of the manual by its language. A page's blocks run in turn in one folder.
//
// A block whose first line is `// NAME.EXTENSION` is saved under that name, for later blocks to use.
// A program must print what its `// Prints: …` comments say.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { command, root } from "../support/supple.mjs";
import { pages } from "./pages.mjs";
import { readerFolder } from "./reader_files.mjs";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));

function run(folder, program, args, env = {}) {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd: folder.folder,
    encoding: "utf8",
    timeout: 600_000,
    env: { ...process.env, ...env },
  });
  assert.ifError(error);
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

function assertPrints(code, output) {
  for (const [, promised] of code.matchAll(/\/\/ Prints: (.*)/g))
    assert.ok(output.split("\n").includes(promised), `it prints: ${output}`);
}

// Anything else, such as make or sudo, could change the checkout or the machine.
const harmless = /^(supple|build\/supple|cc|cp|mkdir|\.\/\w+)$/;

function runShell({ code, excusedPrograms }, { folder, isShort }) {
  const programOf = (line) => line.trim().split(" ")[0];
  const lines = code
    .replaceAll("\\\n", "")
    .split("\n")
    .filter((line) => /^[^#\s]/.test(line) && !excusedPrograms.includes(programOf(line)));
  assert.ok(lines.length > 0, "it has no command to run");
  for (const part of lines.flatMap((line) => line.replace(/ #.*/, "").split(/&&|;|\|+/)))
    assert.match(programOf(part), harmless, "mark it with <!-- not run: REASON -->");
  if (!fs.existsSync(folder.path("build/supple")))
    fs.symlinkSync(here("supple.sh"), folder.path("build/supple"));
  for (const line of lines)
    run(folder, "sh", ["-ec", line], {
      PATH: `${folder.path("build")}:${process.env.PATH}`,
      SUPPLE: command,
      SHORT_BAKES: isShort ? "1" : "",
    });
}

// A fragment of a scene is put in each of these places, and must be right in one.
const sheet = `"name": "sheet", "mesh": {"icosphere": {"radius": 0.35}}`;
const places = {
  scene: (code) => code,
  "top level": (code) => `{${code}}`,
  node: (code) => `{"nodes": [{${sheet},\n${code}}]}`,
  body: (code) => `{"nodes": [{${sheet}}], "soft_bodies": [{"node": "sheet",\n${code}}]}`,
  emitter: (code) => `{"emitters": [{"rate": 10,\n${code}}]}`,
};

function checkScene({ code }, { folder, isShort }) {
  const complaints = [];
  for (const [place, put] of Object.entries(places)) {
    const file = folder.write("block.json", put(code));
    const { status, stderr } = folder.run("check", file);
    // A fragment may leave a scene with nothing to simulate.
    if (status === 0 && !/warning: (?!.*nothing)/.test(stderr)) {
      if (!isShort && place === "scene") folder.ok("bake", file, "--report", "block.report.json");
      return;
    }
    complaints.push(`in the ${place}: ${stderr}`);
  }
  assert.fail(complaints.join(""));
}

function runC({ code, line }, { folder, page }) {
  const flags = ["-std=c17", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-Iinclude"];
  const placed = `#line ${line} "${page.file}"\n${code}`;
  if (code.includes("int main(")) {
    const file = folder.write("block.c", placed);
    run(folder, "cc", [...flags, file, "build/libsupple.a", "-lm", "-pthread", "-o", "block"]);
    assertPrints(code, run(folder, "./block", []));
  } else {
    const file = folder.write("block.c", `void fragment(void) {\n${placed}}\n`);
    run(folder, "cc", [...flags, "-include", here("game.h"), "-fsyntax-only", file]);
  }
}

function runScript({ code }, { folder }) {
  const file = folder.write("block.mjs", `import ${JSON.stringify(here("browser.mjs"))};\n${code}`);
  assertPrints(code, run(folder, process.execPath, [file]));
}

// These are for a bundler, which makes a URL of a file that they import.
function checkTypes({ code }, { folder }) {
  const files = [
    folder.write("block.mts", code),
    folder.write("bundler.d.ts", `declare module "*.wasm" { const u: string; export default u; }`),
  ];
  const compilerOptions = { module: "preserve", strict: true, noEmit: true, skipLibCheck: true };
  folder.write("tsconfig.json", { compilerOptions: { ...compilerOptions, types: [] }, files });
  run(folder, path.join(root, "node_modules/.bin/tsc"), []);
}

function compileGlsl({ code }, { folder }) {
  const shader = `#version 300 es
    ${folder.text("shaders/vat.glsl")}
    uniform highp sampler2D vat;
    uniform float time, fps, duration;
    uniform bool loop;
    uniform int frames, columns;
    uniform ivec2 frame_step;
    uniform vec3 low, high;
    in vec2 lookup;
    out vec3 position, normal;
    void main() {\n${code}}`;
  run(folder, "glslangValidator", [folder.write("block.vert", shader)]);
}

// Unity's is a whole file, and Unreal's the body of a function.
function compileHlsl({ code }, { folder }) {
  const source = code.includes("#include")
    ? `struct UnityTexture2D { Texture2D tex; };\n${code}`
    : `#include "vat.hlsl"
      float3 custom(Texture2D vat, float2 lookup, float frame, float frames, float columns,
                    float2 frame_step, float3 low, float3 high, out float3 normal) {\n${code}}`;
  const file = folder.write("block.hlsl", `${source}\nvoid main() {}`);
  run(folder, "glslangValidator", ["-D", "-V", "-S", "vert", "-e", "main", "-Ishaders", file]);
}

const runners = {
  sh: runShell,
  json: checkScene,
  jsonc: checkScene,
  c: runC,
  js: runScript,
  ts: checkTypes,
  glsl: compileGlsl,
  hlsl: compileHlsl,
};

// Messages, formulas and the contents of outputs.
const notCode = ["text", "csv"];

/** Adds a test for each page. `isShort` cuts bakes short, and does not bake the scenes shown. */
export function testBlocks({ isShort }) {
  for (const page of pages) {
    const blocks = page.blocks.filter(
      (each) => !each.isExcused && !notCode.includes(each.language),
    );
    if (blocks.length === 0) continue;
    test(page.file, async (t) => {
      const folder = readerFolder(t);
      for (const block of blocks)
        await t.test(`${page.file}:${block.line}`, () => {
          const runner = runners[block.language];
          assert.ok(runner, "give it a known language, `text`, or <!-- not run: REASON -->");
          const [, name] = block.code.match(/^\/\/ ([\w-]+\.\w+)\n/) ?? [];
          if (name) folder.write(name, block.code);
          runner(block, { folder, page, isShort });
        });
    });
  }
}
