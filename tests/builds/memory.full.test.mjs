// Ten times the duration takes about the same memory, for each kind of object and output.
import { test } from "node:test";
import { assertSteadyMemory, pad } from "./peak_memory.mjs";

const sheet = (vertices, body) => ({
  nodes: [{ name: "sheet", mesh: { grid: { vertices } }, rotation: [90, 0, 0] }],
  soft_bodies: [{ node: "sheet", pin: { vertices: [0, vertices - 1] }, ...body }],
  wind: { velocity: [1, 0, 3], turbulence: 1 },
});
const sparks = { preroll: 1, emitters: [{ name: "sparks", rate: 3000, life: 1, size: 0.01 }] };
const small = { flags: ["--preview-size", "160x120"] };
const cells = { flags: ["--size", "32"] };

const cases = [
  ...["csv", "mdd", "glb", "vat.exr", "vat.png"].map((format) => ["a jiggle", pad, format]),
  ["a jiggle", pad, "webp", small],
  ["a jiggle", pad, "png", small],
  ["a jiggle", pad, "flipbook.png", cells],
  ["a loop", { ...pad, loop: true }, "pc2"],
  ["a torn sheet", sheet(80, { density: 20, tear: 1.2 }), "glb"],
  ["clones", sheet(60, { clones: { mesh: { box: { size: [0.01, 0.01, 0.01] } } } }), "glb"],
  ["particles", sparks, "csv"],
  ["particles", sparks, "glb"],
  ["particles", sparks, "webp", small],
  ["particles", sparks, "png", small],
  ["particles", sparks, "flipbook.png", cells],
  ["a loop of particles", { ...sparks, loop: true }, "glb"],
];

for (const [what, scene, format, options] of cases) {
  test(`${what} as .${format}`, (t) => assertSteadyMemory(t, scene, `out.${format}`, options));
}
