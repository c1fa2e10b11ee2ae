import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { assertNear, asset, needsAssets, scratch } from "../support/supple.mjs";
import { skirtedWalk } from "./chains.mjs";
import { loadFigure } from "./figure.mjs";
import { assertValid } from "./glb.mjs";
import { parseGlb, readTrack } from "./glb_contents.mjs";

function rotate([x, y, z, w], v) {
  const cross = ([a, b, c]) => [y * c - z * b, z * a - x * c, x * b - y * a];
  return v.map((own, k) => own + 2 * (w * cross(v)[k] + cross(cross(v))[k]));
}

/** Where a player puts the named node of a file that has no scales. */
function placeOf(bytes, { nodes }, name, frame) {
  let place = [0, 0, 0];
  for (let n = nodes.findIndex((node) => node.name === name); n >= 0; ) {
    const [turn, move] = ["rotation", "translation"].map((path) =>
      readTrack(bytes, nodes[n].name, path, frame),
    );
    place = rotate(turn, place).map((x, axis) => x + move[axis]);
    n = nodes.findIndex(({ children }) => children?.includes(n));
  }
  return place;
}

const tracks = ({ nodes, animations }) =>
  animations[0].channels.map(({ target }) => `${nodes[target.node].name} ${target.path}`);

test("chains are rotation tracks beside the clip's, on the source's skin", async (t) => {
  const folder = scratch(t);
  const { frames } = folder.bake(skirtedWalk, "-o", "out.glb");
  const bytes = folder.bytes("out.glb");
  const glb = await assertValid(bytes);
  const source = parseGlb(fs.readFileSync(skirtedWalk.model)).json;

  const swinging = source.nodes.filter(
    ({ name, children }) => /^(Skirt|Pony)/.test(name) && children,
  );
  assert.equal(glb.animations.length, 1);
  assert.deepEqual(
    tracks(glb).sort(),
    [...tracks(source), ...swinging.map(({ name }) => `${name} rotation`)].sort(),
  );
  const jointNames = ({ skins, nodes }) => skins[0].joints.map((joint) => nodes[joint].name);
  assert.deepEqual(jointNames(glb), jointNames(source));
  assert.deepEqual(
    glb.materials.map(({ name }) => name),
    source.materials.map(({ name }) => name),
  );
  for (const frame of [3, 10]) {
    const { skirt, Ponytail } = frames[frame].objects;
    assertNear(placeOf(bytes, glb, "Skirt_0_4", frame), skirt[4], 1e-5);
    assertNear(placeOf(bytes, glb, "Ponytail_5", frame), Ponytail[5], 1e-5);
  }
});

test("--object writes a chain's character, and what carries it, alone", async (t) => {
  const folder = scratch(t);
  const box = { box: { segments: 1 } };
  const nodes = [
    { name: "cart", mesh: box },
    { name: "model", parent: "cart" },
    { name: "jelly", mesh: box },
  ];
  const scene = { ...skirtedWalk, duration: 0.1, nodes, soft_bodies: [{ node: "jelly" }] };
  folder.ok("bake", folder.write("s.json", scene), "--object", "skirt", "-o", "out.glb");
  const glb = await assertValid(folder.bytes("out.glb"));
  assert.deepEqual(
    glb.meshes.map(({ name }) => name),
    ["Body"],
  );
  assert.equal(glb.nodes[glb.scenes[0].nodes[0]].name, "cart");
});

test("the Fox's tail swings on its clip, and the rest of it does not", needsAssets, async (t) => {
  const folder = scratch(t);
  const clips = [{ clip: "Run" }, { clip: "Survey", start: 0.8, fade: 0.2 }];
  const bake = async (weight) => {
    const { frames } = folder.bake(
      {
        duration: 3,
        fps: 10,
        nodes: [{ name: "hero", model: asset("gltf/Fox.glb"), scale: 0.01, clips }],
        chains: [{ name: "tail", roots: ["b_Tail*"], preset: "tail", tail: 20, weight }],
      },
      "-o",
      "out.glb",
    );
    await assertValid(folder.bytes("out.glb"));
    const trianglesAt = await loadFigure(folder.bytes("out.glb"));
    return frames.map(({ time }) => trianglesAt(time, "fox").map(({ a }) => a));
  };
  const [animated, swung] = [await bake(0), await bake(1)];
  const farthest = (frame, isCounted) =>
    Math.max(
      ...swung[frame].map((point, v) => (isCounted(v) ? point.distanceTo(animated[frame][v]) : 0)),
    );
  const standing = animated.at(-1);
  const offsets = swung.map((_, frame) => farthest(frame, (v) => standing[v].z < -0.4));
  assert.ok(Math.max(...offsets) > 0.1 && Math.max(...offsets) < 0.5, `${offsets}`);
  assert.ok(offsets.at(-1) < 0.05, "it settles near the pose");
  for (const frame of swung.keys()) assert.ok(farthest(frame, (v) => standing[v].z > -0.2) < 1e-6);
});
