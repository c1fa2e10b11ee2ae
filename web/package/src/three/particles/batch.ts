import type { BufferAttribute, BufferGeometry, Material, Mesh, Texture } from "three";
import type { Emitter, ParticleQuery } from "../../index.js";

/** What a state's particles are drawn with. */
export interface ParticleLook {
  /** In place of the built-in sprite. */
  texture?: Texture;
  /** For `render.as: "mesh"`; a ball if there is none. */
  mesh?: { geometry: BufferGeometry; material: Material | Material[] };
}

/** Draws up to a fixed number of particles in one form. */
export interface Batch {
  readonly mesh: Mesh;
  pull(emitter: Emitter, query: ParticleQuery): void;
  dispose(): void;
}

/** Sends the first `count` items of an attribute to the GPU. */
export class Upload {
  readonly #range = { start: 0, count: 0 };

  constructor(readonly attribute: BufferAttribute) {}

  send(count: number) {
    const { attribute } = this;
    if (count === 0) return;
    this.#range.count = count * attribute.itemSize;
    if (!attribute.updateRanges.length) attribute.updateRanges.push(this.#range);
    attribute.needsUpdate = true;
  }
}
