// Lines on the ground, a power of ten apart, that fade into the distance.
import { Color, DoubleSide, Mesh, PlaneGeometry, ShaderMaterial, type Vector3 } from "three";

const vertexShader = `
varying vec2 place;
varying vec2 offset;
void main() {
  vec4 world = modelMatrix * vec4(position, 1.0);
  place = world.xz;
  offset = position.xz;
  gl_Position = projectionMatrix * viewMatrix * world;
}`;

const fragmentShader = `
uniform float spacing;
uniform float fine;
uniform vec3 ink;
varying vec2 place;
varying vec2 offset;
float lines(vec2 cells, vec2 pixel) {
  vec2 away = abs(fract(cells - 0.5) - 0.5) / pixel;
  return max(1.0 - min(away.x, away.y), 0.0) * (1.0 - smoothstep(0.1, 0.4, max(pixel.x, pixel.y)));
}
void main() {
  vec2 cells = place / spacing, pixel = fwidth(cells);
  float alpha = max(0.07 * fine * lines(cells, pixel), mix(0.07, 0.14, fine) * lines(cells / 10.0, pixel / 10.0));
  vec2 axes = max(1.0 - abs(cells) / pixel, 0.0);
  vec3 color = mix(mix(ink, vec3(0.35, 0.55, 1.0), axes.x), vec3(0.95, 0.35, 0.35), axes.y);
  alpha = max(alpha, 0.35 * max(axes.x, axes.y));
  gl_FragColor = vec4(color, alpha * (1.0 - smoothstep(0.25, 1.0, length(offset))));
}`;

export class Grid {
  readonly #uniforms = { spacing: { value: 1 }, fine: { value: 1 }, ink: { value: new Color() } };
  readonly mesh = new Mesh(
    new PlaneGeometry(2, 2, 8, 8).rotateX(-Math.PI / 2),
    new ShaderMaterial({
      uniforms: this.#uniforms,
      vertexShader,
      fragmentShader,
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
    }),
  );

  update(target: Vector3, distance: number, isOnLight: boolean) {
    const level = Math.log10(distance / 4);
    this.#uniforms.spacing.value = 10 ** Math.floor(level);
    this.#uniforms.fine.value = 1 - (level - Math.floor(level));
    this.#uniforms.ink.value.setScalar(isOnLight ? 0 : 1);
    this.mesh.renderOrder = -1;
    this.mesh.position.copy(target).setY(0);
    this.mesh.scale.setScalar(2 * distance + Math.abs(target.y));
  }
}
