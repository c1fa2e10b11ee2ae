// What a user does with an installed Supple, wherever it came from.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { startServer } from "../editor/server.mjs";
import { root } from "../support/supple.mjs";

export const build = process.env.SUPPLE_BUILD;
export const gameSource = path.join(root, "tests/builds/play_cooked.c");

/** Runs a program in a folder from `scratch`, and returns what it printed. */
export function run(files, [program, ...words], variables = {}) {
  const env = { ...process.env, ...variables };
  const result = spawnSync(program, words, { cwd: files.folder, env, encoding: "utf8" });
  assert.ifError(result.error);
  assert.equal(result.status, 0, `${program}: ${result.stdout}${result.stderr}`);
  return result.stdout;
}

/** Cooks a scene as scene.sup, and returns the line that a game must print for it. */
export function cookForGame(files, scene = path.join(root, "tests/cli/small_scene.json")) {
  files.ok("cook", scene, "-o", "scene.sup");
  return `${JSON.parse(files.ok("bake", scene, "--report", "-").stdout).hash}\n`;
}

/** Builds a C++ game with a program for each of `targets`, which the CMake `lines` bring in. */
export function buildGame(files, lines, targets, options = []) {
  files.write("game/game.cpp", fs.readFileSync(gameSource));
  const programs = targets.flatMap((name) => [
    `add_executable(${name}_game game.cpp)`,
    `target_link_libraries(${name}_game PRIVATE supple::${name})`,
  ]);
  const head = ["cmake_minimum_required(VERSION 3.21)", "project(game CXX)"];
  files.write("game/CMakeLists.txt", [...head, ...lines, ...programs, ""].join("\n"));
  run(files, ["cmake", "-G", "Ninja", "-S", "game", "-B", "game/build", ...options]);
  run(files, ["cmake", "--build", "game/build"]);
  return targets.map((name) => files.path(`game/build/${name}_game`));
}

/** Bakes an example and a preset with the command under `prefix`, and opens its editor. */
export async function useCommand(t, files, prefix) {
  files.command = path.join(prefix, "bin/supple");
  const example = path.join(prefix, "share/doc/supple/examples/cape.json");
  const brief = ["--duration", 0.1, "--preview-size", "64x48"];
  files.ok("bake", example, "-o", "cape.glb", "-o", "cape.webp", ...brief);
  assert.equal(files.bytes("cape.glb").toString("latin1", 0, 4), "glTF");
  assert.equal(files.bytes("cape.webp").toString("latin1", 8, 12), "WEBP");

  const { report } = files.bake({ supple: 1, duration: 0.1, emitters: [{ preset: "fire" }] });
  assert.ok(Object.values(report.objects)[0].alive > 10);

  const schema = fs.readFileSync(path.join(prefix, "share/supple/scene.schema.json"), "utf8");
  assert.deepEqual(JSON.parse(schema), JSON.parse(files.ok("schema").stdout));

  const server = await startServer(t, files, ["scene.json"]);
  for (const name of ["index.html", "main.js", "supple.wasm", "gallery/cape.json"]) {
    const installed = fs.readFileSync(path.join(prefix, "share/supple/editor", name));
    assert.ok((await server.send("GET", name)).bytes.equals(installed), name);
  }
  assert.match((await server.send("GET", "NOTICES.txt")).text, /three\.js authors/);
  const { size, problems } = await server.call("cook", "scene.json", {
    text: files.text("scene.json"),
  });
  assert.deepEqual(problems, []);
  assert.ok(size > 0);
}
