// Wraps a call on the includes in shaders/ as a vertex shader, in GLSL or in HLSL.
//
// A program has an `include` and a `body` that suits both languages. The body reads the attributes
// a0 to a5, the uniforms u[0] to u[23] and the texture `image`, and writes o0 to o2, all vec4.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { root } from "../support/supple.mjs";

export const readShader = (name) => fs.readFileSync(path.join(root, "shaders", name), "utf8");

const list = (count, item) => Array.from({ length: count }, (_, i) => item(i));

export const toGlsl = ({ defines = "", include, body }) => `#version 300 es
${defines}
${readShader(`${include}.glsl`)}
${list(6, (i) => `layout(location = ${i}) in vec4 a${i};`).join("\n")}
uniform vec4 u[24];
uniform highp sampler2D image;
out vec4 o0, o1, o2;
#define matrix_type mat4
mat4 matrix_at(int i) { return mat4(u[i], u[i + 1], u[i + 2], vec4(u[i + 3].xyz, 1)); }
void main() {
  o0 = o1 = o2 = vec4(0);
  ${body}
}`;

const toHlsl = ({ defines = "", include, body }) => `${defines}
#include "${include}.hlsl"
cbuffer Uniforms { float4 u[24]; };
Texture2D image;
#define matrix_type float3x4
float3x4 matrix_at(int i) {
  return transpose(float4x3(u[i].xyz, u[i + 1].xyz, u[i + 2].xyz, u[i + 3].xyz));
}
void main(${list(6, (i) => `float4 a${i} : TEXCOORD${i}`)},
          ${list(3, (i) => `out float4 o${i} : COLOR${i}`)}) {
  o0 = o1 = o2 = 0;
  ${body.replace(/\bivec/g, "int").replace(/\bvec/g, "float")}
}`;

export function runTool(folder, tool, ...args) {
  const result = spawnSync(tool, args, { cwd: folder.folder, encoding: "utf8" });
  assert.ifError(result.error);
  assert.equal(result.status, 0, result.stdout + result.stderr);
  return result.stdout;
}

/** Returns the name of a file of SPIR-V. */
export function compileHlsl(folder, program) {
  const source = folder.write("main.hlsl", toHlsl(program));
  const flags = ["-D", "-V", "-S", "vert", "-e", "main", `-I${path.join(root, "shaders")}`];
  const said = runTool(folder, "glslangValidator", ...flags, source, "-o", "main.spv");
  assert.doesNotMatch(said, /WARNING/);
  return "main.spv";
}

/** For each language, a function from a folder and a program to GLSL that a browser takes. */
export const languages = {
  GLSL: (_, program) => toGlsl(program),
  HLSL(folder, program) {
    const names = list(3, (i) => ["--rename-interface-variable", "out", i, `o${i}`]).flat();
    const flags = ["--es", "--version", 300, "--glsl-emit-ubo-as-plain-uniforms", ...names];
    return runTool(folder, "spirv-cross", compileHlsl(folder, program), ...flags.map(String));
  },
};

const play = (call) => ({
  include: "vat",
  body: `SuppleVatSample played = ${call};
  o0.xyz = a0.xyz + played.offset;
  o1.xyz = played.normal;`,
});

const blend = (call) => ({
  include: "blend",
  body: `SuppleVertex v;
  v.position = a0.xyz; v.normal = a1.xyz; v.tangent = a2;
  SuppleWeights w;
  w.weights = a3.xy; w.gradient = a4.xyz; w.second_gradient = a5.xyz;
  matrix_type m[3];
  vec4 reals[3], duals[3];
  for (int i = 0; i < 3; i++) { m[i] = matrix_at(4 * i); reals[i] = u[12 + i]; duals[i] = u[15 + i]; }
  v = ${call};
  o0.xyz = v.position; o1.xyz = v.normal; o2 = v.tangent;`,
});

export const programs = {
  offset: { include: "offset", body: "o0.xyz = supple_apply_offset(image, a1.xy, a0.xyz);" },
  clock: { include: "vat", body: "o0.x = supple_vat_frame(a0.x, a0.y, a0.z, a0.w > 0.0);" },
  supple: play(`supple_vat_play(image, a1.xy, u[0].x, int(u[0].y), int(u[0].z), ivec2(u[1].xy),
    u[2].xyz, u[3].xyz)`),
  openvat: play("supple_openvat_play(image, a1.xy, u[0].x, int(u[0].y), u[2].xyz, u[3].xyz)"),
  linear: blend("supple_blend_linear(v, w, m)"),
  dual_quaternion: blend("supple_blend_dual_quaternion(v, w, m, reals, duals, u[18].xyz)"),
};
