import { enums } from "./generated/layouts.js";
import { sup_emitter_stats, sup_particle_render } from "./generated/offsets.js";
import type {
  EmitterParams,
  EmitterStats,
  ParticleEventOptions,
  ParticleRender,
} from "./generated/types.js";
import {
  type ParticleBuffers,
  type ParticleQuery,
  type ParticleVertices,
  readParticles,
  readParticleVertices,
} from "./particles.js";
import { type Binding, bindWith, Tunable } from "./tuning.js";
import type { TransformLike } from "./values.js";
import { c, check, error, heap, sizedResult, slots, wordAt } from "./wasm/module.js";
import { read, readResult } from "./wasm/read.js";
import { writeTransform } from "./wasm/vectors.js";
import { Watch } from "./wasm/watch.js";
import { writing } from "./wasm/write.js";
import type { World } from "./world.js";

const readRender = (address: number) => read<ParticleRender>("sup_particle_render", address);

/** Gives birth to particles, and moves them. */
export class Emitter extends Tunable<EmitterParams> {
  readonly #renders: Watch<ParticleRender>[] = [];
  /** @internal */
  readonly kind = "emitter";
  /** @internal */
  readonly setCall = c.sup_emitter_set;

  /** @internal */
  bindCall(binding: number) {
    return c.sup_emitter_bind(this.world.address, this.id, 0, binding, error);
  }

  /** @internal */
  constructor(world: World, id: bigint) {
    super(world, "sup_emitter", id);
  }

  /** As `bind`, for a state that has named the parameter. States count from 1. */
  bindState(state: number, name: keyof EmitterParams, binding: Binding) {
    bindWith(this.world, this.kind, { ...binding, param: name }, (address) =>
      c.sup_emitter_bind(this.world.address, this.id, state, address, error),
    );
  }

  /** The most particles that a read can now give. */
  get capacity(): number {
    const stats = sizedResult(sup_emitter_stats.sizeof);
    check(c.sup_emitter_get_stats(this.world.address, this.id, stats, error));
    return wordAt(stats + sup_emitter_stats.capacity);
  }

  /** Writes the particles that show, as far as there is room, and returns their number. */
  read(buffers: ParticleBuffers, query?: ParticleQuery): number {
    return readParticles(this, buffers, query);
  }

  /** Writes ready vertices and indices for them, as `render` says, and sets their counts. */
  readVertices(vertices: ParticleVertices, query?: ParticleQuery) {
    readParticleVertices(this, vertices, query);
  }

  /** How a state is drawn; the emitter's own is 0. It is the same object until that changes. */
  getRender(state = 0): ParticleRender {
    const render = sizedResult(sup_particle_render.sizeof);
    check(c.sup_emitter_get_render(this.world.address, this.id, state, render, error));
    this.#renders[state] ??= new Watch(sup_particle_render.sizeof, readRender);
    return this.#renders[state].get(render);
  }

  /** A burst at the start of the next step. */
  emit(count: number) {
    check(c.sup_emitter_emit(this.world.address, this.id, count, error));
  }

  /** Starts it again, and plays it to `time` seconds. */
  seek(time: number) {
    check(c.sup_emitter_seek(this.world.address, this.id, time, error));
  }

  /** Replaces its events and their parts. Particles live on. */
  setEvents(events: readonly ParticleEventOptions[]) {
    const spawned = this.#descendants();
    writing((writer) => {
      const list = writer.array("sup_particle_event", events, "events");
      check(c.sup_emitter_set_events(this.world.address, this.id, list, events.length, error));
    }, this.world);
    for (const each of spawned) each.#forgetIfGone();
  }

  /** With its parts. */
  override dispose() {
    const spawned = this.isDisposed ? [] : this.#descendants();
    super.dispose();
    for (const each of spawned) each.#forgetIfGone();
  }

  #descendants(): Set<Emitter> {
    const found = new Set(this.getSpawned());
    for (const each of found) for (const next of each.getSpawned()) found.add(next);
    return found;
  }

  #forgetIfGone() {
    if (this.isDisposed) return;
    const stats = sizedResult(sup_emitter_stats.sizeof);
    if (c.sup_emitter_get_stats(this.world.address, this.id, stats, error)) this.forget();
  }

  /** The emitters that its events spawn into, such as a preset's parts. Draw them too. */
  getSpawned(): Emitter[] {
    const spawned = new Set<Emitter>();
    for (let event = 0; ; event++) {
      const status = c.sup_emitter_get_spawned(this.world.address, this.id, event, slots, error);
      if (status === enums.sup_status.error_out_of_range) return [...spawned];
      check(status);
      const id = heap().data.getBigUint64(slots, true);
      if (id) spawned.add((this.world.find(this.type, id) as Emitter) ?? this.#adoptPart(id));
    }
  }

  #adoptPart(id: bigint): Emitter {
    const part = new Emitter(this.world, id);
    this.owned.push(part);
    return part;
  }

  /** Where it will stand, in its node's space, at the end of the next step. */
  setTransform(transform: TransformLike) {
    const to = writeTransform(slots, transform);
    check(c.sup_emitter_set_transform(this.world.address, this.id, to, error));
  }

  /** Jumps there at once, with no motion on the way. */
  teleport(transform: TransformLike) {
    const to = writeTransform(slots, transform);
    check(c.sup_emitter_teleport(this.world.address, this.id, to, error));
  }

  setSuspended(suspended: boolean) {
    check(c.sup_emitter_set_suspended(this.world.address, this.id, Number(suspended), error));
  }

  getStats(): EmitterStats {
    return readResult("sup_emitter_stats", (stats) =>
      c.sup_emitter_get_stats(this.world.address, this.id, stats, error),
    );
  }
}
