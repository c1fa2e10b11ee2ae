// The .deb and the tarball of CPack, each unpacked outside the checkout.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { root, scratch } from "../support/supple.mjs";
import { build, buildGame, cookForGame, run, useCommand } from "./installed.mjs";

function pack(files, generator, ending) {
  run(files, ["cpack", "--config", `${build}/CPackConfig.cmake`, "-G", generator, "-B", "."]);
  return files.files().find((name) => name.endsWith(ending));
}

async function useEverything(t, files, prefix) {
  const leaks = run(files, ["sh", "-c", 'grep -rlF "$0" "$1" || true', root, prefix]);
  assert.equal(leaks, "", "no file names the checkout");
  await useCommand(t, files, prefix);
  const hash = cookForGame(files, `${prefix}/share/doc/supple/examples/everything.json`);
  const lines = ["find_package(supple REQUIRED)"];
  for (const game of buildGame(files, lines, ["static", "shared"], [`-Dsupple_ROOT=${prefix}`]))
    assert.equal(run(files, [game, "scene.sup"]), hash);
}

test("the tarball works where it is unpacked", async (t) => {
  const files = scratch(t);
  const tarball = pack(files, "TGZ", ".tar.gz");
  run(files, ["tar", "xf", tarball]);
  await useEverything(t, files, files.path(tarball.replace(".tar.gz", "")));
});

const skip = !fs.existsSync("/usr/bin/dpkg") && "this system has no dpkg";

test("the .deb names its libraries, installs, works, and leaves nothing", { skip }, async (t) => {
  const files = scratch(t);
  const deb = pack(files, "DEB", ".deb");
  assert.match(run(files, ["dpkg-deb", "--field", deb, "Depends"]), /libassimp.*libjansson/);
  run(files, ["apt-get", "install", "--simulate", `./${deb}`]);

  files.write("system/var/lib/dpkg/status", "");
  const forced = "--force-depends,not-root,script-chrootless";
  const dpkg = (...words) =>
    run(files, ["dpkg", `--root=${files.path("system")}`, "--log=/dev/null", forced, ...words], {
      PATH: `${files.path("stand-ins")}:${process.env.PATH}:/usr/sbin:/sbin`,
    });
  // The real one would rewrite this machine's cache.
  fs.chmodSync(files.path(files.write("stand-ins/ldconfig", "#!/bin/sh\n")), 0o755);
  dpkg("--path-include=*", "--install", deb);
  assert.ok(fs.existsSync(files.path("system/usr/share/man/man1/supple.1")));
  await t.test("its files", (t) => useEverything(t, files, files.path("system/usr")));
  dpkg("--purge", "supple");
  assert.ok(!fs.existsSync(files.path("system/usr")));
});
