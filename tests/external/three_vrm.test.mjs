// An avatar's showcase against @pixiv/three-vrm-springbone, run at 60 Hz on the same motion.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { newAvatar, oldAvatar } from "../support/avatars.mjs";
import { asset, needsAssets, scratch } from "../support/supple.mjs";
import { compareWithThree } from "./three_vrm.mjs";

async function assertAgrees(t, folder, model, ...flags) {
  folder.ok("bake", model, ...flags, "-o", "out.glb", "--save-scene", "scene.json");
  const { preroll } = folder.json("scene.json");
  const compare = (corrected) =>
    compareWithThree(fs.readFileSync(model), folder.bytes("out.glb"), { preroll, corrected });
  const result = await compare(true);
  t.diagnostic(JSON.stringify({ ...result, uncorrected: (await compare(false)).error }));
  assert.ok(result.swing > 10, `its joints swing by only ${result.swing}°`);
  assert.ok(result.error < 1, `a joint is ${result.error}° from the library's`);
}

for (const [version, avatar] of Object.entries({ "1.0": newAvatar(), "0.x": oldAvatar() })) {
  test(`centres, branches and colliders of VRM ${version}`, (t) => {
    const folder = scratch(t);
    return assertAgrees(t, folder, folder.path(folder.write("avatar.gltf", avatar)));
  });
}

test("real files", needsAssets, async (t) => {
  const files = ["vrm", "vrm/three-vrm"]
    .flatMap((folder) => fs.readdirSync(asset(folder)).map((name) => `${folder}/${name}`))
    .filter((name) => /\.(vrm|gltf)$/.test(name));
  assert.ok(files.length >= 8);
  for (const name of files) await t.test(name, (t) => assertAgrees(t, scratch(t), asset(name)));
});

test("a real avatar that plays a .vrma", needsAssets, (t) =>
  assertAgrees(t, scratch(t), asset("vrm/ChurroChurro.vrm"), "--clip", asset("vrm/idle_loop.vrma")),
);
