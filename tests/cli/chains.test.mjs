import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { assertNear, asset, needsAssets, root, scratch } from "../support/supple.mjs";
import { chainScene, fromRoot, shake, strand, swingOf, traveller } from "./chain_fixtures.mjs";
import { assertMessages, distance, grid } from "./fixtures.mjs";

const still = { position: [0, 1, 0] };
const level = { step: [0.1, 0, 0] };
const limp = { frequency: 0, drag: 8, gravity_scale: 1, angle_limit: 180 };
const lastOf = ({ frames }, name = "rope") => frames.at(-1).objects[name];

test("a chain alone bakes: it swings, and its bones keep their length", (t) => {
  const { frames, report, stderr } = scratch(t).bake(chainScene({ duration: 0.3 }));
  assert.doesNotMatch(stderr, /warning|only keys/);
  assert.ok(swingOf(fromRoot(frames)) > 0.02);
  for (const { objects } of frames)
    for (const k of [1, 2, 3])
      assertNear(distance(objects.rope[k - 1], objects.rope[k]), 0.1, 1e-5);
  const { joints, bones, links, pin_center: center } = report.objects.rope;
  assert.deepEqual([joints, bones, links], [4, 3, 0]);
  assertNear(center, [0.3, 1, 0], 1e-5);
});

test("joints are listed depth first, from the roots in their order", (t) => {
  const nodes = [
    ...strand("b", { start: [1, 0, 0], bones: 1 }),
    { name: "twig", parent: "rope_1", position: [0, 0, 0.05] },
  ];
  const { frames } = scratch(t).bake(
    chainScene({ nodes, chain: { name: "all", roots: ["b", "rope*"] }, duration: 0 }),
  );
  const b = [1, 0.9].map((y) => [1, y, 0]);
  const rope = [1, 0.9, 0.8, 0.7].map((y) => [0, y, 0]);
  assertNear(frames[0].objects.all, [...b, ...rope, [0, 0.9, 0.05]], 1e-6);
});

test("a limp chain comes to hang, and `weight` fades it in by keys", (t) => {
  const weight = { keys: [1, 2].map((time) => [time, time - 1]) };
  const scene = chainScene({ hand: still, rope: level, chain: { ...limp, weight }, duration: 4 });
  const shapes = fromRoot(scratch(t).bake(scene).frames);
  assertNear(shapes[9][3], [0.3, 0, 0], 1e-5);
  assertNear(shapes[40][3], [0, -0.3, 0], 3e-3);
});

test("maps give each bone its own value", (t) => {
  const folder = scratch(t);
  for (const map of [
    { depth: [0, 0.6, 0.7].map((depth, k) => [depth, Number(k === 2)]) },
    { vertices: [2] },
    { values: [0, 0, 1, 1] },
    { box: { min: [0.25, -1, -1], max: [1, 1, 1] } },
  ]) {
    const chain = { ...limp, angle_limit: { from: 0, to: 30, map } };
    const joints = lastOf(folder.bake(chainScene({ hand: still, rope: level, chain })));
    assertNear(joints[2], [0.2, 1, 0], 1e-3);
    assertNear(joints[3], [0.2 + 0.1 * Math.cos(Math.PI / 6), 0.95, 0], 2e-3);
  }
});

test("`tail` gives the last joint a bone", (t) => {
  const folder = scratch(t);
  const bake = (tail) =>
    folder.bake(chainScene({ hand: still, rope: { ...level, bones: 1 }, chain: { tail } }));
  assert.deepEqual(
    [0, 0.1].map((tail) => bake(tail).report.objects.rope.bones),
    [1, 2],
  );
});

test("a preset sets what the item leaves out", (t) => {
  const folder = scratch(t);
  const hash = (chain) => folder.bake(chainScene({ chain, duration: 0.2 })).report.hash;
  const hashes = ["hair", "tail", "skirt", "accessory"].map((preset) => hash({ preset }));
  assert.equal(new Set(hashes).size, 4);
  assert.equal(hash({}), hashes[0]);
  assert.notEqual(hash({ preset: "tail", frequency: 7 }), hashes[1]);
});

test("it rests on the colliders that its list and its layers allow", (t) => {
  const folder = scratch(t);
  const colliders = [{ name: "table", plane: { offset: 0.95 }, layer: 3 }];
  const tipHeight = (keys) => {
    const chain = { ...limp, radius: 0.02, ...keys };
    return lastOf(folder.bake(chainScene({ hand: still, rope: level, chain, colliders })))[3][1];
  };
  for (const keys of [{}, { colliders: ["table"] }, { collides_with: [3] }])
    assertNear(tipHeight(keys), 0.97, 2e-3);
  for (const keys of [{ colliders: [] }, { collides_with: [0] }]) assert.ok(tipHeight(keys) < 0.8);
});

test("`inertia`: a share of 0, an anchor and a teleport hide motion", (t) => {
  const folder = scratch(t);
  const bake = (keys) => fromRoot(folder.bake(chainScene(keys)).frames);
  const plain = bake({ chain: { inertia: { world: 1 } } });
  const tolerance = 0.01 * swingOf(plain);
  assert.ok(swingOf(bake({ chain: { inertia: { world: 0 } } })) < tolerance);

  const ride = (position) => ({ hand: { parent: "train" }, nodes: [{ name: "train", position }] });
  const dash = { keys: [0, 9, 2].map((z, k) => [k / 2, [0, 0, z]]) };
  assertNear(bake({ ...ride(dash), chain: { inertia: { anchor: "train" } } }), plain, tolerance);
  const jump = { keys: [0, 50].map((z, k) => [0.75 * k, [0, 0, z]]), interpolation: "step" };
  assertNear(bake({ ...ride(jump), chain: { inertia: { teleport: "keep" } } }), plain, tolerance);
});

test("a root that moves by its own keys is the character", (t) => {
  const folder = scratch(t);
  for (const world of [0, 0.3]) {
    const scene = chainScene({ chain: { inertia: { world } } });
    const held = fromRoot(folder.bake(scene).frames);
    scene.nodes = [{ name: "rope", position: shake }, ...scene.nodes.slice(2)];
    assertNear(fromRoot(folder.bake(scene).frames), held, 1e-3);
  }
});

test("links join a pattern's matches by place, and a list of names in its order", (t) => {
  const folder = scratch(t);
  const startsOf = (places, chain) => {
    const nodes = places.flatMap((start, i) => strand(`s${i}`, { start, bones: 1 }));
    const scene = chainScene({ hand: { position: [0, 0, 0] }, nodes, chain, duration: 0 });
    const { frames, report } = folder.bake(scene);
    const [[name, joints]] = Object.entries(frames[0].objects);
    const order = joints
      .filter((_, j) => j % 2 === 0)
      .map((joint) => places.findIndex((place) => distance(place, joint) < 1e-5));
    return { order, links: report.objects[name].links };
  };
  const stepsOf = (order, turns) =>
    order.slice(1).map((index, i) => Math.abs(turns[index] - turns[order[i]]));
  const onRing = (k) => [Math.sin((k * Math.PI) / 4), 0, 0.4 * Math.cos((k * Math.PI) / 4)];

  const turns = [0, 4, 1, 7, 2, 6, 3, 5]; // as front, back, left and right are often named
  const loop = startsOf(turns.map(onRing), { roots: ["s*"], links: "loop" });
  assert.ok(stepsOf(loop.order, turns).every((step) => step === 1 || step === 7));
  for (const onArc of [onRing, (k) => [k, 0, 0]]) {
    const gapped = [3, 1, 5, 0, 2, 4];
    const open = startsOf(gapped.map(onArc), { roots: ["s?"], links: "open" });
    assert.deepEqual(stepsOf(open.order, gapped), [1, 1, 1, 1, 1]);
    assert.equal(open.links / 5, loop.links / 8);
  }
  const named = startsOf(turns.map(onRing), { roots: ["s0", "s1", "s2", "s3"], links: "open" });
  assert.deepEqual(named.order, [0, 1, 2, 3]);
});

test("twins of one model swing alike, each with several chains", (t) => {
  const twins = ["a", "b"];
  const { frames } = scratch(t).bake({
    supple: 1,
    duration: 0.3,
    fps: 10,
    nodes: twins.map((name, x) => ({ name, model: traveller, clip: "Walk", position: [x, 0, 0] })),
    chains: twins.flatMap((node) => [
      { name: `${node} skirt`, node, roots: ["Skirt_*"], preset: "skirt", links: "loop" },
      { roots: [`${node}/Ponytail`] },
    ]),
  });
  assert.deepEqual(Object.keys(frames[0].objects), [
    "a skirt",
    "a/Ponytail",
    "b skirt",
    "b/Ponytail",
  ]);
  assert.equal(frames[0].objects["a skirt"].length, 12 * 5);
  for (const part of [" skirt", "/Ponytail"])
    assertNear(fromRoot(frames, `a${part}`), fromRoot(frames, `b${part}`), 1e-5);
});

test("a body hangs from a joint that swings", (t) => {
  const { frames } = scratch(t).bake(
    chainScene({
      nodes: [{ name: "flag", parent: "rope_3", mesh: grid, scale: 0.1 }],
      soft_bodies: [{ node: "flag", pin: { vertices: [4] } }],
    }),
  );
  for (const { objects } of frames) assertNear(objects.flag[4], objects.rope[3], 1e-5);
});

test("neither the frame rate nor the threads change the motion", (t) => {
  const folder = scratch(t);
  const slow = folder.bake(chainScene(), "--threads", 1);
  const fast = folder.bake(chainScene(), "--fps", 140, "--threads", 3);
  assert.equal(slow.report.hash, fast.report.hash);
  assertNear(lastOf(slow), lastOf(fast), 1e-6);
});

test("`preroll` runs a chain before frame 0", (t) => {
  const folder = scratch(t);
  const fall = (top) => folder.bake(chainScene({ hand: still, rope: level, ...top })).frames;
  const whole = fall({ duration: 0.5 });
  assert.ok(swingOf(fromRoot(whole)) > 0.02);
  assertNear(fromRoot(fall({ preroll: 0.2, duration: 0.3 })), fromRoot(whole.slice(2)), 1e-6);
});

test("`loop` closes a swing without a jolt, and bones keep their length", (t) => {
  const folder = scratch(t);
  const hand = { position: { ...shake, loop: true } };
  const chain = { frequency: 0.7, damping_ratio: 0.02, drag: 0.2 };
  const bake = (top) => folder.bake(chainScene({ hand, chain, duration: 1.2, fps: 60, ...top }));
  const open = fromRoot(bake({ preroll: 1 }).frames);
  assert.ok(distance(open[0][3], open.at(-1)[3]) > 0.02);

  const { frames, stderr } = bake({ loop: true });
  assertMessages(stderr, "warning", []);
  const closed = fromRoot(frames);
  assert.deepEqual(closed.at(-1), closed[0]);
  for (const joints of closed)
    for (const k of [1, 2, 3]) assertNear(distance(joints[k - 1], joints[k]), 0.1, 1e-5);
  const topSpeed = (shapes) =>
    Math.max(...shapes.slice(1).map((joints, k) => distance(joints[3], shapes[k][3])));
  assert.ok(topSpeed(closed) < 1.2 * topSpeed(open));
});

test("the example's skirt and hair swing as on the ground, with no train and no jumps", (t) => {
  const folder = scratch(t);
  const text = fs.readFileSync(path.join(root, "examples", "train.json"), "utf8");
  const bake = (change) => {
    const scene = JSON.parse(text.replaceAll(/^ *\/\/.*$/gm, ""));
    const nodes = Object.fromEntries(scene.nodes.map((node) => [node.name, node]));
    nodes.traveller.model = traveller;
    change(nodes, scene.chains);
    const { frames } = folder.bake({ ...scene, duration: 2.5, fps: 10 });
    return ["skirt", "hair"].map((name) => fromRoot(frames, name));
  };
  const walking = bake(({ train, traveller: { position } }) => {
    delete train.position;
    position.keys = [-2, 3].map((time) => [time, [0, 0.6, 1.25 * (time - 1)]]);
  });
  for (const [i, riding] of bake(() => {}).entries())
    assertNear(riding, walking[i], 0.03 * swingOf(walking[i]));
  for (const key of ["anchor", "teleport"]) {
    const [skirt] = bake((_, [{ inertia }]) => delete inertia[key]);
    assert.ok(swingOf(skirt) > 2 * swingOf(walking[0]), key);
  }
});

test("a bake warns of a chain with too many colliders near it", (t) => {
  const colliders = Array(70).fill({ sphere: { center: [0, 0.7, 0], radius: 0.02 } });
  const { stderr, report } = scratch(t).bake(chainScene({ hand: still, colliders, duration: 0.1 }));
  assertMessages(stderr, "warning", [/chains\[0\]: more colliders came near/]);
  assert.ok(report.objects.rope.dropped_colliders > 0);
});

test("a chain passes through the skin that it moves, and still meets other colliders", (t) => {
  const folder = scratch(t);
  const floor = { name: "floor", plane: { offset: 0.5 } };
  const skin = { node: "model", mesh: {} };
  const bake = (colliders, keys) => {
    const chains = [{ name: "skirt", roots: ["Skirt_*"], ...keys }];
    return folder.bake({ model: traveller, duration: 0.2, fps: 5, colliders, chains });
  };
  const both = bake([skin, floor]);
  assertMessages(both.stderr, "warning", [/chains\[0\]: it moves the mesh of "Body"/]);
  assert.deepEqual(both.frames, bake([floor]).frames);
  assert.notDeepEqual(both.frames, bake([]).frames);
  assertMessages(bake([skin, floor], { colliders: ["floor"] }).stderr, "warning", []);
});

test("--object takes a chain, for a CSV and a point cache", (t) => {
  const folder = scratch(t);
  const scene = chainScene({ nodes: strand("b", { start: [1, 0, 0], bones: 1 }) });
  scene.chains.push({ roots: ["b"] });
  const { frames } = folder.bake(scene, "--object", "b", "-o", "b.pc2");
  assert.deepEqual(Object.keys(frames[0].objects), ["b"]);
  const cached = new Float32Array(Uint8Array.from(folder.bytes("b.pc2").subarray(32)).buffer);
  assertNear(
    [...cached],
    frames.flatMap(({ objects }) => objects.b),
    1e-7,
  );
  assert.match(
    folder.run("bake", "scene.json", "-o", "b.pc2").stderr,
    /--object with "rope" or "b"/,
  );
  const { stderr } = folder.run("bake", "scene.json", "--object", "rop", "-o", "b.csv");
  assert.match(stderr, /no simulated object called "rop"; did you mean "rope"/);
});

test("mistakes are all named, with their places", (t) => {
  const folder = scratch(t);
  const chains = [
    { roots: ["Ponytial"] },
    { roots: ["Skrit_*"], frequncy: 2 },
    { preset: "hare" },
    { roots: [], links: "ring" },
    { roots: "rope", tail: -1 },
    { roots: ["rope", "Ponytail"] },
    { roots: ["Skirt_0"], name: "cloth" },
    { roots: ["Skirt_0_2"] },
    { roots: ["Skirt_1"], name: "twice" },
    { roots: ["Skirt_2"], name: "twice", colliders: ["leg"] },
    { roots: ["Skirt_3"], radius: { to: 1, map: { color: "r" } } },
    { roots: ["Skirt_4"], radius: { to: 1, map: { values: [1] } } },
    { roots: ["Skirt_5"], weight: 2, inertia: { anchor: "hnad" } },
    { roots: ["Skirt_6_4"] },
    7,
    { roots: ["Skirt_7"], frequency: { depth: [[0, 1]] } },
    { roots: ["Skirt_8"], inertia: { anchor: "Skirt_8_1" } },
  ];
  const nodes = [{ name: "cloth", mesh: grid }];
  const scene = chainScene({ model: traveller, nodes, soft_bodies: [{ node: "cloth" }], chains });
  const { status, stderr } = folder.run("check", folder.write("s.json", scene));
  assert.equal(status, 1);
  assertMessages(stderr, "error", [
    /^s.json:\d+: chains\[0\]\.roots\[0\]: .*did you mean "Ponytail"/,
    /\[1\]\.roots\[0\]: .*"Skrit_\*"; did you mean .*Skirt_/,
    /\[1\]\.frequncy: .*did you mean "frequency"/,
    /\[2\]: .*"roots"/,
    /\[2\]\.preset: .*"hair"/,
    /\[3\]\.roots: must name at least one node/,
    /\[3\]\.links: .*"loop"/,
    /\[4\]\.roots: must be a list/,
    /\[4\]\.tail: /,
    /\[5\]\.roots: "rope" and "Ponytail" are not of one model/,
    /\[6\]\.name: a soft body already has the name "cloth"/,
    /\[7\]: "Skirt_0_2" already swings in the chain at line \d+/,
    /\[9\]\.name: the chain at line \d+ already has the name "twice"/,
    /\[9\]\.colliders\[0\]: there is no collider called "leg"/,
    /\[10\]\.radius\.map\.color: needs a mesh/,
    /\[11\]\.radius\.map\.values: must be a list of 5 numbers/,
    /\[12\]\.weight: /,
    /\[12\]\.inertia\.anchor: .*did you mean .*"hand"/,
    /\[13\]: .*tail/,
    /\[14\]: must be an object/,
    /\[15\]\.frequency: a map goes in \{"from"/,
    /\[16\]\.inertia\.anchor: "Skirt_8_1" swings in this chain/,
  ]);
});

test("metres written for a model in centimetres get a warning", (t) => {
  const folder = scratch(t);
  const nodes = [{ name: "hero", model: traveller, scale: 0.01 }];
  const chains = [{ roots: ["Ponytail"], radius: 0.05, tail: 20 }];
  const { stderr } = folder.run("check", folder.write("s.json", { supple: 1, nodes, chains }));
  assertMessages(stderr, "warning", [/radius: is only 0.5 mm, .*"hero".*; write 5 for 0.05 m/]);
});

test("a part of a bone's name finds the bone", needsAssets, (t) => {
  const folder = scratch(t);
  const scene = { supple: 1, model: asset("gltf/Fox.glb"), chains: [{ roots: ["Tail01"] }] };
  const { stderr } = folder.run("check", folder.write("s.json", scene));
  assertMessages(stderr, "error", [/did you mean "b_Tail01_012"\?/]);
});
