// The Mage runs, jumps and stops. Its cape is checked against its meshes, as three.js poses them.
import assert from "node:assert/strict";
import test from "node:test";
import { Vector3 } from "three";
import { asset, needsAssets, scratch } from "../support/supple.mjs";
import { deepestInside, loadFigure } from "./figure.mjs";

const model = asset("gltf/KayKit_Mage.glb");
const parts = ["Body", "Head", "ArmLeft", "ArmRight", "LegLeft", "LegRight"];
const held = ["Spellbook", "Spellbook_open", "2H_Staff", "1H_Wand"];

const mage = {
  name: "mage",
  model,
  clips: [
    { clip: "Running_A" },
    { clip: "Jump_Full_Short", start: 1.6, fade: 0.15, loop: false },
    { clip: "Running_A", fade: 0.2 },
    { clip: "Idle", start: 3.6, fade: 0.3 },
  ],
  position: {
    keys: [
      [-1, [0, 0, -3]],
      [3.7, [0, 0, 11.1]],
      [3.9, [0, 0, 11.4]],
    ],
  },
};

const cape = {
  node: "Mage_Cape",
  subdivide: 2,
  material: "leather",
  thickness: 0.06,
  pin: { box: { min: [-1, -0.06, -1], max: [1, 1, 1] } },
};

const depth = [
  [0.12, 0],
  [0.3, 0.12],
  [1, 1],
];
const skin = { max_distance: { to: 1.2, map: { depth } }, backstop: 0.08 };

/** The deepest that the cape gets in the Mage, and the highest that its hem flies, in metres. */
async function wear(folder, body, colliders) {
  const standing = { duration: 0, model, soft_bodies: [cape] };
  const heights = folder.bake(standing).frames[0].objects.Mage_Cape.map(([, y]) => y);
  const nodes = [mage, ...held.map((name) => ({ name, visible: false }))];
  const scene = { duration: 5, fps: 20, preroll: 1, nodes, colliders, soft_bodies: [body] };
  const { frames } = folder.bake(scene, "-o", "out.glb");
  const trianglesAt = await loadFigure(folder.bytes("out.glb"));
  const isLow = trianglesAt(scene.duration, "Mage_Cape").map(({ a }) => a.y < 0.8);
  let [deepest, highest] = [0, 0];
  for (const { time, objects } of frames) {
    const showing = objects.Mage_Cape.filter((_, v) => heights[v] < 1); // the rest is in the collar
    const middles = trianglesAt(time, "Mage_Cape")
      .filter((_, i) => isLow[i])
      .map((face) => face.getMidpoint(new Vector3()).toArray());
    const points = [...showing, ...middles];
    for (const part of parts)
      deepest = Math.max(deepest, deepestInside(trianglesAt(time, `Mage_${part}`), points));
    highest = Math.max(highest, Math.min(...showing.map(([, y]) => y)));
  }
  return { deepest, highest };
}

test("the cape flies, and stays out of the Mage", needsAssets, async (t) => {
  const colliders = [{ plane: {} }, { node: "mage", fit: { without: ["Mage_Hat"] } }];
  const { deepest, highest } = await wear(scratch(t), { ...cape, skin }, colliders);
  t.diagnostic(`${deepest} m deep, ${highest} m high`);
  assert.ok(deepest < 0.002, `it is ${deepest} m deep`);
  assert.ok(highest > 0.5, `its hem only reaches ${highest} m`);
});

test("with no colliders or limits, it goes in", needsAssets, async (t) => {
  assert.ok((await wear(scratch(t), cape, [])).deepest > 0.05);
});
