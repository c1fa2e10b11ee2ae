// Sprites, points, triangles and streaks, as instances.
import {
  DynamicDrawUsage,
  Float32BufferAttribute,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  type ShaderMaterial,
} from "three";
import type { Emitter, ParticleBuffers, ParticleQuery, ParticleRender } from "../../index.js";
import { type Batch, Upload } from "./batch.js";

const quad = [-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0];
const triangle = [0, 1, 0, -Math.sqrt(0.75), -0.5, 0, Math.sqrt(0.75), -0.5, 0];

export class SpriteBatch implements Batch {
  readonly mesh: Mesh<InstancedBufferGeometry, ShaderMaterial>;
  readonly #buffers: ParticleBuffers = {};
  readonly #uploads: Upload[] = [];

  constructor(render: ParticleRender, material: ShaderMaterial, room: number) {
    const geometry = new InstancedBufferGeometry();
    const isTriangle = render.as === "triangle";
    geometry.setAttribute("position", new Float32BufferAttribute(isTriangle ? triangle : quad, 3));
    geometry.setIndex(isTriangle ? [0, 1, 2] : [0, 1, 2, 2, 1, 3]);
    const widths = {
      ...{ positions: 3, sizes: 1, colors: 4, frames: 1 },
      ...(render.flat ? { orientations: 4 } : { rotations: 1 }),
      ...(render.as === "streak" && { velocities: 3, ages: 1 }),
    };
    for (const [name, width] of Object.entries(widths)) {
      const array = new (name === "frames" ? Uint32Array : Float32Array)(room * width);
      const attribute = new InstancedBufferAttribute(array, width).setUsage(DynamicDrawUsage);
      geometry.setAttribute(name, attribute);
      Object.assign(this.#buffers, { [name]: array });
      this.#uploads.push(new Upload(attribute));
    }
    this.mesh = new Mesh(geometry, material);
  }

  pull(emitter: Emitter, query: ParticleQuery) {
    const count = emitter.read(this.#buffers, query);
    this.mesh.geometry.instanceCount = count;
    this.mesh.visible = count > 0;
    for (let i = 0; i < this.#uploads.length; i++) this.#uploads[i].send(count);
  }

  dispose() {
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }
}
