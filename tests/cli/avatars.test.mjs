// `{"vrm": true}` in a scene, and an avatar without a scene.
import assert from "node:assert/strict";
import { test } from "node:test";
import { readTrack } from "../external/glb_contents.mjs";
import { newAvatar, oldAvatar } from "../support/avatars.mjs";
import { assertNear, asset, needsAssets, scratch } from "../support/supple.mjs";
import { assertMessages, distance } from "./fixtures.mjs";

const dash = {
  keys: [
    [0, [0, 0, 0]],
    [0.5, [1, 0, 0]],
  ],
};

/** Where the hair's joints are from its root, in the last frame of a dash. */
function hairAfterDash(folder, chain, node = {}, top = {}) {
  const model = folder.write("a.gltf", newAvatar());
  const { frames } = folder.bake({
    supple: 1,
    duration: 0.2,
    nodes: [{ name: "anna", model, position: dash, ...node }],
    chains: [{ vrm: true, ...chain }],
    ...top,
  });
  const [root, ...rest] = frames.at(-1).objects[chain.name ?? "anna"];
  return rest.slice(0, 2).map((point) => point.map((x, axis) => x - root[axis]));
}

test("spring bones take a name, a weight and inertia", (t) => {
  const folder = scratch(t);
  const still = hairAfterDash(folder, { weight: 0 });
  const lag = (chain) => still[1][0] - hairAfterDash(folder, chain)[1][0];
  assert.ok(lag({ name: "hair" }) > 0.05);
  assertNear(lag({ weight: 0.5 }) / lag({}), 0.5, 0.15);
  const standing = hairAfterDash(folder, {}, { position: [0, 0, 0] });
  assertNear(hairAfterDash(folder, { inertia: { world: 0 } }), standing, 1e-4);
});

test("the scene's gravity, wind, colliders and rates leave them alone", (t) => {
  const folder = scratch(t);
  const top = {
    gravity: [9, 0, 0],
    wind: { velocity: [0, 0, 20] },
    colliders: [{ plane: { offset: 1.4 } }],
    fps: 25,
    step_rate: 120,
  };
  assertNear(hairAfterDash(folder, {}, {}, top), hairAfterDash(folder, {}), 1e-4);
});

test("a larger avatar moves as the smaller does", (t) => {
  const folder = scratch(t);
  const position = {
    keys: [
      [0, [0, 0, 0]],
      [0.5, [3, 0, 0]],
    ],
  };
  const tripled = hairAfterDash(folder, {}).map((point) => point.map((x) => 3 * x));
  assertNear(hairAfterDash(folder, {}, { scale: 3, position }), tripled, 1e-3);
});

test("`node` says which model's bones swing", (t) => {
  const folder = scratch(t);
  const nodes = [
    { name: "anna", model: folder.write("a.gltf", newAvatar()) },
    { name: "bo", model: folder.write("b.gltf", oldAvatar()), position: [5, 0, 0] },
    { name: "cy", model: folder.write("c.gltf", { ...oldAvatar(), extensions: {} }) },
  ];
  const chains = [
    { vrm: true, node: "bo" },
    { vrm: true, node: "anna" },
  ];
  const [{ objects }] = folder.bake({ supple: 1, duration: 0.05, nodes, chains }).frames;
  assertNear(distance(objects.anna[0], objects.bo[0]), 5, 1e-5);

  for (const [scene, expected] of [
    [{ nodes, chains: [{ vrm: true }] }, /several models .* "node", such as "anna" or "bo"/],
    [{ nodes, chains: [{ vrm: true, node: "cy" }] }, /node: "cy" has no spring bones/],
    [{ nodes, chains: [{ vrm: true, node: "bo/head" }] }, /has no "model"/],
    [{ nodes, chains: [{ ...chains[0], frequency: 2 }] }, /chains\[0\]\.frequency/],
    [{ nodes, chains: [{ ...chains[0], inertia: { wrld: 0 } }] }, /did you mean "world"/],
    [{ nodes, chains: [chains[0], { ...chains[0], name: "again" }] }, /chains\[1\]/],
    [{ chains: [{ vrm: true }] }, /no "model" of this scene has VRM spring bones/],
  ]) {
    const { status, stderr } = folder.run("check", folder.write("s.json", { supple: 1, ...scene }));
    assert.equal(status, 1);
    assertMessages(stderr, "error", [expected]);
  }
});

test("an avatar alone moves about and comes to rest, and its scene does the same", (t) => {
  const folder = scratch(t);
  const model = folder.write("art/a.vrm", newAvatar());
  const { frames, report } = folder.bake(model, "--fps", 10, "--save-scene", "s.json");
  const tips = frames.map(({ objects }) => objects.model[2]);
  assert.ok(Math.max(...tips.map((tip) => distance(tip, tips[0]))) > 0.2);
  assertNear(tips.at(-1), tips[0], 0.005);
  assert.equal(folder.bake("s.json").report.hash, report.hash);
});

test("a bone is turned about the avatar's axes, whatever its own and the avatar's front", (t) => {
  const folder = scratch(t);
  const headOf = (avatar) => {
    folder.ok("bake", folder.write("a.vrm", avatar), "--fps", 10, "-o", "a.glb");
    return readTrack(folder.bytes("a.glb"), "head", "rotation", 8);
  };
  const [x, y, z, w] = headOf(newAvatar());
  assert.ok(y > 0.1 && z < -0.02);
  assertNear(headOf(oldAvatar()), [-x, y, -z, w], 1e-3);
  const rolled = newAvatar();
  rolled.nodes[0].rotation = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
  assertNear(headOf(rolled), [y, -x, z, w], 1e-3);
});

test("an avatar without spring bones gets a warning", (t) => {
  const folder = scratch(t);
  const { stderr } = folder.ok("check", folder.write("a.vrm", { ...newAvatar(), extensions: {} }));
  assertMessages(stderr, "warning", [/a.vrm: it has no spring bones/]);
});

test("--material drops an avatar, and --clip plays a file on it", needsAssets, (t) => {
  const folder = scratch(t);
  const avatar = asset("vrm/ChurroChurro.vrm");
  folder.ok("bake", avatar, "--material", "jelly", "--save-scene", "s.json");
  assert.equal(folder.json("s.json").soft_bodies[0].material, "jelly");
  const flags = ["--clip", asset("vrm/test.vrma"), "--duration", 0.5];
  const { report } = folder.bake(avatar, ...flags, "--save-scene", "s.json");
  assert.match(folder.json("s.json").nodes[0].clips[0].file, /test\.vrma$/);
  assert.equal(folder.bake("s.json").report.hash, report.hash);
});

test("`clip` takes a .vrma, as `clips` does", needsAssets, (t) => {
  const folder = scratch(t);
  const [model, file] = [asset("vrm/ChurroChurro.vrm"), asset("vrm/idle_loop.vrma")];
  const hair = (node) =>
    folder.bake({ duration: 0.1, nodes: [{ name: "a", model, ...node }], chains: [{ vrm: true }] })
      .frames;
  assert.deepEqual(hair({ clip: file }), hair({ clips: [{ file }] }));
  assert.notDeepEqual(hair({ clip: file }), hair({}));
});

test("an animation in the wrong place, or springs left unplayed, get advice", (t) => {
  const folder = scratch(t);
  const [model, clip] = ["a.vrm", "b.vrma"].map((name) => folder.write(name, newAvatar()));
  const said = (...args) => folder.run("bake", ...args, "-o", "out.glb").stderr;
  assert.match(said(clip), /only an animation; .*--clip b.vrma/);
  assert.match(said(model, clip), /put --clip before/);
  assert.match(said(folder.write("s.json", { supple: 1, model })), /\{"vrm": true\}/);
});
