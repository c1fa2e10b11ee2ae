// Each target's seeds, and the sources whose strings make its dictionary.
import fs from "node:fs";
import path from "node:path";
import { root } from "../support/supple.mjs";
import { smallExamples } from "./samples.mjs";

const read = (folder, name) => fs.readFileSync(path.join(folder, name));

/** The contents of the samples with those extensions. */
const samples = (folder, extensions) =>
  fs
    .readdirSync(folder)
    .filter((name) => extensions.includes(path.extname(name).slice(1)))
    .map((name) => read(folder, name));

function editorCalls(folder) {
  const call = (route, file, body) => JSON.stringify({ route, path: file, body });
  const text = JSON.stringify({
    nodes: [{ name: "a.b", mesh: { grid: { vertices: [2, 2] } }, texture: "picture.png" }],
    soft_bodies: [{ node: "a.b", pin: { uv: "u" }, max_tears: 1 }],
  });
  const opened = ["small.json", "tile.obj", "new.vrm", "radial.pex", "wave.vrma", "../up.json"];
  return [
    ...opened.map((file) => call("open", file, { scene: "a/b.json" })),
    call("cook", "a.json", { text, held: { "0-0": true } }),
    call("cook", "a.json", { text: text.replace("pin", "pi.n[0]:") }),
    call("cook", "a.json", { text: read(folder, "characters.json").toString() }),
    call("weigh", "a.json", { text, map: ["soft_bodies", 0, "pin"] }),
    call("start", "", {}),
  ];
}

const tile = (folder) =>
  `${read(folder, "tile.obj").toString().replace("tile.mtl", "input.mtl")}\f${read(folder, "tile.mtl")}`;

const sceneSources = ["io/scene", "core/def.c", "soft/params.c", "chain/params.c", "inertia"];

/** `seeds` takes a folder that `writeSamples` has filled. */
export const targets = {
  scene: {
    seeds: (folder) => [...samples(folder, ["json"]), ...smallExamples(folder)],
    sources: [...sceneSources, "particles", "jiggle"],
  },
  obj: {
    seeds: (folder) => [tile(folder), read(root, "examples/models/railing.obj")],
    sources: ["io/obj"],
  },
  gltf: {
    seeds: (folder) => samples(folder, ["gltf", "glb", "vrm", "vrma"]),
    sources: ["io/gltf", "io/vrm", "io/model/twins.c"],
  },
  x3d_ply_stl: {
    seeds: (folder) => samples(folder, ["x3d", "ply", "stl"]),
    sources: ["io/assimp"],
  },
  effect: { seeds: (folder) => samples(folder, ["psi", "plist", "pex"]), sources: ["io/effect"] },
  cooked: { seeds: (folder) => samples(folder, ["sup"]), sources: [] },
  snapshot: {
    seeds: () =>
      [0, 1, 2, 3, 4].map((scene) => Buffer.of(scene, ..."0102504911601803010207".split(""))),
    sources: [],
  },
  editor: { seeds: editorCalls, sources: ["cli/edit"] },
};

/** Writes a target's seeds to `corpus`, and returns their paths. */
export function writeSeeds(target, folder, corpus) {
  fs.mkdirSync(corpus, { recursive: true });
  return targets[target].seeds(folder).map((content, i) => {
    const file = path.join(corpus, `seed-${i}`);
    fs.writeFileSync(file, content);
    return file;
  });
}

/** The paths of the inputs that once broke it. */
export function casesOf(target) {
  const folder = path.join(root, "tests/fuzz/cases", target);
  return fs.existsSync(folder) ? fs.readdirSync(folder).map((name) => path.join(folder, name)) : [];
}

function textOf(source) {
  if (!fs.statSync(source).isDirectory()) return fs.readFileSync(source, "utf8");
  return fs
    .readdirSync(source)
    .map((name) => textOf(path.join(source, name)))
    .join("");
}

/** In libFuzzer's format. */
export function dictionaryOf(target) {
  const text = targets[target].sources.map((name) => textOf(path.join(root, "src", name))).join("");
  const strings = text.match(/"[-@\w.]{1,40}"/g) ?? [];
  const words = strings.flatMap((string) => string.slice(1, -1).split(".")).filter(Boolean);
  const numbers = ["-1", "1e38", "1e-38", "1e308", "nan", "inf", "2147483648", "4294967295"];
  return [...new Set([...words, ...numbers])].map((word) => `"${word}"\n`).join("");
}
