// Plays a VRM's spring bones in @pixiv/three-vrm-springbone, to compare a bake with.
import assert from "node:assert/strict";
import { VRMSpringBoneLoaderPlugin } from "@pixiv/three-vrm-springbone";
import { AnimationMixer, LoopOnce, MathUtils, Quaternion } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { parseGlb } from "./glb_contents.mjs";

globalThis.ProgressEvent ??= Event; // three's loader wants it, and Node.js has none

/** The nodes, clips and spring bones alone: images would need a browser. */
function load(json, binary, loader = new GLTFLoader()) {
  const nodes = json.nodes.map(({ mesh, skin, weights, ...node }) => node);
  const uri = `data:application/octet-stream;base64,${binary?.toString("base64")}`;
  const buffers = binary && [{ byteLength: binary.length, uri }];
  const bare = { ...json, nodes, buffers, skins: [], extensionsRequired: [] };
  return loader.parseAsync(JSON.stringify(bare), "");
}

/** The library ignores an extended collider without one. */
function addVersions({ extensions }) {
  for (const collider of extensions.VRMC_springBone?.colliders ?? []) {
    const extended = collider.extensions?.VRMC_springBone_extended_collider;
    if (extended) extended.specVersion = "1.0";
  }
}

/** The `scene` of a VRM file's bytes, and the library's `manager` for it. */
export async function loadSpringBones(source) {
  const json = source.readUInt32BE(0) === 0x676c5446 ? parseGlb(source).json : JSON.parse(source);
  addVersions(json);
  const loader = new GLTFLoader().register((parser) => new VRMSpringBoneLoaderPlugin(parser));
  const { scene, userData } = await load({ ...json, animations: [] }, undefined, loader);
  return { scene, manager: userData.vrmSpringBoneManager };
}

/** The library measures a bone to where its child was before the bones above it swung. */
export function measureBonesAfresh(manager) {
  for (const joint of manager.joints) {
    const update = joint.update.bind(joint);
    joint.update = (delta) => {
      joint.child?.updateWorldMatrix(false, false, true);
      update(delta);
    };
  }
}

const degreesBetween = (a, b) =>
  MathUtils.radToDeg(a.clone().normalize().angleTo(b.clone().normalize()));

/**
 * Gives the library the motion of `baked`, a GLB at 60 frames a second in which the `model` node
 * holds `source`, after `preroll` seconds of its first pose. Returns how many `joints` swing, the
 * most degrees that one turns from rest (`swing`), and the most by which the two disagree on one,
 * in the world or in its parent (`error`).
 */
export async function compareWithThree(source, baked, { preroll = 0, corrected = true } = {}) {
  const theirs = await loadSpringBones(source);
  const { manager } = theirs;
  if (corrected) measureBonesAfresh(manager);

  const glb = parseGlb(baked);
  const ours = await load(glb.json, glb.binary);
  const mixer = new AnimationMixer(ours.scene);
  const action = mixer.clipAction(ours.animations[0]).setLoop(LoopOnce);
  action.clampWhenFinished = true;
  action.play();

  const rests = new Map([...manager.joints].map(({ bone }) => [bone, bone.quaternion.clone()]));
  const twins = new Map();
  const pairUp = (node, twin) => {
    twins.set(node, twin);
    node.children
      .filter((child) => !child.shape) // the library hangs its colliders among the nodes
      .forEach((child, i) => {
        assert.equal(child.userData.name, twin.children[i].userData.name);
        pairUp(child, twin.children[i]);
      });
  };
  pairUp(theirs.scene, ours.scene.getObjectByName("model"));

  const pose = (frame) => {
    mixer.setTime(frame / 60);
    for (const [node, twin] of twins) {
      node.position.copy(twin.position);
      if (!rests.has(node)) node.quaternion.copy(twin.quaternion).normalize();
    }
    theirs.scene.updateMatrixWorld();
  };
  pose(0);
  manager.reset();
  for (let step = 0; step < preroll * 60; step++) manager.update(1 / 60);

  const result = { joints: rests.size, swing: 0, error: 0 };
  const inWorld = (node) => node.getWorldQuaternion(new Quaternion());
  for (let frame = 1; frame <= Math.round(ours.animations[0].duration * 60); frame++) {
    pose(frame);
    manager.update(1 / 60);
    for (const [bone, rest] of rests) {
      const twin = twins.get(bone);
      result.swing = Math.max(result.swing, degreesBetween(bone.quaternion, rest));
      result.error = Math.max(
        result.error,
        degreesBetween(bone.quaternion, twin.quaternion),
        degreesBetween(inWorld(bone), inWorld(twin)),
      );
    }
  }
  return result;
}
