// Each fuzz target passes its seeds, and every case that once broke it.
import path from "node:path";
import test from "node:test";
import { folder, run } from "./programs.mjs";
import { casesOf, targets, writeSeeds } from "./targets.mjs";

for (const target of Object.keys(targets))
  test(target, () => {
    const seeds = writeSeeds(target, folder, path.join(folder, target));
    run("fuzz_replay", target, ...seeds, ...casesOf(target));
  });
