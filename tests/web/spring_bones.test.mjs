// The stand-in against @pixiv/three-vrm-springbone itself, on the same avatars and motion.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { MathUtils } from "three";
import { SpringBoneManager } from "../../web/package/dist/three/index.js";
import { loadSpringBones, measureBonesAfresh } from "../external/three_vrm.mjs";
import { newAvatar, oldAvatar } from "../support/avatars.mjs";
import { asset, needsAssets } from "../support/supple.mjs";
import "./package.mjs";

async function assertAgrees(t, file, change = () => {}) {
  const [theirs, ours] = [await loadSpringBones(file), await loadSpringBones(file)];
  measureBonesAfresh(theirs.manager);
  ours.manager = new SpringBoneManager(ours.manager);
  t.after(() => ours.manager.dispose());
  for (const { manager } of [theirs, ours]) {
    change(manager);
    manager.update(1 / 60); // standing still, since a change starts the motion again
  }

  const bones = [theirs, ours].map(({ manager }) => [...manager.joints].map(({ bone }) => bone));
  const rests = bones[0].map(({ quaternion }) => quaternion.clone());
  const degrees = (a, b) =>
    MathUtils.radToDeg(a.clone().normalize().angleTo(b.clone().normalize()));
  let [swing, error] = [0, 0];
  for (let frame = 1; frame <= 120; frame++) {
    for (const { scene, manager } of [theirs, ours]) {
      scene.position.x = 0.2 * Math.sin(frame / 10);
      scene.children[0].rotation.y = 0.6 * Math.sin(frame / 14);
      scene.updateMatrixWorld();
      manager.update(1 / 60);
    }
    for (const [i, { quaternion }] of bones[0].entries()) {
      swing = Math.max(swing, degrees(quaternion, rests[i]));
      error = Math.max(error, degrees(quaternion, bones[1][i].quaternion));
    }
  }
  t.diagnostic(JSON.stringify({ swing, error }));
  assert.ok(swing > 10, `its joints swing by only ${swing}°`);
  assert.ok(error < 0.1, `a joint is ${error}° from the library's`);
}

const bytesOf = (json) => Buffer.from(JSON.stringify(json));

test("VRM 1.0", (t) => assertAgrees(t, bytesOf(newAvatar())));
test("VRM 0.x", (t) => assertAgrees(t, bytesOf(oldAvatar())));

test("changed settings and deleted joints count", (t) =>
  assertAgrees(t, bytesOf(newAvatar()), (manager) => {
    for (const { settings } of manager.joints) settings.gravityPower += 0.7;
    manager.deleteJoint([...manager.joints].at(-1));
  }));

test("a real avatar", needsAssets, (t) =>
  assertAgrees(t, fs.readFileSync(asset("vrm/ChurroChurro.vrm"))),
);
