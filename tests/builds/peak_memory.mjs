import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { command, scratch } from "../support/supple.mjs";

// Node cannot read a child's use of resources.
const measure = `
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)`;

/** A pad of 10,000 vertices that never rests. */
export const pad = {
  nodes: [
    {
      name: "pad",
      mesh: { grid: { vertices: 100 } },
      position: {
        keys: [
          [0, [0, 0, 0]],
          [0.1, [0.2, 0.1, 0]],
        ],
      },
    },
  ],
  jiggles: [{ node: "pad", frequency: 2.3, damping_ratio: 0.001 }],
};

/** Asserts that a bake of 10 s takes at most `allowed` MB more at its peak than one of 1 s. */
export function assertSteadyMemory(t, scene, output, { allowed = 12, flags = [] } = {}) {
  const folder = scratch(t);
  const [short, long] = [1, 10].map((duration) => {
    folder.write("scene.json", { supple: 1, fps: 30, duration, ...scene });
    const words = ["bake", "scene.json", "-o", output, "--threads", "2", ...flags];
    const options = { cwd: folder.folder, stdio: "pipe" };
    return Number(execFileSync("python3", ["-c", measure, command, ...words], options)) / 1024;
  });
  const figures = `${output}: ${short.toFixed(0)} MB for 1 s, and ${long.toFixed(0)} MB for 10 s`;
  t.diagnostic(figures);
  assert.ok(short > 1 && long <= short + allowed, figures);
}
