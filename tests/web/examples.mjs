import path from "node:path";
import { root } from "../support/supple.mjs";

export const example = (name) => path.join(root, "examples", `${name}.json`);

/** Cooks a scene file in a scratch folder. Gives its `bytes`, and the `hash` of its bake. */
export function cookAndBake(folder, file) {
  folder.ok("cook", file, "-o", "scene.sup");
  folder.ok("bake", file, "--report", "report.json");
  return { bytes: folder.bytes("scene.sup"), hash: folder.json("report.json").hash };
}
