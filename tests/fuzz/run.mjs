// Usage: node run.mjs BUILD SECONDS [TARGET...]
// Fuzzes each target in turn. Its corpus grows in BUILD/corpus, and failures go to BUILD/found.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { writeSamples } from "./samples.mjs";
import { casesOf, dictionaryOf, targets, writeSeeds } from "./targets.mjs";

const SEEDS_WITH_EDGES = 9; // the samples come before the examples
const [buildFolder, seconds, ...chosen] = process.argv.slice(2);
const build = path.resolve(buildFolder);
const [folder, found] = ["samples", "found"].map((name) => path.join(build, name));

// Chance seldom puts one given number at its edge, so each is put there in turn.
function writeEdges(seeds, edges) {
  fs.mkdirSync(edges);
  const values = ["0", "-1", "1e-40", "3e38", "2147483648", "4294967295"];
  for (const [i, seed] of seeds.entries()) {
    const text = fs.readFileSync(seed, "latin1");
    if (text.includes("\0")) continue;
    for (const { 0: old, index } of text.matchAll(/(?<![\w+.#])-?\d[\d.]*(?![\w+])/g))
      for (const value of values) {
        const changed = text.slice(0, index) + value + text.slice(index + old.length);
        fs.writeFileSync(path.join(edges, `${i}-${index}-${value}`), changed, "latin1");
      }
  }
}

function fuzz(target) {
  if (!targets[target]) throw new Error(`The targets are ${Object.keys(targets).join(", ")}`);
  fs.rmSync(folder, { recursive: true, force: true });
  writeSamples(folder, build);
  const corpus = path.join(build, "corpus", target);
  const edges = path.join(build, "edges");
  fs.rmSync(edges, { recursive: true, force: true });
  writeEdges(writeSeeds(target, folder, corpus).slice(0, SEEDS_WITH_EDGES), edges);
  for (const file of casesOf(target)) fs.copyFileSync(file, path.join(corpus, path.basename(file)));
  fs.writeFileSync(path.join(folder, "dictionary"), dictionaryOf(target));
  const flags = [
    `--target=${target}`,
    `--seconds=${seconds}`,
    `-artifact_prefix=${found}/${target}-`,
    "-dict=dictionary",
    "-timeout=60",
    "-malloc_limit_mb=1024",
    "-entropic_scale_per_exec_time=1",
    "-close_fd_mask=1",
    "-print_funcs=0",
    "-print_final_stats=1",
    corpus,
    edges,
  ];
  const fuzzer = path.join(build, "tests/fuzz/fuzzer");
  return spawnSync(fuzzer, flags, { cwd: folder, stdio: "inherit" }).status === 0;
}

fs.mkdirSync(found, { recursive: true });
const failed = (chosen.length ? chosen : Object.keys(targets)).filter((target) => !fuzz(target));
console.log(failed.length ? `Failed: ${failed.join(", ")}. See ${found}` : "Nothing was found");
process.exitCode = failed.length ? 1 : 0;
