import { invalid } from "./error.js";
import { sup_jiggle_pass, sup_jiggle_passes } from "./generated/offsets.js";
import type { JiggleParams, JiggleStats } from "./generated/types.js";
import { type OffsetTexture, readOffsetTexture, type TextureLayout } from "./texture_layout.js";
import { Tunable } from "./tuning.js";
import type { TransformLike, VectorLike } from "./values.js";
import { lanes } from "./wasm/lanes.js";
import { c, check, error, heap, sizedResult, slots, wordAt } from "./wasm/module.js";
import { readResult } from "./wasm/read.js";
import { writeDvec3, writeTransform, ZERO } from "./wasm/vectors.js";
import type { World } from "./world.js";

/**
 * Draws `jiggleShader`. The arrays are used again by the next call. It may not change the world.
 */
export interface JiggleRenderer {
  /** Two layers of RGBA texels, for `supple_weights`. */
  uploadWeights(weights: Float32Array): void;
  /** RGB texels, for `supple_places`. */
  uploadPlaces(places: Float32Array): void;
  /** Reads the state textures and writes the next ones, with this block of uniforms. */
  step(uniforms: Float32Array): void;
  /** Likewise writes the offset texture. */
  show(uniforms: Float32Array): void;
}

function copyFloats(address: number, out: Float32Array): Float32Array {
  const { f32 } = heap();
  for (let i = 0, from = address >>> 2; i < out.length; i++) out[i] = f32[from + i];
  return out;
}

/** A mesh whose vertices wobble about their animated places. */
export class Jiggle extends Tunable<JiggleParams> {
  #gpu?: { weights: Float32Array; places: Float32Array; uniforms?: Float32Array };
  /** @internal */
  readonly kind = "jiggle";
  /** @internal */
  readonly setCall = c.sup_jiggle_set;

  /** @internal */
  bindCall(binding: number) {
    return c.sup_jiggle_bind(this.world.address, this.id, binding, error);
  }

  /** @internal */
  constructor(
    world: World,
    id: bigint,
    readonly vertexCount: number,
  ) {
    super(world, "sup_jiggle", id);
  }

  /** Writes x, y, z in the world, less `origin`, for each vertex. */
  read(positions?: Float32Array, normals?: Float32Array, origin: VectorLike = ZERO) {
    const words = 3 * this.vertexCount;
    const p = lanes[0].buffer("positions", positions, words);
    const n = lanes[1].buffer("normals", normals, words);
    const from = writeDvec3(slots, origin, "origin");
    check(c.sup_jiggle_read_relative(this.world.address, this.id, from, p, n, error));
    lanes[0].take(positions, words);
    lanes[1].take(normals, words);
  }

  /** Writes how far each vertex is from its animated place, on the world's axes. */
  readOffsets(offsets: Float32Array) {
    const to = lanes[0].buffer("offsets", offsets, 3 * this.vertexCount);
    check(c.sup_jiggle_read_offsets(this.world.address, this.id, to, error));
    lanes[0].take(offsets, 3 * this.vertexCount);
  }

  /** Writes how far each vertex is from its undeformed pose, as RGBA texels. */
  readTexture(texture: OffsetTexture) {
    readOffsetTexture(this, c.sup_jiggle_read_texture, texture);
  }

  /** Starts it again, on the GPU for good. Reading it then gives its pose without offsets. */
  moveToGpu(layout: TextureLayout) {
    check(c.sup_jiggle_move_to_gpu(this.world.address, this.id, layout.address, error));
    const texels = layout.width * layout.height;
    this.#gpu = { weights: new Float32Array(8 * texels), places: new Float32Array(3 * texels) };
  }

  /** Brings the GPU up to the clock. Call it after each step of the world. */
  drawPasses(renderer: JiggleRenderer) {
    const gpu = this.#gpu;
    if (!gpu) throw invalid("the jiggle is not on the GPU; call moveToGpu first");
    const passes = sizedResult(sup_jiggle_passes.sizeof);
    check(c.sup_jiggle_take_passes(this.world.address, this.id, passes, error));
    const count = wordAt(passes + sup_jiggle_passes.stepCount);
    const steps = wordAt(passes + sup_jiggle_passes.steps);
    const show = wordAt(passes + sup_jiggle_passes.show);
    const weights = wordAt(passes + sup_jiggle_passes.weights);
    gpu.uniforms ??= new Float32Array(wordAt(passes + sup_jiggle_passes.uniformSize) / 4);
    if (weights) renderer.uploadWeights(copyFloats(weights, gpu.weights));
    for (let i = 0; i <= count; i++) {
      const pass = i < count ? steps + i * sup_jiggle_pass.sizeof : show;
      const places = wordAt(pass + sup_jiggle_pass.places);
      if (places) renderer.uploadPlaces(copyFloats(places, gpu.places));
      copyFloats(wordAt(pass + sup_jiggle_pass.uniforms), gpu.uniforms);
      if (i < count) renderer.step(gpu.uniforms);
      else renderer.show(gpu.uniforms);
    }
  }

  /** Where it will stand, in its node's space, at the end of the next step. */
  setTransform(transform: TransformLike) {
    const to = writeTransform(slots, transform);
    check(c.sup_jiggle_set_transform(this.world.address, this.id, to, error));
  }

  /** Jumps there at once, with no motion on the way. */
  teleport(transform: TransformLike) {
    const to = writeTransform(slots, transform);
    check(c.sup_jiggle_teleport(this.world.address, this.id, to, error));
  }

  setSuspended(suspended: boolean) {
    check(c.sup_jiggle_set_suspended(this.world.address, this.id, Number(suspended), error));
  }

  /** Starts again, as a new one would, from where it now is. */
  reset() {
    check(c.sup_jiggle_reset(this.world.address, this.id, error));
  }

  getStats(): JiggleStats {
    return readResult("sup_jiggle_stats", (stats) =>
      c.sup_jiggle_get_stats(this.world.address, this.id, stats, error),
    );
  }
}
