// A scene's image files, and the built-in sprites.
import {
  ClampToEdgeWrapping,
  DataTexture,
  ImageLoader,
  LinearFilter,
  LinearMipmapLinearFilter,
  MirroredRepeatWrapping,
  NearestFilter,
  RepeatWrapping,
  SRGBColorSpace,
  Texture,
} from "three";
import {
  drawSprite,
  type SceneTexture,
  type Sprite,
  SuppleError,
  spriteColumns,
} from "../index.js";

const wraps = {
  repeat: RepeatWrapping,
  clamp: ClampToEdgeWrapping,
  mirror: MirroredRepeatWrapping,
};

/** Loads each file once. Keep one across rebuilds of a scene, and they wait for nothing. */
export class TextureStore {
  readonly #files = new Map<string, { original: Texture; loaded: Promise<void> }>();
  readonly #urlOf: (file: string) => string;

  /** `where` is the URL of the .sup or of its folder, or gives the URL of each file. */
  constructor(where: string | URL | ((file: string) => string) = "") {
    const folder = String(where)
      .replace(/[?#].*/, "")
      .replace(/[^/]*$/, "");
    this.#urlOf = typeof where === "function" ? where : (file) => folder + encodeURIComponent(file);
  }

  /** Has it read again when it is next used. */
  forget(file: string) {
    this.#files.delete(file);
  }

  async #load(file: string, into: Texture) {
    const url = this.#urlOf(file);
    try {
      into.image = await new ImageLoader().loadAsync(url);
    } catch {
      this.forget(file);
      throw new SuppleError("io", `the texture ${file} cannot be read from ${url}`);
    }
  }

  /** @internal A texture of the caller's own, whose image is shared. */
  make(from: SceneTexture, isColor: boolean): { texture: Texture; loaded: Promise<void> } {
    let entry = this.#files.get(from.file);
    if (!entry) {
      const original = new Texture();
      entry = { original, loaded: this.#load(from.file, original) };
      this.#files.set(from.file, entry);
    }
    const texture = new Texture();
    texture.source = entry.original.source;
    texture.flipY = false;
    texture.anisotropy = 4;
    texture.channel = from.uvSet;
    texture.wrapS = wraps[from.wrapU];
    texture.wrapT = wraps[from.wrapV];
    texture.offset.fromArray(from.offset);
    texture.repeat.fromArray(from.scale);
    texture.rotation = from.rotation;
    if (from.nearest) texture.magFilter = NearestFilter;
    if (isColor) texture.colorSpace = SRGBColorSpace;
    const show = () => {
      texture.needsUpdate = true;
    };
    if (texture.image) show();
    return { texture, loaded: texture.image ? entry.loaded : entry.loaded.then(show) };
  }
}

const SPRITE_PIXELS = 128;
const sprites = new Map<Sprite, DataTexture>();

/** Shared, and kept for good. */
export function spriteTexture(sprite: Sprite): Texture {
  let texture = sprites.get(sprite);
  if (texture) return texture;
  const side = SPRITE_PIXELS * spriteColumns(sprite);
  texture = new DataTexture(drawSprite(sprite, side), side, side);
  texture.colorSpace = SRGBColorSpace;
  texture.generateMipmaps = true;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  sprites.set(sprite, texture);
  return texture;
}
