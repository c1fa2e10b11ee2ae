// Shows weights as colours: on a mesh that stands in for the real one, or as dots.
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DataTexture,
  DoubleSide,
  LinearFilter,
  Mesh,
  MeshLambertMaterial,
  SRGBColorSpace,
  Vector3,
} from "three";
import type { Sketch } from "../sketch.js";
import type { Subject } from "./subject.js";

/** From a weight of 0 to one of 1, evenly. */
export const HEAT = ["#31479a", "#1fa6c9", "#4cc764", "#f2cc3d", "#f0382b"];
const stops = HEAT.map((hex) => new Color(hex));
const MOST_DOTS = 400; // on a surface
const SHADES = 16;

function heatOf(weight: number): Color {
  const place = weight * (stops.length - 1);
  const stop = Math.min(Math.floor(place), stops.length - 2);
  return new Color().lerpColors(stops[stop], stops[stop + 1], place - stop);
}

/** Looked up for each pixel, so that all the colours show between two vertices. */
function makeRamp(): DataTexture {
  const texels = stops.flatMap((stop) =>
    [16, 8, 0].map((bits) => (stop.getHex() >> bits) & 255).concat(255),
  );
  const ramp = new DataTexture(Uint8Array.from(texels), stops.length, 1);
  return Object.assign(ramp, {
    colorSpace: SRGBColorSpace,
    magFilter: LinearFilter,
    minFilter: LinearFilter,
    needsUpdate: true,
  });
}

const map = makeRamp();
// It glows a little, so that a weight reads alike in the light and the shade.
const material = new MeshLambertMaterial({
  map,
  color: "#d0d0d0",
  emissiveMap: map,
  emissive: "#a8a8a8",
  flatShading: true,
  side: DoubleSide,
  fog: false,
  toneMapped: false,
});

export class HeatMap {
  readonly mesh = new Mesh(new BufferGeometry(), material);
  /** Of its points, in the world. */
  readonly positions: Float32Array;
  readonly #wasVisible: boolean;

  constructor(readonly subject: Subject) {
    const { geometry } = this.mesh;
    this.positions = new Float32Array(3 * subject.pointCount);
    geometry.setAttribute("position", new BufferAttribute(this.positions, 3));
    geometry.setAttribute("uv", new BufferAttribute(new Float32Array(2 * subject.pointCount), 2));
    if (subject.triangles) geometry.setIndex(new BufferAttribute(subject.triangles, 1));
    Object.assign(this.mesh, {
      frustumCulled: false,
      castShadow: true,
      visible: Boolean(subject.triangles),
    });
    this.#wasVisible = subject.drawn?.visible ?? false;
    if (subject.drawn) subject.drawn.visible = false;
  }

  update(values: Float32Array) {
    const { position, uv } = this.mesh.geometry.attributes;

    this.subject.read(this.positions);
    for (const [i, weight] of this.subject.spread(values).entries())
      uv.setX(i, (0.5 + weight * (stops.length - 1)) / stops.length);
    position.needsUpdate = uv.needsUpdate = true;
  }

  /** The points that hold a weight, unless they are so many that the surface says as much. */
  draw(sketch: Sketch, values: Float32Array) {
    const { triangles, count } = this.subject;
    if (triangles && count > MOST_DOTS) return;
    const shades = Array.from({ length: SHADES + 1 }, () => [] as Vector3[]);
    for (const [i, weight] of values.entries())
      shades[Math.round(weight * SHADES)].push(new Vector3().fromArray(this.positions, 3 * i));
    const radius = !triangles ? 4.5 : count < 100 ? 3 : 1.2;
    for (const [i, points] of shades.entries())
      sketch.dots(points, radius, {
        color: heatOf(i / SHADES).getStyle(),
        alpha: triangles ? 0.6 : 1,
      });
  }

  dispose() {
    if (this.subject.drawn) this.subject.drawn.visible = this.#wasVisible;
    this.mesh.removeFromParent().geometry.dispose();
  }
}
