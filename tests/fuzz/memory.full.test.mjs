import { testStarving, testStarvingCore } from "./starving.mjs";

const ALL = Number.POSITIVE_INFINITY;
const bake = (scene, outputs) =>
  `bake ${scene} ${outputs.map((type) => `-o out/a.${type}`).join(" ")} --size 16`;

testStarvingCore(["small", "cloth", "solids", "characters", "particles"].map((s) => `${s}.json`));

testStarving(ALL, [
  "info tile.obj --json",
  "info everything.gltf --json",
  "info old.vrm",
  "check binary.plist",
  "check gravity.pex",
  "check pictures.json",
  "cook small.json -o out/a.sup",
  `${bake("tiny.json", ["glb", "csv", "pc2", "mdd", "vat.exr"])} --report out/report.json --threads 2`,
  `${bake("tiny.sup", ["vat.png", "png", "webp", "flipbook.png"])} --preview-size 32x32 --threads 1`,
]);

// Most of these are jansson's and assimp's, and end the same way.
testStarving(150, [
  ...["shapes.x3d", "text.ply", "binary.stl", "triangle.dae", "triangle.fbx"].map(
    (f) => `info ${f}`,
  ),
  ...["cloth", "solids", "characters", "particles"].map((s) => `cook ${s}.json -o out/a.sup`),
  "check fountain.psi",
  "check fitted.json",
  "bake small.sup -o out/a.glb --threads 1",
]);
