// Steps a jiggle in shaders/jiggle.frag, and adds its offsets in a mesh's vertex shader.
import {
  BufferAttribute,
  BufferGeometry,
  Camera,
  DataArrayTexture,
  DataTexture,
  DynamicDrawUsage,
  FloatType,
  GLSL3,
  type Material,
  Mesh,
  MeshDepthMaterial,
  MeshDistanceMaterial,
  NearestFilter,
  NoBlending,
  RawShaderMaterial,
  RGBFormat,
  type Texture,
  Uniform,
  UniformsGroup,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import {
  type Jiggle,
  type JiggleRenderer,
  jiggleShader,
  SuppleError,
  TextureLayout,
} from "../index.js";
import type { View } from "./link.js";

const coveringTriangle = "in vec3 position; void main() { gl_Position = vec4(position, 1.0); }";
const anyCamera = new Camera();

/** One serves every jiggle, since a GPU has few places for blocks of uniforms. */
class Pass {
  readonly block: Float32Array;
  readonly mesh: Mesh<BufferGeometry, RawShaderMaterial>;

  constructor(floats: number) {
    this.block = new Float32Array(floats);
    const corners = new BufferAttribute(Float32Array.of(-1, -1, 0, 3, -1, 0, -1, 3, 0), 3);
    const material = new RawShaderMaterial({
      glslVersion: GLSL3,
      vertexShader: coveringTriangle,
      fragmentShader: jiggleShader.replace(/^#version.*/, ""),
      uniforms: {
        supple_places: { value: null },
        supple_weights: { value: null },
        supple_state: { value: null },
      },
      blending: NoBlending,
      depthTest: false,
    });
    const group = new UniformsGroup().setName("SuppleJiggle").setUsage(DynamicDrawUsage);
    material.uniformsGroups = [group.add(new Uniform(this.block))];
    this.mesh = new Mesh(new BufferGeometry().setAttribute("position", corners), material);
    this.mesh.frustumCulled = false;
  }
}

const passes = new WeakMap<WebGLRenderer, Pass>();

/** A copy of `material` that adds each vertex's offset, which is on the world's axes. */
function withOffsets<T extends Material>(material: T, offsets: Texture): T {
  const copy = material.clone();
  copy.customProgramCacheKey = () => `${material.customProgramCacheKey()} supple_offsets`;
  copy.onBeforeCompile = (shader, renderer) => {
    material.onBeforeCompile(shader, renderer);
    shader.uniforms.supple_offsets = { value: offsets };
    shader.vertexShader = `uniform highp sampler2D supple_offsets;\n${shader.vertexShader}`.replace(
      "#include <project_vertex>",
      `int supple_width = textureSize(supple_offsets, 0).x;
       ivec2 supple_texel = ivec2(gl_VertexID % supple_width, gl_VertexID / supple_width);
       transformed += inverse(mat3(modelMatrix)) * texelFetch(supple_offsets, supple_texel, 0).xyz;
       #include <project_vertex>`,
    );
  };
  return copy;
}

export class GpuJiggle implements View, JiggleRenderer {
  /** Vertex i has its offset in column i % width of row i / width. */
  readonly offsets: WebGLRenderTarget;
  #state: WebGLRenderTarget;
  #next: WebGLRenderTarget;
  readonly #places: DataTexture;
  readonly #weights: DataArrayTexture;
  readonly #before: Partial<Mesh>;

  /** @internal */
  constructor(
    readonly jiggle: Jiggle,
    readonly object: Mesh,
    readonly renderer: WebGLRenderer,
  ) {
    if (!renderer.extensions.has("EXT_color_buffer_float"))
      throw new SuppleError("unsupported", "a jiggle on the GPU needs EXT_color_buffer_float");
    const layout = new TextureLayout({ vertexCount: jiggle.vertexCount });
    const { width, height } = layout;
    jiggle.moveToGpu(layout);
    layout.dispose();

    const exact = { type: FloatType, minFilter: NearestFilter, magFilter: NearestFilter };
    [this.#state, this.#next, this.offsets] = [3, 3, 1].map(
      (count) => new WebGLRenderTarget(width, height, { ...exact, count, depthBuffer: false }),
    );
    for (const target of [this.#state, this.#next]) renderer.initRenderTarget(target);
    this.#places = new DataTexture(null, width, height, RGBFormat, FloatType);
    this.#places.internalFormat = "RGB32F";
    this.#weights = new DataArrayTexture(null, width, height, 2);
    this.#weights.type = FloatType;

    const { material, customDepthMaterial, customDistanceMaterial, frustumCulled } = object;
    this.#before = { material, customDepthMaterial, customDistanceMaterial, frustumCulled };
    const moved = <T extends Material>(each: T) => withOffsets(each, this.offsets.texture);
    object.material = Array.isArray(material) ? material.map(moved) : moved(material);
    object.customDepthMaterial = moved(customDepthMaterial ?? new MeshDepthMaterial());
    object.customDistanceMaterial = moved(customDistanceMaterial ?? new MeshDistanceMaterial());
    object.frustumCulled = false;
  }

  /** @internal */
  pull() {
    const { renderer } = this;
    const [target, isXr] = [renderer.getRenderTarget(), renderer.xr.enabled];
    renderer.xr.enabled = false;
    this.jiggle.drawPasses(this);
    renderer.xr.enabled = isXr;
    renderer.setRenderTarget(target);
  }

  uploadWeights(weights: Float32Array) {
    this.#weights.image.data = weights;
    this.#weights.needsUpdate = true;
  }

  uploadPlaces(places: Float32Array) {
    this.#places.image.data = places;
    this.#places.needsUpdate = true;
  }

  step(uniforms: Float32Array) {
    const written = this.#next;
    this.#draw(uniforms, written);
    this.#next = this.#state;
    this.#state = written;
  }

  show(uniforms: Float32Array) {
    this.#draw(uniforms, this.offsets);
  }

  #draw(block: Float32Array, target: WebGLRenderTarget) {
    const { renderer } = this;
    const pass = passes.get(renderer) ?? new Pass(block.length);
    passes.set(renderer, pass);
    pass.block.set(block);
    const { uniforms } = pass.mesh.material;
    uniforms.supple_places.value = this.#places;
    uniforms.supple_weights.value = this.#weights;
    uniforms.supple_state.value = this.#state.textures;
    renderer.setRenderTarget(target);
    renderer.render(pass.mesh, anyCamera);
  }

  /** @internal */
  dispose() {
    const { material, customDepthMaterial, customDistanceMaterial } = this.object;
    const materials = [material, customDepthMaterial, customDistanceMaterial].flat();
    const images = [this.#state, this.#next, this.offsets, this.#places, this.#weights];
    for (const each of [...materials, ...images]) each?.dispose();
    Object.assign(this.object, this.#before);
  }
}
