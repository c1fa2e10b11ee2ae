// In Chromium, the shaders for live objects give what the library does on the CPU.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import test from "node:test";
import { assertNear, scratch } from "../support/supple.mjs";
import { openPage, runVertexShader } from "./browser.mjs";
import { languages, programs, readShader } from "./sources.mjs";

// It leaves a comma after each last item.
function printCase(...args) {
  const program = path.join(process.env.SUPPLE_BUILD, "tests", "print_case");
  const text = execFileSync(program, args, { encoding: "utf8", maxBuffer: 1 << 26 });
  return JSON.parse(text.replace(/,(?=[\]}])/g, ""));
}

const column = (vertices, key) => vertices.map((vertex) => vertex[key]);

for (const [language, translate] of Object.entries(languages)) {
  test(language, async (t) => {
    const call = await openPage(t);
    const run = async (name, job) =>
      (await runVertexShader(call, translate(scratch(t), programs[name]), job))[0];

    for (const method of ["linear", "dual_quaternion"]) {
      await t.test(
        `the ${method} blend gives a deformer's positions, normals and tangents`,
        async () => {
          for (const pose of ["rigid", "stretched", "mirrored"]) {
            const cpu = printCase("deformer", method, pose);
            const matrices = method === "linear" ? cpu.matrices : cpu.stretches;
            const bent = await run(method, {
              attributes: [
                cpu.rest,
                cpu.restNormals,
                cpu.restTangents,
                cpu.weights,
                cpu.gradients,
                cpu.secondGradients,
              ],
              draws: [[...matrices, ...cpu.reals, ...cpu.duals, cpu.matrices[3]]],
            });
            assertNear(column(bent, "position"), cpu.positions, 1e-5);
            assertNear(column(bent, "normal"), cpu.normals, 1e-3);
            assertNear(column(bent, "tangent"), cpu.tangents, 1e-3);
          }
        },
      );
    }

    await t.test("an offset texture moves each vertex to its place", async () => {
      const cpu = printCase("deformer", "linear", "stretched");
      const image = { width: cpu.width, height: cpu.height, data: Float32Array.from(cpu.offsets) };
      const moved = await run("offset", { attributes: [cpu.rest, cpu.lookups], image });
      const [x, y, z, origin] = cpu.matrices;
      const toWorld = (p) => origin.map((at, i) => at + p[0] * x[i] + p[1] * y[i] + p[2] * z[i]);
      assertNear(column(moved, "position").map(toWorld), cpu.positions, 1e-5);
    });
  });
}

test("a jiggle on the GPU stays within 1 mm of the CPU's for 300 steps", async (t) => {
  const call = await openPage(t);
  for (const name of [
    "pendulum",
    "free",
    "maps",
    "inertia",
    "skin",
    "uneven",
    "events",
    "skin maps inertia uneven events",
  ]) {
    await t.test(name, async (t) => {
      const { width, height, updates } = printCase("jiggle", name);
      const textures = await call("runJiggle", {
        source: readShader("jiggle.frag"),
        width,
        height,
        updates,
      });
      let [worst, largest] = [0, 0];
      for (const [update, { offsets }] of updates.entries()) {
        for (const [v, offset] of offsets.entries()) {
          const gap = offset.map((x, axis) => x - textures[update][4 * v + axis]);
          worst = Math.max(worst, Math.hypot(...gap));
          largest = Math.max(largest, Math.hypot(...offset));
        }
      }
      t.diagnostic(
        `${(1000 * worst).toFixed(4)} mm apart, in offsets of up to ${largest.toFixed(2)} m`,
      );
      assert.ok(largest > 0.05 && worst < 1e-3);
    });
  }
});
