// Reads an emitter's particles into the caller's arrays, and draws the built-in sprites.
import type { Emitter } from "./emitter.js";
import { unknownKey } from "./error.js";
import { enums } from "./generated/layouts.js";
import {
  sup_particle_buffers,
  sup_particle_query,
  sup_particle_vertices,
} from "./generated/offsets.js";
import type { ParticleOrder, Sprite } from "./generated/types.js";
import type { TransformLike, VectorLike } from "./values.js";
import { lanes } from "./wasm/lanes.js";
import { enumValue } from "./wasm/layout.js";
import { c, check, error, heap, SLOT, sizedResult, slots, wordAt } from "./wasm/module.js";
import { writeDvec3, writeTransform } from "./wasm/vectors.js";
import { writing } from "./wasm/write.js";

export interface ParticleQuery {
  /** A bit for each state to take; 0 for all. */
  states?: number;
  order?: ParticleOrder;
  orthographic?: boolean;
  /** That positions count from, the camera's too. */
  origin?: VectorLike;
  /** Of the camera, which looks along -Z with +Y up. */
  transform?: TransformLike;
}

/** An array that is left out saves the work that it takes. Past the count, they hold nothing of use. */
export interface ParticleBuffers {
  positions?: Float32Array;
  /** Metres wide. */
  sizes?: Float32Array;
  /** sRGB and alpha, not premultiplied. */
  colors?: Float32Array;
  velocities?: Float32Array;
  /** Degrees anticlockwise. */
  rotations?: Float32Array;
  /** Quaternions. */
  orientations?: Float32Array;
  ages?: Float32Array;
  lives?: Float32Array;
  frames?: Uint32Array;
  states?: Uint32Array;
  births?: Uint32Array;
  seeds?: Uint32Array;
  strands?: Uint32Array;
}

export interface ParticleVertices {
  positions?: Float32Array;
  normals?: Float32Array;
  /** v counts from the top. */
  uvs?: Float32Array;
  colors?: Float32Array;
  sizes?: Float32Array;
  indices?: Uint32Array;
  /** Set by the read. */
  vertexCount?: number;
  indexCount?: number;
}

type Arrays = Record<string, Float32Array | Uint32Array | undefined>;

/** The arrays of a C struct of buffers: how wide each is, and where its sup_buffer lies. */
class Columns {
  readonly #keys: string[];
  readonly #known: string[];

  constructor(
    readonly widths: Record<string, number>,
    readonly offsets: Record<string, number>,
    otherKeys: string[] = [],
  ) {
    this.#keys = Object.keys(widths);
    this.#known = [...this.#keys, ...otherKeys];
  }

  /** Points the struct at room for each array, and returns how many items fit in all. */
  prepare(struct: number, arrays: Arrays): number {
    for (const key in arrays) if (!this.#known.includes(key)) throw unknownKey(key, this.#known);
    let room = -1;
    for (let i = 0; i < this.#keys.length; i++) {
      const key = this.#keys[i];
      const array = arrays[key];
      if (!array) continue;
      const fits = Math.floor(array.length / this.widths[key]);
      room = room < 0 ? fits : Math.min(room, fits);
      const data = lanes[i].reserve(array.length);
      heap().u32[(struct + this.offsets[key]) >>> 2] = data;
    }
    return room;
  }

  take(arrays: Arrays, count: number) {
    for (let i = 0; i < this.#keys.length; i++) {
      const array = arrays[this.#keys[i]];
      if (array) lanes[i].takeAtLeast(array, count * this.widths[this.#keys[i]], array.length);
    }
  }
}

const instanceColumns = new Columns(
  {
    positions: 3,
    sizes: 1,
    colors: 4,
    velocities: 3,
    rotations: 1,
    orientations: 4,
    ages: 1,
    lives: 1,
    frames: 1,
    states: 1,
    births: 1,
    seeds: 1,
    strands: 1,
  },
  sup_particle_buffers,
);
const vertexColumns = new Columns(
  { positions: 3, normals: 3, uvs: 2, colors: 4, sizes: 1 },
  sup_particle_vertices,
  ["indices", "vertexCount", "indexCount"],
);
const queryKeys = ["states", "order", "orthographic", "origin", "transform"];
const indexLane = lanes[lanes.length - 1];

function writeQuery(query?: ParticleQuery): number {
  const address = slots + SLOT;
  c.sup_def_init(enums.sup_def_kind.particle_query, address, sup_particle_query.sizeof);
  if (!query) return address;
  for (const key in query) if (!queryKeys.includes(key)) throw unknownKey(key, queryKeys);
  const { u8, u32 } = heap();
  const order = enumValue("sup_particle_order", query.order ?? "none", "order");
  u32[(address + sup_particle_query.states) >>> 2] = query.states ?? 0;
  u32[(address + sup_particle_query.order) >>> 2] = order;
  u8[address + sup_particle_query.orthographic] = query.orthographic ? 1 : 0;
  if (query.origin) writeDvec3(address + sup_particle_query.origin, query.origin, "origin");
  if (query.transform) writeTransform(address + sup_particle_query.transform, query.transform);
  return address;
}

/** @internal */
export function readParticles(emitter: Emitter, buffers: ParticleBuffers, query?: ParticleQuery) {
  const { capacity } = emitter;
  const struct = sizedResult(sup_particle_buffers.sizeof);
  const fits = instanceColumns.prepare(struct, buffers as Arrays);
  const room = fits < 0 ? capacity : fits;
  heap().u32[(struct + sup_particle_buffers.capacity) >>> 2] = room;
  const { world, id } = emitter;
  check(c.sup_emitter_read(world.address, id, writeQuery(query), struct, slots, error));
  const count = Math.min(wordAt(slots), room);
  instanceColumns.take(buffers as Arrays, count);
  return count;
}

/** @internal */
export function readParticleVertices(
  emitter: Emitter,
  out: ParticleVertices,
  query?: ParticleQuery,
) {
  const at = sup_particle_vertices;
  const struct = sizedResult(at.sizeof);
  const room = Math.max(vertexColumns.prepare(struct, out as Arrays), 0);
  const indices = out.indices ? indexLane.reserve(out.indices.length) : 0;
  const { u32 } = heap();
  u32[(struct + at.vertexCapacity) >>> 2] = room;
  u32[(struct + at.indexCapacity) >>> 2] = out.indices?.length ?? 3 * room;
  u32[(struct + at.indices) >>> 2] = indices;
  const { world, id } = emitter;
  check(c.sup_emitter_read_vertices(world.address, id, writeQuery(query), struct, error));
  out.vertexCount = wordAt(struct + at.vertexCount);
  out.indexCount = wordAt(struct + at.indexCount);
  vertexColumns.take(out as Arrays, out.vertexCount);
  if (out.indices) indexLane.takeAtLeast(out.indices, out.indexCount, out.indices.length);
}

/** A built-in texture of `side` by `side` pixels, top row first: sRGB and alpha, not premultiplied. */
export function drawSprite(sprite: Sprite, side: number): Uint8Array<ArrayBuffer> {
  return writing((writer) => {
    const size = side >= 0 && side <= 4096 ? 4 * Math.floor(side) ** 2 : 0; // C refuses the rest
    const pixels = writer.allocate(size);
    check(c.sup_sprite_draw(enumValue("sup_sprite", sprite, "sprite"), side, pixels, error));
    return heap().u8.slice(pixels, pixels + size);
  });
}

/** Some sprites are sheets of variants, with this many columns and as many rows. */
export function spriteColumns(sprite: Sprite): number {
  heap();
  return c.sup_sprite_columns(enumValue("sup_sprite", sprite, "sprite"));
}
