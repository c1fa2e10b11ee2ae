// Usage: node run.mjs BUILD SECONDS [TARGET...]
// Fuzzes each target in turn. Its corpus grows in BUILD/corpus, and failures go to BUILD/found.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { writeSamples } from "./samples.mjs";
import { casesOf, dictionaryOf, targets, writeSeeds } from "./targets.mjs";

const [buildFolder, seconds, ...chosen] = process.argv.slice(2);
const build = path.resolve(buildFolder);
const [folder, found] = ["samples", "found"].map((name) => path.join(build, name));

function fuzz(target) {
  if (!targets[target]) throw new Error(`The targets are ${Object.keys(targets).join(", ")}`);
  fs.rmSync(folder, { recursive: true, force: true });
  writeSamples(folder, build);
  const corpus = path.join(build, "corpus", target);
  writeSeeds(target, folder, corpus);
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
  ];
  const fuzzer = path.join(build, "tests/fuzz/fuzzer");
  return spawnSync(fuzzer, [...flags, corpus], { cwd: folder, stdio: "inherit" }).status === 0;
}

fs.mkdirSync(found, { recursive: true });
const failed = (chosen.length ? chosen : Object.keys(targets)).filter((target) => !fuzz(target));
console.log(failed.length ? `Failed: ${failed.join(", ")}. See ${found}` : "Nothing was found");
process.exitCode = failed.length ? 1 : 0;
