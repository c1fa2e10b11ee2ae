// The package as a user gets it: packed, and installed in an empty folder.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { root, scratch } from "../support/supple.mjs";

test("it runs the examples of its README, which are well typed", (t) => {
  const folder = scratch(t);
  const run = (file, ...args) =>
    execFileSync(file, args, { cwd: folder.path(""), encoding: "utf8" });
  const offline = ["--offline", "--no-update-notifier", "--cache", folder.path("cache")];
  const packed = run("npm", "pack", path.join(root, "web/package"), "--silent", ...offline).trim();
  folder.write("package.json", { type: "module" });
  run("npm", "install", `./${packed}`, "--no-audit", "--no-fund", ...offline);
  assert.deepEqual(fs.readdirSync(folder.path("node_modules")), [".package-lock.json", "supple"]);

  const readme = folder.text("node_modules/supple/README.md");
  const [alone, withThree] = [...readme.matchAll(/```js\n(.*?)```/gs)].map(([, code], i) =>
    folder.write(`example_${i}.js`, code),
  );
  const [, reach] = run(process.execPath, alone).match(/hem (\S+) m out/);
  assert.ok(reach > 0.3 && reach <= 1, `the hem is ${reach} m out`);

  for (const name of ["three", "@types"])
    fs.symlinkSync(path.join(root, "node_modules", name), folder.path(`node_modules/${name}`));
  run(process.execPath, withThree);

  const mistake = `import { World } from "supple";
    // @ts-expect-error
    new World().createSoftBody({ bend: { stifness: 1 } });`;
  const compilerOptions = { module: "nodenext", strict: true, checkJs: true, noEmit: true };
  folder.write("tsconfig.json", {
    compilerOptions,
    files: [withThree, folder.write("a.ts", mistake)],
  });
  run(path.join(root, "node_modules/.bin/tsc"));
});
