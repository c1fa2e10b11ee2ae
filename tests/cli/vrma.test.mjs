// VRM animations on avatars of both versions, against a pose worked out by hand.
import assert from "node:assert/strict";
import test from "node:test";
import { assertValid } from "../external/glb.mjs";
import { assertNear, asset, needsAssets, scratch } from "../support/supple.mjs";
import { armGltf, assertMessages, emptyGltf, everywhere, grid } from "./fixtures.mjs";

// A third of a turn about (1, 1, 1) takes X to Y, Y to Z and Z to X.
const TWIST = [0.5, 0.5, 0.5, 0.5];
const untwisted = ([x, y, z], times) => (times ? untwisted([y, z, x], times - 1) : [x, y, z]);

/**
 * One line of nodes below an armature of that `scale`, from each one's offset in the file's space.
 * Those named in `twisted` rest with a turn, and the same T-pose.
 */
function skeleton(offsets, { scale = 1, twisted = [] }) {
  const nodes = [{ name: "armature", scale: [scale, scale, scale] }];
  let twists = 0;
  for (const [name, offset] of Object.entries(offsets)) {
    const node = { name, translation: untwisted(offset, twists).map((x) => x / scale) };
    if (twisted.includes(name)) [node.rotation, twists] = [TWIST, twists + 1];
    nodes.at(-1).children = [nodes.length];
    nodes.push(node);
  }
  return nodes;
}

function humanBones(nodes, others) {
  const all = nodes.map(({ name }, node) => [name, { node }]).slice(1);
  return Object.fromEntries(all.filter(([name]) => !others.includes(name)));
}

/** It has shoulders, which the animation lacks, and no upper chest. */
function avatar({ isOld = false, ...rest } = {}) {
  const left = (x, y = 0) => [isOld ? -x : x, y, 0];
  const offsets = {
    hips: [0, 0.5, 0],
    spine: [0, 0.2, 0],
    leftShoulder: left(0.1, 0.1),
    leftUpperArm: left(0.05),
    leftLowerArm: left(0.2),
    leftHand: left(0.2),
    [isOld ? "leftThumbProximal" : "leftThumbMetacarpal"]: left(0.05),
    nail: left(0.1),
  };
  const nodes = skeleton(offsets, rest);
  const bones = humanBones(nodes, ["nail"]);
  const list = Object.entries(bones).map(([bone, { node }]) => ({ bone, node }));
  const extensions = isOld
    ? { VRM: { humanoid: { humanBones: [...list, { bone: "jaw", node: -1 }] } } }
    : { VRMC_vrm: { specVersion: "1.0", humanoid: { humanBones: bones } } };
  return { asset: { version: "2.0" }, nodes, extensions };
}

/**
 * In centimetres, twice as tall, and twisted from the hips on. In a second the hips move by
 * (0.4, -0.2, 1) m, the upper chest and a plain node above it each turn 45° about Y, the forearm
 * turns 90° about Z, and the thumb turns back.
 */
function animation() {
  const { gltf, accessor } = emptyGltf();
  const names = ["spine", "rib", "upperChest", "leftUpperArm", "leftLowerArm", "leftHand"];
  const offsets = Object.fromEntries(names.map((name) => [name, [0.1, 0.1, 0]]));
  const nodes = skeleton(
    { hips: [0, 1, 0], ...offsets, leftThumbMetacarpal: [0.1, 0, 0] },
    { scale: 0.01, twisted: ["hips"] },
  );
  const turn = (axis, degrees) => {
    const half = (degrees * Math.PI) / 360;
    return [
      [0, 0, 0, 1],
      [...untwisted(axis, 1).map((x) => x * Math.sin(half)), Math.cos(half)],
    ];
  };
  const tracks = Object.entries({
    hips: [nodes[1].translation, [40, 80, 100]],
    rib: turn([0, 1, 0], 45),
    upperChest: turn([0, 1, 0], 45),
    leftLowerArm: turn([0, 0, 1], 90),
    leftThumbMetacarpal: turn([0, 0, 1], -90),
  });
  const samplers = tracks.map(([, rows]) => ({
    input: accessor([[0], [1]]),
    output: accessor(rows),
  }));
  const channels = tracks.map(([name], sampler) => ({
    sampler,
    target: {
      node: nodes.findIndex((node) => node.name === name),
      path: name === "hips" ? "translation" : "rotation",
    },
  }));
  const humanoid = { humanBones: humanBones(nodes, ["rib"]) };
  const extensions = { VRMC_vrm_animation: { specVersion: "1.0", humanoid } };
  return { ...gltf, nodes, animations: [{ samplers, channels }], extensions };
}

/** Where each of the named nodes is in each frame. */
function follow(folder, model, clip, names, top) {
  const marks = names.map((parent, i) => ({ name: `mark${i}`, parent, mesh: grid }));
  const { frames } = folder.bake({
    nodes: [{ name: "avatar", model, clips: [clip] }, ...marks],
    soft_bodies: marks.map(({ name }) => ({ node: name, material: "none", pin: everywhere })),
    ...top,
  });
  return frames.map(({ objects }) => marks.map(({ name }) => objects[name][4]));
}

test("every kind of avatar takes the same pose", (t) => {
  const folder = scratch(t);
  const clip = { file: folder.write("wave.vrma", animation()), loop: false };
  const twisted = { scale: 0.1, twisted: ["hips", "leftShoulder", "leftLowerArm"] };
  const r = Math.SQRT1_2;
  const poses = [
    [0, 0.5, 0, 0.35, 0.8, 0, 0.55, 0.8, 0, 0.7, 0.8, 0],
    [
      [0.1, 0.45, 0.25],
      [0.25 + 0.2 * r, 0.75, 0.25 - 0.2 * r],
      [0.35 + 0.2 * r, 0.75 + 0.2 * r, 0.15 - 0.2 * r],
      [0.375 + 0.3 * r, 0.75 + 0.25 * r, 0.125 - 0.3 * r],
    ].flat(),
    [0.2, 0.4, 0.5, 0.35, 0.7, 0.3, 0.35, 0.9, 0.3, 0.35, 0.95, 0.2],
  ];
  for (const kind of [{}, twisted, { isOld: true }, { isOld: true, ...twisted }]) {
    const model = folder.write("avatar.vrm", avatar(kind));
    const places = follow(folder, model, clip, ["hips", "leftLowerArm", "leftHand", "nail"], {
      fps: 2,
    });
    const facing = (x, i) => (kind.isOld && i % 3 !== 1 ? -x : x);
    assertNear(places.flat(), poses.flat().map(facing), 1e-4);
  }
});

test("a .vrma that cannot play says why", (t) => {
  const folder = scratch(t);
  const changed = (name, change) => {
    const file = animation();
    change(file.extensions.VRMC_vrm_animation, file);
    return { file: folder.write(name, file) };
  };
  const forEver = Buffer.from(Float32Array.of(0, 1e8).buffer).toString("base64");
  const clips = [
    changed("far.vrma", ({ humanoid }) => Object.assign(humanoid.humanBones.spine, { node: 99 })),
    changed("empty.vrma", (extension) => Object.assign(extension, { humanoid: 3 })),
    changed("long.vrma", (_, { buffers }) =>
      Object.assign(buffers[0], { uri: `data:application/octet-stream;base64,${forEver}` }),
    ),
    changed("gaze.vrma", (extension) => Object.assign(extension, { lookAt: { node: 0 } })),
  ];
  const nodes = [
    { name: "avatar", model: folder.write("avatar.vrm", avatar()), clips },
    { name: "arm", model: folder.write("arm.gltf", armGltf()), clips: clips.slice(-1) },
  ];
  const { stderr } = folder.run("check", folder.write("s.json", { nodes }));
  assertMessages(stderr, "error", [
    /clips\[0\]\.file: far\.vrma: .*humanBones\.spine\.node must be/,
    /empty\.vrma: .*has no "hips"/,
    /long\.vrma: the clip lasts 1e\+08 s; the most/,
    /nodes\[1\].*gaze\.vrma: .*the model is not one/,
  ]);
  assertMessages(stderr, "warning", [/gaze\.vrma: only its bones are played/]);
});

test("real avatars stand at ease, with their hands by their hips", needsAssets, async (t) => {
  const folder = scratch(t);
  const clip = { file: asset("vrm/idle_loop.vrma") };
  const bones = { "Godette_vrm_v4.vrm": ["#1", "#27"], "ChurroChurro.vrm": ["#2", "#32"] };
  for (const [name, nodes] of Object.entries(bones)) {
    const [[hips, hand]] = follow(folder, asset(`vrm/${name}`), clip, nodes, { duration: 0 });
    assertNear(hand[1], hips[1], 0.15);
    assert.ok(hand[0] < hips[0] - 0.05 && hand[0] > hips[0] - 0.35, `${hand} and ${hips}`);
  }
  folder.ok("bake", "scene.json", "--duration", 0.1, "--clip", clip.file, "-o", "out.glb");
  await assertValid(folder.bytes("out.glb"), ["INVALID_EXTENSION_NAME_FORMAT"]); // "VRM"
});
