// Usage: node build.mjs SUPPLE_WASM
// Generates the bindings from the C headers and parameter tables, then compiles the package.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { readHeaders } from "./headers.mjs";
import { makeModel } from "./model.mjs";
import { readTables } from "./tables.mjs";
import { writeExports, writeLayouts, writeOffsets } from "./write_layouts.mjs";
import { writeTypes } from "./write_types.mjs";

const inPackage = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));
const inProject = (name) => inPackage(`../../${name}`);
const wasmFile = process.argv[2] ?? inProject("build/wasm/supple.wasm");

const api = readHeaders(inProject("include/supple"));
const model = makeModel(api);
const shader = fs.readFileSync(inProject("shaders/jiggle.frag"), "utf8");
const generated = {
  exports: writeExports(api),
  layouts: writeLayouts(api, model),
  offsets: writeOffsets(api),
  shaders: [`export const jiggleShader: string = ${JSON.stringify(shader)};`],
  types: writeTypes(api, model, readTables(api, wasmFile)),
};

for (const folder of ["src/generated", "dist"]) {
  fs.rmSync(inPackage(folder), { recursive: true, force: true });
  fs.mkdirSync(inPackage(folder));
}
for (const [name, lines] of Object.entries(generated)) {
  const text = ["// Generated from Supple's C headers and parameter tables.", ...lines, ""];
  fs.writeFileSync(inPackage(`src/generated/${name}.ts`), text.join("\n"));
}
fs.copyFileSync(wasmFile, inPackage("dist/supple.wasm"));
fs.copyFileSync(inProject("LICENSE"), inPackage("LICENSE"));

const tsc = path.join(inProject("node_modules"), ".bin", "tsc");
process.exitCode = spawnSync(tsc, ["-p", inPackage("")], { stdio: "inherit" }).status ?? 1;
