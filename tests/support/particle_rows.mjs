// Reads the particles of a baked CSV.
import { parseCsv } from "./supple.mjs";

/** For each of `frameCount` frames, its rows in their order. */
export function parseParticles(text, frameCount) {
  const frames = Array.from({ length: frameCount }, () => []);
  for (const [frame, , object, ...cells] of parseCsv(text).slice(1)) {
    const [index, x, y, z, vx, vy, vz, age, size, rotation, ...color] = cells.map(Number);
    const motion = { position: [x, y, z], velocity: [vx, vy, vz], age, size, rotation };
    frames[frame].push({ object, index, ...motion, color: color.slice(0, 4), state: cells[14] });
  }
  return frames;
}

/** Bakes a scene in a test's `folder`, and returns those `frames`, the `report` and `stderr`. */
export function bakeParticles(folder, scene, ...args) {
  const input = folder.write("scene.json", { supple: 1, ...scene });
  const { stderr } = folder.ok("bake", input, "-o", "out.csv", "--report", "report.json", ...args);
  const report = folder.json("report.json");
  return { frames: parseParticles(folder.text("out.csv"), report.frames), report, stderr };
}
