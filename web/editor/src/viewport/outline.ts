// Draws a line round what is selected, even where that is hidden.
import {
  type Camera,
  Color,
  DoubleSide,
  MeshBasicMaterial,
  type Object3D,
  type Scene,
  ShaderMaterial,
  Vector2,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { FullScreenQuad } from "three/addons/postprocessing/Pass.js";
import { colors } from "./settings.js";

const LAYER = 1;

const vertexShader = `
varying vec2 place;
void main() {
  place = uv;
  gl_Position = vec4(position.xy, 0.0, 1.0);
}`;

// Each tap falls between texels, which smooths the edge.
const fragmentShader = `
uniform sampler2D mask;
uniform vec2 reach;
uniform vec3 color;
varying vec2 place;
float at(float x, float y) { return texture2D(mask, place + reach * vec2(x, y)).r; }
void main() {
  float near = at(1.0, 1.0) + at(-1.0, 1.0) + at(1.0, -1.0) + at(-1.0, -1.0);
  gl_FragColor = vec4(color, min(near, 1.0) * (1.0 - near / 4.0) * 1.5);
}`;

export class Outline {
  readonly #mask = new WebGLRenderTarget(1, 1, { depthBuffer: false });
  readonly #white = new MeshBasicMaterial({ side: DoubleSide, fog: false });
  readonly #reach = new Vector2();
  readonly #quad = new FullScreenQuad(
    new ShaderMaterial({
      uniforms: {
        mask: { value: this.#mask.texture },
        reach: { value: this.#reach },
        color: { value: new Color(colors.selected).convertLinearToSRGB() },
      },
      vertexShader,
      fragmentShader,
      transparent: true,
      depthTest: false,
    }),
  );

  draw(renderer: WebGLRenderer, scene: Scene, camera: Camera, objects: Object3D[]) {
    if (objects.length === 0) return;
    const { x, y } = renderer.getDrawingBufferSize(this.#reach);
    this.#mask.setSize(x, y);
    this.#reach.set(1 / x, 1 / y).multiplyScalar(0.8 * renderer.getPixelRatio());
    const { background } = scene;
    for (const object of objects) object.layers.enable(LAYER);
    camera.layers.set(LAYER);
    Object.assign(scene, { background: null, overrideMaterial: this.#white });
    renderer.setRenderTarget(this.#mask);
    renderer.setClearColor(0);
    renderer.clear();
    renderer.render(scene, camera);
    renderer.setRenderTarget(null);
    Object.assign(scene, { background, overrideMaterial: null });
    camera.layers.set(0);
    for (const object of objects) object.layers.disable(LAYER);
    this.#quad.render(renderer);
  }
}
