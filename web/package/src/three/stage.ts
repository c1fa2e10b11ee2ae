// Joins a world to three.js objects.
import { type Camera, Group, type Line, type Mesh, type Object3D, type WebGLRenderer } from "three";
import {
  type Chain,
  type Collider,
  type ColliderOptions,
  type Deformer,
  type DeformerOptions,
  type Emitter,
  type ForceField,
  type ForceFieldOptions,
  type Handle,
  type Jiggle,
  type JiggleOptions,
  type Node,
  type Scene,
  type SoftBody,
  World,
} from "../index.js";
import { type BoneOptions, SwingingBones } from "./bones.js";
import { driveMesh } from "./driven_mesh.js";
import { meshOfObject, skinOf } from "./geometry.js";
import { GpuJiggle } from "./gpu_jiggle.js";
import { Lease } from "./lease.js";
import { Link } from "./link.js";
import { NodeMirror } from "./node_mirror.js";
import type { ParticleLook } from "./particles/batch.js";
import { EmitterView } from "./particles/emitter_view.js";
import { SceneView, type SceneViewOptions } from "./scene_view.js";

type Unplaced<Options> = Omit<NonNullable<Options>, "node" | "mesh" | "transform">;
type BodyOptions = Unplaced<Parameters<World["createSoftBody"]>[0]>;
type EffectOptions = Omit<NonNullable<Parameters<World["createEmitter"]>[0]>, "node">;
type Puller = { pull(camera?: Camera): void };

/** The emitter, and the parts that its preset made. */
function familyOf(emitter: Emitter): Emitter[] {
  const parts = emitter.getSpawned().filter((spawned) => emitter.owned.includes(spawned));
  return [emitter, ...parts.flatMap(familyOf)];
}

/** Objects follow the Object3D that they are added for, with all that is above it at that time. */
export class Stage {
  readonly #mirror: NodeMirror;
  readonly #added = new Set<{ dispose(): void }>();
  #pullers: { handle: Handle; view: Puller }[] = [];
  #camera?: Camera;

  /** It takes over `world`, whose space is three.js's world. */
  constructor(readonly world = new World()) {
    this.#mirror = new NodeMirror(world);
  }

  /** Call it after your animation and before you render. Particles need the camera. */
  update(dt: number, camera?: Camera) {
    this.push();
    this.world.step(dt);
    this.pull(camera);
  }

  /** Tells the world where three.js's objects stand. */
  push() {
    this.#mirror.push();
  }

  /** Shows the world as it is, such as after `world.restore`. */
  pull(camera = this.#camera) {
    this.#camera = camera;
    camera?.updateWorldMatrix(true, false);
    for (let i = 0; i < this.#pullers.length; i++) {
      const { handle, view } = this.#pullers[i];
      if (!handle.isDisposed) view.pull(camera);
    }
  }

  /** Call it after making an object jump, so that nothing below it feels the move. */
  teleport(object: Object3D) {
    this.#mirror.teleport(object);
  }

  /** A node that follows `object`, for options that take one. */
  addNode(object: Object3D): Link<Node> {
    return this.#link((lease) => [lease.nodeOf(object), object], false);
  }

  /** Simulates a mesh, or a line as a rope. Its pins follow the mesh, and its skin if it has one. */
  addSoftBody(object: Mesh | Line, options: BodyOptions = {}): Link<SoftBody, Mesh | Line> {
    return this.#link((lease) => {
      const [node, mesh] = [lease.nodeOf(object), meshOfObject(object)];
      const source = this.#skin(lease, object);
      const skin = { ...options.skin, source };
      const given = { ...options, node, skin, mesh: options.asset ? undefined : mesh };
      const body = lease.keep(this.world.createSoftBody(given));
      return [body, this.#drive(lease, body, object, node, mesh.indices)];
    });
  }

  /** With `gpu` it runs on that renderer, and the mesh keeps its own normals. */
  addJiggle(
    object: Mesh,
    options: Omit<Unplaced<JiggleOptions>, "skin"> & { gpu?: WebGLRenderer } = {},
  ): Link<Jiggle, Mesh> {
    const { gpu, ...own } = options;
    return this.#link((lease) => {
      const [node, mesh] = [lease.nodeOf(object), meshOfObject(object)];
      const skin = this.#skin(lease, object);
      const jiggle = lease.keep(this.world.createJiggle({ ...own, node, mesh, skin }));
      if (!gpu) return [jiggle, this.#drive(lease, jiggle, object, node, mesh.indices) as Mesh];
      this.#show(lease, jiggle, lease.keep(new GpuJiggle(jiggle, object, gpu)));
      return [jiggle, object];
    });
  }

  /** Bends a mesh between itself and one or two targets. */
  addDeformer(
    object: Mesh,
    options: Omit<Unplaced<DeformerOptions>, "target" | "secondTarget"> & {
      target: Object3D;
      secondTarget?: Object3D;
    },
  ): Link<Deformer, Mesh> {
    return this.#link((lease) => {
      const [node, mesh] = [lease.nodeOf(object), meshOfObject(object)];
      const target = lease.nodeOf(options.target);
      const secondTarget = options.secondTarget && lease.nodeOf(options.secondTarget);
      const given = { ...options, node, mesh, target, secondTarget };
      const deformer = lease.keep(this.world.createDeformer(given));
      return [deformer, this.#drive(lease, deformer, object, node, mesh.indices) as Mesh];
    });
  }

  /** Swings these bones, with all below them, about their animation. The present pose is at rest. */
  addChain(roots: Object3D | readonly Object3D[], options: BoneOptions = {}): Link<Chain> {
    return this.#link((lease) => {
      const bones = lease.keep(new SwingingBones(lease, [roots].flat(), options));
      this.#show(lease, bones.chain, bones);
      return [bones.chain, bones.object];
    });
  }

  /** The shape that `options` describe, or else the object's own mesh, as a `shape` says. */
  addCollider(object: Object3D, options: Omit<ColliderOptions, "node"> = {}): Link<Collider> {
    return this.#link((lease) => {
      const { plane, sphere, capsule, box, heightfield, mesh, shape = "mesh" } = options;
      const isDescribed = plane || sphere || capsule || box || heightfield || mesh;
      const given = { ...options, node: lease.nodeOf(object) };
      if (!isDescribed && /mesh|convex/.test(shape) && "isMesh" in object) {
        given.mesh = meshOfObject(object as Mesh);
        if (shape === "mesh") given.skin = this.#skin(lease, object as Mesh);
      }
      return [lease.keep(this.world.createCollider(given)), object];
    });
  }

  addForceField(object: Object3D, options: Omit<ForceFieldOptions, "node">): Link<ForceField> {
    return this.#link((lease) => {
      const node = lease.nodeOf(object);
      return [lease.keep(this.world.createForceField({ ...options, node })), object];
    });
  }

  /** Emits from `object`, and draws in a group that is added to it. `looks` are for its states. */
  addEmitter(
    object: Object3D,
    options: EffectOptions & { looks?: readonly ParticleLook[] } = {},
  ): Link<Emitter, Group> {
    const { looks = [], ...own } = options;
    return this.#link((lease) => {
      const node = lease.nodeOf(object);
      const emitter = lease.keep(this.world.createEmitter({ ...own, node }));
      const group = new Group();
      for (const member of familyOf(emitter)) {
        const count = member === emitter ? 1 + (own.states?.length ?? 0) : 1;
        const given = Array.from(
          { length: count },
          (_, i) => (member === emitter && looks[i]) || {},
        );
        const view = lease.keep(new EmitterView(member, node, given));
        group.add(view.object);
        this.#show(lease, emitter, view);
      }
      object.add(group);
      lease.onEnd(() => group.removeFromParent());
      return [emitter, group];
    });
  }

  /** Plays a cooked scene, and makes the objects that draw it. */
  addScene(scene: Scene, options: SceneViewOptions = {}): SceneView {
    const { parent, textures, ...own } = options;
    return this.#add((lease) => {
      const node = parent && lease.nodeOf(parent);
      const instance = lease.keep(this.world.createSceneInstance({ ...own, scene, node }));
      const view = new SceneView(instance, lease, { parent, textures });
      this.#show(lease, instance, view);
      return view;
    });
  }

  /** With its world and all that was added. A second call does nothing. */
  dispose() {
    this.world.dispose();
    for (const added of [...this.#added].reverse()) added.dispose();
  }

  #skin(lease: Lease, object: Mesh | Line) {
    const options = skinOf(object, lease);
    return options && lease.keep(this.world.createSkin(options));
  }

  #drive(
    lease: Lease,
    source: SoftBody | Jiggle | Deformer,
    object: Mesh | Line,
    node: Node,
    indices: Uint32Array,
  ) {
    const view = lease.keep(driveMesh(source, object, node, indices));
    this.#show(lease, source, view);
    return view.object;
  }

  #show(lease: Lease, handle: Handle, view: Puller) {
    view.pull(this.#camera);
    this.#pullers.push({ handle, view });
    lease.onEnd(() => {
      this.#pullers = this.#pullers.filter((each) => each.view !== view);
    });
  }

  /** What fails half made is undone. */
  #add<Added extends { dispose(): void }>(make: (lease: Lease) => Added): Added {
    const lease = new Lease(this.#mirror);
    try {
      const added = make(lease);
      this.#added.add(added);
      lease.onEnd(() => this.#added.delete(added));
      return added;
    } catch (reason) {
      lease.end();
      throw reason;
    }
  }

  #link<Simulated extends Handle, Drawn extends Object3D>(
    make: (lease: Lease) => [Simulated, Drawn],
    ownsHandle = true,
  ): Link<Simulated, Drawn> {
    return this.#add((lease) => {
      const [handle, object] = make(lease);
      return new Link(handle, object, () => {
        if (ownsHandle) handle.dispose(); // first, since it may refuse
        lease.end();
      });
    });
  }
}
