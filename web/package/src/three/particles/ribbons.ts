import { BufferGeometry, Mesh, type ShaderMaterial } from "three";
import type { Emitter, ParticleQuery } from "../../index.js";
import { dynamic } from "../surface.js";
import { type Batch, Upload } from "./batch.js";

export class RibbonBatch implements Batch {
  readonly mesh: Mesh<BufferGeometry, ShaderMaterial>;
  readonly #vertices;
  readonly #uploads: Upload[];
  readonly #indices: Upload;

  constructor(material: ShaderMaterial, room: number) {
    const [positions, uvs, colors] = [3, 2, 4].map((width) => new Float32Array(2 * room * width));
    const indices = new Uint32Array(6 * room);
    this.#vertices = { positions, uvs, colors, indices, vertexCount: 0, indexCount: 0 };
    const attributes = {
      position: dynamic(positions, 3),
      uv: dynamic(uvs, 2),
      colors: dynamic(colors, 4),
    };
    this.#uploads = Object.values(attributes).map((attribute) => new Upload(attribute));
    this.#indices = new Upload(dynamic(indices, 1));
    const geometry = new BufferGeometry().setIndex(this.#indices.attribute);
    Object.assign(geometry.attributes, attributes);
    this.mesh = new Mesh(geometry, material);
  }

  pull(emitter: Emitter, query: ParticleQuery) {
    emitter.readVertices(this.#vertices, query);
    const { vertexCount, indexCount } = this.#vertices;
    this.mesh.geometry.setDrawRange(0, indexCount);
    this.mesh.visible = indexCount > 0;
    this.#indices.send(indexCount);
    for (let i = 0; i < this.#uploads.length; i++) this.#uploads[i].send(vertexCount);
  }

  dispose() {
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }
}
