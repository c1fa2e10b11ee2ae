// Gives each vertex a texel, for offset textures and jiggles on the GPU.
import { unknownKey } from "./error.js";
import { sup_buffer, sup_offset_texture } from "./generated/offsets.js";
import type { OffsetAxes, TextureLayoutInfo, TextureLayoutOptions } from "./generated/types.js";
import type { Handle } from "./handle.js";
import { Shared } from "./shared.js";
import { lanes } from "./wasm/lanes.js";
import { enumValue } from "./wasm/layout.js";
import { c, check, error, heap, sizedResult } from "./wasm/module.js";
import { readResult } from "./wasm/read.js";
import { writing } from "./wasm/write.js";

export class TextureLayout extends Shared {
  readonly width: number;
  readonly height: number;
  /** row * width + column, for each vertex. */
  readonly texels: Uint32Array;

  constructor(options: TextureLayoutOptions) {
    super(
      "sup_texture_layout",
      (result) =>
        writing((writer) => {
          const def = writer.struct("sup_texture_layout_def", options);
          return c.sup_texture_layout_create(def, result, error);
        }),
      (address) => c.sup_texture_layout_destroy(address),
    );
    const info = readResult<TextureLayoutInfo>("sup_texture_layout_info", (info) =>
      c.sup_texture_layout_get_info(this.address, info, error),
    );
    this.width = info.width;
    this.height = info.height;
    this.texels = info.texels ?? new Uint32Array();
  }

  /** The u, v at which each vertex reads the texture. */
  getUvs(): Float32Array {
    const uvs = new Float32Array(2 * this.texels.length);
    const to = lanes[0].buffer("uvs", uvs, uvs.length);
    check(c.sup_texture_layout_read_uvs(this.address, to, error));
    lanes[0].take(uvs, uvs.length);
    return uvs;
  }
}

/** RGBA texels, of the layout's width and height. Those of no vertex are left alone. */
export interface OffsetTexture {
  layout: TextureLayout;
  axes?: OffsetAxes;
  offsets?: Float32Array;
  normals?: Float32Array;
}

const textureKeys = ["layout", "axes", "offsets", "normals"];

/** @internal */
export function readOffsetTexture(
  object: Handle,
  call: (world: number, id: bigint, texture: number, error: number) => number,
  texture: OffsetTexture,
) {
  for (const key in texture) if (!textureKeys.includes(key)) throw unknownKey(key, textureKeys);
  const { layout, offsets, normals } = texture;
  const at = sup_offset_texture;
  const words = 4 * layout.width * layout.height;
  const toOffsets = lanes[0].array("offsets", offsets, words) + sup_buffer.sizeof;
  const toNormals = lanes[1].array("normals", normals, words) + sup_buffer.sizeof;
  const struct = sizedResult(at.sizeof);
  const { u32 } = heap();
  u32[(struct + at.axes) >>> 2] = enumValue("sup_offset_axes", texture.axes ?? "world", "axes");
  u32[(struct + at.layout) >>> 2] = layout.address;
  u32[(struct + at.offsets) >>> 2] = offsets ? toOffsets : 0;
  u32[(struct + at.normals) >>> 2] = normals ? toNormals : 0;
  check(call(object.world.address, object.id, struct, error));
  lanes[0].take(offsets, words);
  lanes[1].take(normals, words);
}
