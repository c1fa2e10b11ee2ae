import { testStarving, testStarvingCore } from "./starving.mjs";

testStarvingCore(["tiny.json"]);

testStarving(8, [
  "info tile.obj",
  "info everything.glb",
  "check gravity.plist",
  "cook small.json -o out/a.sup",
  "bake tiny.json -o out/a.glb -o out/a.csv -o out/a.vat.png --threads 1",
]);
