// Khronos's compiler takes every shader.
import assert from "node:assert/strict";
import test from "node:test";
import { scratch } from "../support/supple.mjs";
import { compileHlsl, programs, readShader, runTool, toGlsl } from "./sources.mjs";

const SPIR_V_MAGIC = 0x07230203;

for (const [name, program] of Object.entries(programs))
  test(`"${name}" compiles as HLSL and as GLSL ES 3.0`, (t) => {
    const folder = scratch(t);
    assert.equal(folder.bytes(compileHlsl(folder, program)).readUInt32LE(0), SPIR_V_MAGIC);
    runTool(folder, "glslangValidator", folder.write("main.vert", toGlsl(program)));
  });

test("the jiggle's pass compiles, and its block is as large as a pass's uniforms", (t) => {
  const folder = scratch(t);
  const source = folder.write("jiggle.frag", readShader("jiggle.frag"));
  assert.match(
    runTool(folder, "glslangValidator", "-l", "-q", source),
    /SuppleJiggle:.* size 512,/,
  );
});
