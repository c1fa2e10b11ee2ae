// A geometry whose vertices a soft body, a jiggle or a deformer gives.
import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  Matrix4,
  Sphere,
  Vector3,
} from "three";
import { type Deformer, type Jiggle, type Node, SoftBody } from "../index.js";
import { floatsOf } from "./geometry.js";

const toWorld = new Matrix4();
const toLocal = new Matrix4();
const origin = new Vector3();

export const dynamic = (array: Float32Array | Uint32Array, width: number) =>
  new BufferAttribute(array, width).setUsage(DynamicDrawUsage);

/** Its vertices are in the space of `node`, so it draws, culls and is picked as any other. */
export class Surface {
  readonly geometry = new BufferGeometry();
  readonly positions: Float32Array;
  /** For lines, the direction along them. */
  readonly normals: Float32Array;
  #vertexCount: number;
  #version = -1;

  constructor(
    readonly source: SoftBody | Jiggle | Deformer,
    readonly node: Node,
    rest: BufferGeometry,
    readonly indices: Uint32Array,
    readonly isLines = false,
  ) {
    const { geometry } = this;
    const room = source instanceof SoftBody ? source.maxVertexCount : source.vertexCount;
    this.#vertexCount = source.vertexCount;
    this.positions = new Float32Array(3 * room);
    this.normals = new Float32Array(3 * room);
    for (const [name, attribute] of Object.entries(rest.attributes)) {
      // Without tangents, three.js takes them from the surface as it is drawn.
      if (/^(position|normal|tangent|skinIndex|skinWeight)$/.test(name)) continue;
      const floats = new Float32Array(room * attribute.itemSize);
      floats.set(floatsOf(attribute));
      geometry.setAttribute(name, new BufferAttribute(floats, attribute.itemSize));
    }
    geometry.setAttribute("position", dynamic(this.positions, 3));
    geometry.setAttribute("normal", dynamic(this.normals, 3));
    geometry.setIndex(new BufferAttribute(indices, 1));
    for (const group of rest.groups)
      geometry.addGroup(group.start, group.count, group.materialIndex);
    geometry.boundingBox = new Box3();
    geometry.boundingSphere = new Sphere();
  }

  pull() {
    const { source, geometry } = this;
    if (source instanceof SoftBody) this.#followTears(source);
    this.node.readMatrix(toWorld.elements);
    origin.setFromMatrixPosition(toWorld);
    source.read(this.positions, this.normals, origin);
    toLocal.copy(toWorld).invert();
    this.#placeVertices(toLocal.elements, geometry.boundingBox as Box3);
    this.#turnNormals(this.isLines ? toLocal.elements : toWorld.transpose().elements);
    geometry.boundingBox?.getBoundingSphere(geometry.boundingSphere as Sphere);
    geometry.attributes.position.needsUpdate = true;
    geometry.attributes.normal.needsUpdate = true;
  }

  #placeVertices(m: number[], { min, max }: Box3) {
    const p = this.positions;
    min.setScalar(Infinity);
    max.setScalar(-Infinity);
    for (let i = 0; i < 3 * this.#vertexCount; i += 3) {
      const x = m[0] * p[i] + m[4] * p[i + 1] + m[8] * p[i + 2];
      const y = m[1] * p[i] + m[5] * p[i + 1] + m[9] * p[i + 2];
      const z = m[2] * p[i] + m[6] * p[i + 1] + m[10] * p[i + 2];
      p[i] = x;
      p[i + 1] = y;
      p[i + 2] = z;
      if (x < min.x) min.x = x;
      if (y < min.y) min.y = y;
      if (z < min.z) min.z = z;
      if (x > max.x) max.x = x;
      if (y > max.y) max.y = y;
      if (z > max.z) max.z = z;
    }
  }

  #turnNormals(m: number[]) {
    const n = this.normals;
    for (let i = 0; i < 3 * this.#vertexCount; i += 3) {
      const x = m[0] * n[i] + m[4] * n[i + 1] + m[8] * n[i + 2];
      const y = m[1] * n[i] + m[5] * n[i + 1] + m[9] * n[i + 2];
      const z = m[2] * n[i] + m[6] * n[i + 1] + m[10] * n[i + 2];
      const scale = 1 / (Math.sqrt(x * x + y * y + z * z) || 1);
      n[i] = x * scale;
      n[i + 1] = y * scale;
      n[i + 2] = z * scale;
    }
  }

  #followTears(body: SoftBody) {
    if (body.topologyVersion === this.#version && body.vertexCount === this.#vertexCount) return;
    const { version, vertexCount, indices, splitFrom } = body.getTopology();
    this.#version = version;
    this.#vertexCount = vertexCount;
    if (indices?.length !== this.indices.length) return;
    this.indices.set(indices);
    (this.geometry.index as BufferAttribute).needsUpdate = true;
    for (const attribute of Object.values(this.geometry.attributes) as BufferAttribute[]) {
      for (const [i, from] of splitFrom?.entries() ?? [])
        attribute.copyAt(body.inputCount + i, attribute, from);
      attribute.needsUpdate = true;
    }
  }

  dispose() {
    this.geometry.dispose();
  }
}
