// A node's `clips`. A fully pinned grid shows where the hand is.
import assert from "node:assert/strict";
import test from "node:test";
import { assertValid } from "../external/glb.mjs";
import { readTrack } from "../external/glb_contents.mjs";
import { assertNear, scratch } from "../support/supple.mjs";
import { armGltf, assertMessages, everywhere, grid } from "./fixtures.mjs";

function armFolder(t) {
  const folder = scratch(t);
  folder.write("arm.gltf", armGltf());
  return folder;
}

const armWith = (clips, name = "model") => ({ name, model: "arm.gltf", clips });

/** The hand's x and y in each frame, at 8 a second. */
function handPlaces(folder, clips, top = {}, ...flags) {
  const nodes = [armWith(clips), { name: "ring", parent: "hand", mesh: grid }];
  const bodies = [{ node: "ring", material: "none", pin: everywhere }];
  const { frames, stderr } = folder.bake({ fps: 8, nodes, soft_bodies: bodies, ...top }, ...flags);
  const along = (axis) => frames.map(({ objects }) => objects.ring[4][axis]);
  return { x: along(0), y: along(1), stderr };
}

test("clips follow each other, and the last one's end is the duration", (t) => {
  const clips = [{ clip: "lift" }, { clip: "reach" }, { clip: 0, speed: -2, loop: false }];
  for (const preroll of [0, 0.3]) {
    const { x, y } = handPlaces(armFolder(t), clips, { preroll });
    assertNear(x, [1, 1, 1, 1, 3, 3, 1, 1, 1], 1e-4);
    assertNear(y, [0, 0.25, 0.5, 0.75, 0, 0, 1, 0.5, 0], 1e-4);
  }
});

test("a fade brings in what the new clip moves, and puts back what only the old one did", (t) => {
  const folder = armFolder(t);
  const eased = [0, 5 / 32, 1 / 2, 27 / 32, 1];
  const clips = [
    { clip: "lift", loop: false },
    { clip: "reach", start: 0.5, fade: 0.5 },
  ];
  const { x, y } = handPlaces(folder, clips);
  assertNear(x, [1, 1, 1, 1, ...eased.map((share) => 1 + 2 * share)], 1e-4);
  assertNear(y, [0, 0.25, 0.5, 0.75, ...eased.map((share) => 1 - share)], 1e-4);
  const overlapped = handPlaces(folder, [{ clip: "lift" }, { clip: "reach", fade: 0.25 }]);
  assertNear(overlapped.x, [1, 1, 1, 2, 3], 1e-4);
});

test("a first clip waits in its first pose, fades in from rest, or is under way", (t) => {
  const folder = armFolder(t);
  const places = (clip) => handPlaces(folder, [clip], { duration: 0.375 });
  assertNear(
    places({ clip: "lift", start: 0.25, speed: -1, loop: false }).y,
    [1, 1, 1, 0.75],
    1e-4,
  );
  assertNear(places({ clip: "reach", start: 0.125, fade: 0.25 }).x, [1, 1, 2, 3], 1e-4);
  assertNear(places({ clip: "lift", start: -0.25 }).y, [0.5, 0.75, 0, 0.25], 1e-4);
});

test("a looping clip plays through the preroll", (t) => {
  const folder = armFolder(t);
  const swing = (top) =>
    folder.bake({
      nodes: [armWith([{ clip: "lift" }]), { name: "flag", parent: "hand", mesh: grid }],
      soft_bodies: [{ node: "flag", pin: { vertices: [0, 1, 2] } }],
      fps: 4,
      ...top,
    }).frames;
  const [whole, late] = [swing({ duration: 0.75 }), swing({ duration: 0.25, preroll: 0.5 })];
  assertNear(late[1].objects.flag, whole[3].objects.flag, 1e-4);
});

test("another file's clip plays on the nodes of the same names", (t) => {
  const folder = armFolder(t);
  const other = armGltf();
  other.nodes = [{ name: "hand" }, { name: "arm" }, { name: "tail" }];
  other.scenes = [{ nodes: [0, 1, 2] }];
  other.animations[1].channels.push({ sampler: 0, target: { node: 2, path: "translation" } });
  const file = folder.write("moves/other.gltf", other);
  assertNear(handPlaces(folder, [{ file }]).x, [0, 0, 0, 0, 0], 1e-5);
  assertNear(handPlaces(folder, [], {}, "--clip", file).y[2], 0.5, 1e-5);
  const { x, stderr } = handPlaces(folder, [{ file, clip: "reach" }]);
  assertNear(x, [4, 4, 4], 1e-5);
  assertMessages(stderr, "warning", [/clips\[0\]\.file: .*1 of the clip's 2 channels.*"tail"/]);
});

test("copies of a model play their own clips, and a .glb holds each with its skin", async (t) => {
  const folder = armFolder(t);
  const nodes = [
    { name: "late/arm", parent: "stand" },
    armWith([{ clip: "lift" }], "early"),
    armWith([{ clip: "reach" }, { file: "arm.gltf", start: 0.2, fade: 0.2 }], "late"),
    { name: "stand", parent: "late" },
  ];
  folder.ok("bake", folder.write("s.json", { fps: 10, nodes }), "-o", "out.glb");
  const bytes = folder.bytes("out.glb");
  const glb = await assertValid(bytes);
  assert.deepEqual(
    glb.skins.map(({ joints }) => joints.map((joint) => glb.nodes[joint].name).join()),
    ["early/arm,early/hand", "late/arm,late/hand"],
  );
  const places = ["early/arm", "early/hand", "late/arm", "late/hand"].map((name) =>
    readTrack(bytes, name, "translation", 3),
  );
  assertNear(places, [0, 0.6, 0, 1, 0, 0, 0, 0.1, 0, 2, 0, 0], 1e-5);
});

test("in a crowd each character's cloth moves as it does alone, mirrored or not", (t) => {
  const folder = armFolder(t);
  const lift = { clip: "lift", loop: false };
  const cast = {
    first: { clips: [lift, { clip: "reach", start: 0.25, fade: 0.5 }] },
    second: { clips: [{ ...lift, speed: 0.5 }], position: [0, 0, 5] },
  };
  const flags = (characters) => {
    const names = Object.keys(characters);
    const nodes = names.flatMap((name) => [
      { ...armWith([], name), ...characters[name] },
      { name: `${name} flag`, parent: `${name}/hand`, mesh: grid },
    ]);
    const bodies = names.map((name) => ({ node: `${name} flag`, pin: { vertices: [0, 1, 2] } }));
    return folder.bake({ duration: 0.5, fps: 2, nodes, soft_bodies: bodies }).frames[1].objects;
  };
  const alone = { ...flags({ first: cast.first }), ...flags({ second: cast.second }) };
  assert.deepEqual(flags(cast), alone);

  const keys = [1, -1].map((x, i) => [0.3 * i, [x, 1, 1]]);
  const scale = { keys, interpolation: "step" };
  const mirrored = flags({ ...cast, second: { ...cast.second, scale } });
  assert.deepEqual(mirrored["first flag"], alone["first flag"]);
  const unmirrored = mirrored["second flag"].map(([x, y, z]) => [-x, y, z]);
  assertNear(unmirrored, alone["second flag"], 0.005);
});

test("each mistake in a list of clips gets its error", (t) => {
  const folder = armFolder(t);
  const stranger = armGltf();
  stranger.nodes[0].name = "leg";
  const clips = [
    { clip: "lfit", start: 2 },
    { clip: "lift", start: 1, fade: -1, speed: "fast", lop: true },
    {},
    "lift",
    { clip: true },
    { file: "none.glb" },
    { file: folder.write("still.gltf", { ...armGltf(), animations: undefined }) },
    { file: folder.write("stranger.gltf", stranger) },
  ];
  const nodes = [
    armWith(clips),
    { ...armWith([], "both"), clip: 0 },
    armWith({}, "object"),
    armWith(Array(1001).fill({ clip: 0 }), "many"),
    { name: "plain", mesh: grid, clips: [{ clip: 0 }] },
  ];
  assertMessages(folder.run("check", folder.write("s.json", { nodes })).stderr, "error", [
    /clips\[0\]\.clip: .*did you mean "lift"/,
    /clips\[1\]\.start: .*1 follows 2/,
    /clips\[1\]\.fade: /,
    /clips\[1\]\.speed: /,
    /clips\[1\]\.lop: .*did you mean "loop"/,
    /clips\[2\]: needs a "clip"/,
    /clips\[3\]: must be an object/,
    /clips\[4\]\.clip: must be a clip's name or index/,
    /clips\[5\]\.file: .*none\.glb/,
    /clips\[6\]\.file: .*has no clips/,
    /clips\[7\]\.file: .*none of the nodes .* "leg"/,
    /nodes\[1\]\.clips: give either/,
    /nodes\[2\]\.clips: must be a list/,
    /nodes\[3\]\.clips: .*the most is 1000/,
    /nodes\[4\]\.clips: needs a "model"/,
  ]);
});
