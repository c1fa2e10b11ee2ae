import { testStarving, testStarvingCore } from "./starving.mjs";

const models = ["tile.obj", "everything.glb", "everything.gltf", "new.vrm", "old.vrm"];
const throughAssimp = ["shapes.x3d", "text.ply", "binary.stl", "triangle.dae", "triangle.fbx"];
const effects = ["fountain.psi", "gravity.plist", "binary.plist", "radial.pex"];
const scenes = ["cloth", "solids", "characters", "particles"];
const outputs = ["glb", "csv", "pc2", "mdd", "vat.exr", "vat.png", "png", "webp", "flipbook.png"];

testStarvingCore(scenes.map((name) => `${name}.json`));

testStarving(Number(process.env.MOST ?? Number.POSITIVE_INFINITY), [
  ...[...models, ...throughAssimp].map((file) => `info ${file} --json`),
  ...effects.map((file) => `check ${file}`),
  "check pictures.json",
  "check fitted.json",
  ...scenes.map((name) => `cook ${name}.json -o out/a.sup`),
  "bake small.sup -o out/a.glb --report out/report.json --threads 2",
  ...outputs.map(
    (type) => `bake tiny.json -o out/a.${type} --threads 1 --preview-size 32x32 --size 16`,
  ),
]);
