// Usage: node draw.mjs SUPPLE [NAME...]
// Draws the thumbnails again. They are kept in the repository, to spare each build the bakes.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { fileURLToPath } from "node:url";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const [command, ...chosen] = process.argv.slice(2);

for (const { name, shownAt } of JSON.parse(fs.readFileSync(here("examples.json"), "utf8"))) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;
  const moment = ["--start", shownAt, "--duration", 0, "--preview-size", "384x240"];
  const files = [here(`../../../examples/${name}.json`), "-o", here(`${name}.webp`)];
  execFileSync(command, ["bake", ...files, ...moment], { stdio: "inherit" });
}
