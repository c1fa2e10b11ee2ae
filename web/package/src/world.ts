import { Chain } from "./chain.js";
import { Collider } from "./collider.js";
import { Deformer } from "./deformer.js";
import { Emitter } from "./emitter.js";
import { disposed } from "./error.js";
import { Connector, ForceField, Grab } from "./forces.js";
import { sup_world_def } from "./generated/offsets.js";
import type * as types from "./generated/types.js";
import type { Handle } from "./handle.js";
import { Jiggle } from "./jiggle.js";
import { Clip, Node, Skin } from "./node.js";
import { findParameter } from "./parameters.js";
import { applyPreset } from "./presets.js";
import type { Scene } from "./scene.js";
import { SceneInstance } from "./scene_instance.js";
import { SoftBody } from "./soft_body.js";
import { bindWith, toValue } from "./tuning.js";
import type { VectorLike } from "./values.js";
import { bytesOf } from "./wasm/bytes.js";
import { lanes } from "./wasm/lanes.js";
import { enumValue } from "./wasm/layout.js";
import { c, check, error, heap, slots, wordAt } from "./wasm/module.js";
import { readResult } from "./wasm/read.js";
import { writeDvec3 } from "./wasm/vectors.js";
import { writing } from "./wasm/write.js";

type Create = (world: number, def: number, result: number, error: number) => number;

const verticesOf = (mesh?: types.MeshOptions | null) => (mesh?.positions?.length ?? 0) / 3;
const toHex = (hash: bigint) => BigInt.asUintN(64, hash).toString(16).padStart(16, "0");

/** Owns objects, and the clock that steps them. Units are metres, kilograms, seconds and degrees. */
export class World {
  /** Fixed steps a second. */
  readonly stepRate: number;
  #address: number;
  readonly #objects = new Map<string, Handle>();

  /** With a `scene` it starts from that one's gravity, wind, seed and step rate. */
  constructor(options: types.WorldOptions & { scene?: Scene } = {}) {
    const { scene, ...own } = options;
    this.stepRate = writing((writer) => {
      const def = writer.struct("sup_world_def", own, "", (defaults) => {
        if (scene) check(c.sup_scene_get_world_def(scene.address, defaults, error));
      });
      check(c.sup_world_create(def, slots, error));
      return heap().f32[(def + sup_world_def.stepRate) >>> 2];
    });
    this.#address = wordAt(slots);
  }

  get isDisposed(): boolean {
    return this.#address === 0;
  }

  /** With everything in it. A second call does nothing. */
  dispose() {
    c.sup_world_destroy(this.#address);
    this.#address = 0;
    for (const object of this.#objects.values()) object.forget();
  }

  /** Moves the clock on by any `dt`, and runs the fixed steps that fall due. */
  step(dt: number) {
    check(c.sup_world_step(this.address, dt, error));
  }

  /** Moves the clock to `time`. Only a world of emitters alone can go back: see `restore`. */
  seek(time: number) {
    check(c.sup_world_seek(this.address, time, error));
  }

  /** Seconds on the clock. */
  get time(): number {
    return c.sup_world_time(this.address);
  }

  /** Fixed steps run so far. */
  get stepCount(): number {
    return Number(c.sup_world_step_count(this.address));
  }

  /** Of the state at the latest step, in 16 hexadecimal digits. It is the same on every machine. */
  hash(): string {
    return toHex(c.sup_world_hash(this.address));
  }

  /** Mixes that into `running`. Once before the first step and after each, it gives a bake's hash. */
  mixHash(running = "0"): string {
    return toHex(c.sup_world_mix_hash(this.address, BigInt(`0x${running}`)));
  }

  /** Saves all that changes as it plays: in `reuse` if that has room, or else in a new array. */
  snapshot(reuse?: Uint8Array): Uint8Array {
    const size = c.sup_world_snapshot_size(this.address) >>> 0;
    const address = lanes[0].reserve(Math.ceil(size / 4));
    check(c.sup_world_snapshot(this.address, address, size, error));
    const bytes = reuse && reuse.length >= size ? reuse : new Uint8Array(size);
    bytes.set(heap().u8.subarray(address, address + size));
    return bytes;
  }

  /** Goes to the moment of a snapshot. The world must have the objects that it had then. */
  restore(saved: ArrayBuffer | Uint8Array, mode: types.RestoreMode = "all") {
    const snapshot = bytesOf(saved, "a world is restored from the bytes of a snapshot");
    const how = enumValue("sup_restore_mode", mode, "mode");
    const address = lanes[0].reserve(Math.ceil(snapshot.length / 4));
    heap().u8.set(snapshot, address);
    check(c.sup_world_restore(this.address, address, snapshot.length, how, error));
  }

  /** Changes a live parameter to a constant or to keys. */
  set<Name extends keyof types.WorldParams>(name: Name, value: types.WorldParams[Name]) {
    const to = toValue(findParameter("world", name), value);
    bindWith(this, "world", { param: name, to }, (at) => c.sup_world_bind(this.address, at, error));
  }

  /** Makes that point the origin, at once. Nothing feels it. */
  shiftOrigin(origin: VectorLike) {
    check(c.sup_world_shift_origin(this.address, writeDvec3(slots, origin, "origin"), error));
  }

  /** What a ray meets first, as things are drawn. */
  castRay(ray: types.RayOptions): types.RayHit | null {
    const hit = writing((writer) => {
      const def = writer.struct("sup_ray_def", ray);
      const cast = (hit: number) => c.sup_world_cast_ray(this.address, def, hit, error);
      return readResult<types.RayHit>("sup_ray_hit", cast, this);
    });
    return hit.found ? hit : null;
  }

  createNode(options: types.NodeOptions = {}): Node {
    return new Node(this, this.#create("node", options), options.morphWeights?.length ?? 0);
  }

  createClip(options: types.ClipOptions): Clip {
    return new Clip(this, this.#create("clip", options));
  }

  createSkin(options: types.SkinOptions): Skin {
    return new Skin(this, this.#create("skin", options));
  }

  /** Its `shape` is the one described, or else a floor at y = 0. */
  createCollider(options: types.ColliderOptions = {}): Collider {
    const id = this.#create("collider", options);
    return new Collider(this, id, options.mesh ? verticesOf(options.mesh) : undefined);
  }

  /** The other options change what `material` sets. */
  createSoftBody(options: types.SoftBodyOptions & { material?: types.Material }): SoftBody {
    const { material, ...def } = options;
    const id = this.#create("soft_body", def, applyPreset("soft_body", material));
    return new SoftBody(this, id, def.asset?.mode ?? "soft", def.asset);
  }

  createConnector(options: types.ConnectorOptions): Connector {
    return new Connector(this, this.#create("connector", options));
  }

  createGrab(options: types.GrabOptions): Grab {
    return new Grab(this, this.#create("grab", options));
  }

  createForceField(options: types.ForceFieldOptions): ForceField {
    return new ForceField(this, this.#create("force_field", options));
  }

  createChain(options: types.ChainOptions & { preset?: types.ChainPreset }): Chain {
    const { preset, ...def } = options;
    return new Chain(this, this.#create("chain", def, applyPreset("chain", preset)), def.asset);
  }

  createJiggle(options: types.JiggleOptions): Jiggle {
    return new Jiggle(this, this.#create("jiggle", options), verticesOf(options.mesh));
  }

  createDeformer(options: types.DeformerOptions): Deformer {
    return new Deformer(this, this.#create("deformer", options), verticesOf(options.mesh));
  }

  createEmitter(options: types.EmitterOptions & { preset?: types.EmitterPreset } = {}): Emitter {
    const { preset, ...def } = options;
    return new Emitter(this, this.#create("emitter", def, applyPreset("emitter", preset)));
  }

  /** Makes a scene's nodes and objects. Alone in a new world of that scene, it plays as its bake. */
  createSceneInstance(options: types.SceneInstanceOptions & { scene: Scene }): SceneInstance {
    return new SceneInstance(this, this.#create("scene_instance", options), options.scene);
  }

  #create(kind: types.DefKind, options: object, preset?: (def: number) => void): bigint {
    const create = c[`sup_${kind}_create` as keyof typeof c] as Create;
    writing((writer) => {
      const def = writer.struct(`sup_${kind}_def`, options, "", preset);
      check(create(this.address, def, slots, error));
    }, this);
    return heap().data.getBigUint64(slots, true);
  }

  /** @internal */
  get address(): number {
    if (!this.#address) throw disposed("sup_world");
    return this.#address;
  }

  /** @internal */
  find(type: string, id: bigint): Handle | undefined {
    return this.#objects.get(`${type} ${id}`);
  }

  /** @internal */
  adopt(object: Handle, id: bigint) {
    this.#objects.set(`${object.type} ${id}`, object);
  }

  /** @internal */
  disown(object: Handle, id: bigint) {
    this.#objects.delete(`${object.type} ${id}`);
  }
}
