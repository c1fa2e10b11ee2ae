// The crowd in @pixiv/three-vrm-springbone.
import {
  VRMSpringBoneCollider,
  VRMSpringBoneColliderShapeCapsule,
  VRMSpringBoneColliderShapeSphere,
  VRMSpringBoneJoint,
  VRMSpringBoneManager,
} from "@pixiv/three-vrm-springbone";
import { Object3D, Vector3 } from "three";
import { answer, job, time } from "./exchange.mjs";

function placed(node, { position, rotation = [0, 0, 0, 1] }) {
  node.position.fromArray(position);
  node.quaternion.fromArray(rotation);
  node.updateMatrix();
  return node;
}

function makeCollider(bones, { joint, offset, tail, radius }) {
  const start = { radius, offset: new Vector3(...offset) };
  const collider = new VRMSpringBoneCollider(
    tail
      ? new VRMSpringBoneColliderShapeCapsule({ ...start, tail: new Vector3(...tail) })
      : new VRMSpringBoneColliderShapeSphere(start),
  );
  bones[joint].add(collider);
  return collider;
}

function makeCharacter(place) {
  const root = placed(new Object3D(), place);
  const bones = job.joints.map(({ rest }) => placed(new Object3D(), rest));
  for (const [j, { parent }] of job.joints.entries()) (bones[parent] ?? root).add(bones[j]);
  const groups = [{ colliders: job.colliders.map((each) => makeCollider(bones, each)) }];
  const manager = new VRMSpringBoneManager();
  for (const { joint, tail, ...settings } of job.springs) {
    const bone = bones[joint];
    if (!bone.children.length) bone.add(placed(new Object3D(), { position: tail }));
    manager.addJoint(new VRMSpringBoneJoint(bone, bone.children[0], settings, groups));
  }
  root.updateMatrixWorld();
  manager.setInitState();
  return { root, bones, manager };
}

const [first, ...later] = job.frames;
const crowd = first.map(makeCharacter);
const bones = crowd.flatMap((character) => character.bones);
const rotations = new Float32Array(4 * bones.length);
for (const places of later) {
  const seconds = time(() => {
    for (const [i, { root, manager }] of crowd.entries()) {
      placed(root, places[i]).updateWorldMatrix(false, false);
      manager.update(job.dt);
    }
  });
  answer(Float64Array.of(seconds));
  for (const [j, bone] of bones.entries()) bone.quaternion.toArray(rotations, 4 * j);
  answer(rotations);
}
