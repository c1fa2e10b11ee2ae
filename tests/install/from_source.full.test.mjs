// The library built from its source, with a C compiler and CMake alone.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { root, scratch } from "../support/supple.mjs";
import { buildGame, cookForGame, gameSource, run } from "./installed.mjs";

/** The URL of a repository that holds the checkout as it now is. */
function publish(files) {
  for (const name of ["CMakeLists.txt", "cmake", "include", "src"])
    fs.cpSync(path.join(root, name), files.path(`origin/${name}`), { recursive: true });
  const git = (...words) =>
    run(files, ["git", "-C", "origin", "-c", "user.name=test", "-c", "user.email=", ...words]);
  git("init", "--initial-branch=main");
  git("add", ".");
  git("commit", "--no-gpg-sign", "--message=Supple");
  return `file://${files.path("origin")}`;
}

test("a game's FetchContent gives the bake's bits, whatever the game's flags", (t) => {
  const files = scratch(t);
  const lines = [
    "include(FetchContent)",
    `FetchContent_Declare(supple GIT_REPOSITORY ${publish(files)} GIT_TAG main)`,
    "FetchContent_MakeAvailable(supple)",
  ];
  const reckless = "-O2 -ffast-math -ffp-contract=fast -march=native";
  const flags = ["C", "CXX"].map((language) => `-DCMAKE_${language}_FLAGS=${reckless}`);
  const hash = cookForGame(files, path.join(root, "examples/everything.json"));
  for (const game of buildGame(files, lines, ["supple", "shared"], flags))
    assert.equal(run(files, [game, "scene.sup"]), hash);

  run(files, ["cmake", "--install", "game/build", "--prefix", files.path("shipped")]);
  assert.ok(!files.files().includes("shipped"), "the game's own install holds nothing of Supple's");
});

test("it builds and installs with no C++ compiler, pkg-config or optimisation", (t) => {
  const files = scratch(t);
  const lacking = { CXX: "false", PKG_CONFIG: "false" };
  const options = ["-G", "Ninja", "-DCMAKE_BUILD_TYPE=Debug", "-DBUILD_SHARED_LIBS=ON"];
  run(files, ["cmake", "-S", root, "-B", "build", ...options], lacking);
  run(files, ["cmake", "--build", "build"], lacking);
  run(files, ["cmake", "--install", "build", "--prefix", files.path("prefix")]);
  assert.deepEqual(
    fs.readdirSync(files.path("prefix/lib")).filter((name) => /\.(a|so)$/.test(name)),
    ["libsupple.a", "libsupple.so"],
  );
  run(files, ["cc", gameSource, "-Iprefix/include", "prefix/lib/libsupple.a", "-lm", "-o", "game"]);
  const hash = cookForGame(files);
  assert.equal(run(files, ["./game", "scene.sup"]), hash);
});
