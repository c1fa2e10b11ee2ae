// The spring bones of @pixiv/three-vrm, which it does not import, as a chain.
import type { Object3D, Vector3 } from "three";
import {
  type Chain,
  ChainAsset,
  type ChainOptions,
  SuppleError,
  type VrmColliderOptions,
  type VrmShape,
  type World,
} from "../index.js";
import { parentOf, transformOf } from "./node_mirror.js";

/** An Object3D, though not by the types of every version of the two libraries. */
interface SpringCollider {
  shape: {
    type: string;
    offset?: Vector3;
    tail?: Vector3;
    normal?: Vector3;
    radius?: number;
    inside?: boolean;
  };
}

interface SpringJoint {
  bone: Object3D;
  center: Object3D | null;
  initialLocalChildPosition: Vector3;
  colliderGroups: { colliders: SpringCollider[] }[];
  settings: {
    stiffness: number;
    gravityPower: number;
    gravityDir: Vector3;
    dragForce: number;
    hitRadius: number;
  };
}

/** What is used of a VRMSpringBoneManager. */
export interface SpringSource {
  readonly joints: Set<SpringJoint>;
  readonly colliders: SpringCollider[];
  readonly colliderGroups: unknown[];
  addJoint(joint: never): void;
  deleteJoint(joint: never): void;
  setInitState(): void;
  reset(): void;
}

export type SpringBoneOptions = Pick<ChainOptions, "weight" | "inertia">;

/** The objects and all above them, parents first. */
function skeletonOf(objects: Object3D[]): Object3D[] {
  const listed = new Set<Object3D>();
  const list = (object: Object3D | null) => {
    if (!object || listed.has(object)) return;
    list(parentOf(object));
    listed.add(object);
  };
  objects.forEach(list);
  return [...listed];
}

function colliderOptions({ shape }: SpringCollider, joint: number): VrmColliderOptions {
  const { type, offset, tail, normal, radius, inside } = shape;
  return { shape: type as VrmShape, joint, offset, tail, normal, radius, inside };
}

/** Changes with any number that a chain takes only when it is made. */
function fingerprint(joints: SpringJoint[], colliders: SpringCollider[]): number {
  let sum = 0;
  for (let i = 0; i < joints.length; i++) {
    const { stiffness, gravityPower, gravityDir, dragForce, hitRadius } = joints[i].settings;
    const own = stiffness + 1.1 * gravityPower + 1.3 * dragForce + 1.7 * hitRadius;
    sum = 1.001 * sum + own + mixOf(gravityDir) + 2.9 * joints[i].colliderGroups.length;
  }
  for (let i = 0; i < colliders.length; i++) {
    const { radius = 0, offset, tail, normal } = colliders[i].shape;
    sum = 1.001 * sum + radius + mixOf(offset) + 1.1 * mixOf(tail ?? normal);
  }
  return sum;
}

const mixOf = (v?: Vector3) => (v ? 1.9 * v.x + 2.3 * v.y + 3.1 * v.z : 0);

/** The springs as they were set up at one moment. */
export class Springs {
  readonly #chain: Chain;
  readonly #joints: SpringJoint[];
  readonly #colliders: SpringCollider[];
  readonly #fingerprint: number;
  /** The first is the avatar, which the chain's own transform places. */
  readonly #skeleton: Object3D[];
  readonly #swings: boolean[];
  readonly #positions: Float32Array;
  readonly #rotations: Float32Array;
  readonly #scales: Float32Array;
  readonly #swung: Float32Array;

  constructor(world: World, source: SpringSource, options: SpringBoneOptions) {
    source.reset();
    const [joints, colliders] = [[...source.joints], source.colliders];
    const bones = new Set(joints.map(({ bone }) => bone));
    const centers = joints.flatMap(({ center }) => center ?? []);
    const skeleton = skeletonOf([...bones, ...(colliders as unknown as Object3D[]), ...centers]);
    if (bones.has(skeleton[0]) || skeleton.slice(1).some((object) => !parentOf(object)))
      throw new SuppleError("invalid_argument", "springs and colliders must be below one object");
    const places = new Map<unknown, number>(skeleton.map((object, i) => [object, i]));
    const placeOf = (object: unknown) => places.get(object) ?? -1;
    const asset = new ChainAsset({
      parents: skeleton.map((object) => placeOf(object.parent)),
      rest: skeleton.map((object, i) => (i ? object : {})),
      vrmColliders: colliders.map((collider) => colliderOptions(collider, placeOf(collider))),
      vrmJoints: joints.map((joint) => {
        const { stiffness, gravityPower, gravityDir, dragForce, hitRadius } = joint.settings;
        const own = joint.colliderGroups.flatMap((group) => group.colliders);
        return {
          joint: placeOf(joint.bone),
          tail: joint.initialLocalChildPosition,
          center: placeOf(joint.center),
          colliders: own.map((collider) => colliders.indexOf(collider)),
          ...{ stiffness, gravityPower, gravityDir, dragForce, hitRadius },
        };
      }),
    });
    try {
      this.#chain = world.createChain({ ...options, asset });
    } finally {
      asset.dispose();
    }
    this.#joints = joints;
    this.#colliders = colliders;
    this.#fingerprint = fingerprint(joints, colliders);
    this.#skeleton = skeleton;
    this.#swings = skeleton.map((object) => bones.has(object));
    this.#positions = new Float32Array(3 * skeleton.length);
    this.#rotations = Float32Array.from(
      skeleton.flatMap((o, i) => (i ? [...o.quaternion] : [0, 0, 0, 1])),
    );
    this.#scales = new Float32Array(3 * skeleton.length).fill(1);
    this.#swung = new Float32Array(4 * skeleton.length);
    this.reset();
  }

  get isOutdated(): boolean {
    return !Object.is(fingerprint(this.#joints, this.#colliders), this.#fingerprint);
  }

  push() {
    const skeleton = this.#skeleton;
    skeleton[0].updateWorldMatrix(true, false);
    this.#chain.setTransform(transformOf(skeleton[0].matrixWorld));
    for (let i = 1; i < skeleton.length; i++) {
      const object = skeleton[i];
      const pose = object.matrixAutoUpdate || this.#swings[i] ? object : transformOf(object.matrix);
      pose.position.toArray(this.#positions, 3 * i);
      pose.scale.toArray(this.#scales, 3 * i);
      if (!this.#swings[i]) pose.quaternion.toArray(this.#rotations, 4 * i);
    }
    this.#chain.setPose(this.#positions, this.#rotations, this.#scales);
  }

  pull() {
    const skeleton = this.#skeleton;
    this.#chain.read(this.#swung);
    for (let i = 1; i < skeleton.length; i++) {
      if (!this.#swings[i]) continue;
      skeleton[i].quaternion.fromArray(this.#swung, 4 * i);
      skeleton[i].updateMatrix();
    }
  }

  reset() {
    this.push();
    this.#chain.reset();
  }

  dispose() {
    this.#chain.dispose();
  }
}
