// Draws what is simulated: surfaces, ropes, clones, and bones that move no mesh.
import {
  type BufferGeometry,
  DynamicDrawUsage,
  InstancedMesh,
  type Material,
  Matrix4,
  Mesh,
  Sphere,
  Vector3,
} from "three";
import { type Chain, type Node, SoftBody } from "../../index.js";
import type { View } from "../link.js";
import type { Surface } from "../surface.js";
import { Tubes } from "../tubes.js";

type Materials = Material | Material[];
const [matrix, piece] = [new Matrix4(), new Matrix4()];

export class SurfaceView implements View {
  readonly object: Mesh;

  constructor(
    readonly surface: Surface,
    material: Materials,
  ) {
    this.object = new Mesh(surface.geometry, material);
  }

  pull() {
    this.surface.pull();
  }

  dispose() {
    this.surface.dispose();
  }
}

const THINNEST_ROPE = 0.002; // m

export class RopeView implements View {
  readonly object: Mesh;
  readonly #tubes: Tubes;
  readonly #bounds = new Sphere();

  constructor(
    readonly surface: Surface,
    material: Materials,
  ) {
    this.#tubes = new Tubes(surface.indices.length / 2);
    this.#tubes.geometry.boundingSphere = this.#bounds;
    this.object = new Mesh(this.#tubes.geometry, [material].flat()[0]);
  }

  pull() {
    const { surface } = this;
    surface.pull();
    surface.node.readMatrix(matrix.elements);
    const thickness = surface.source instanceof SoftBody ? surface.source.thickness : 0;
    const radius = Math.max(thickness, THINNEST_ROPE) / (matrix.getMaxScaleOnAxis() || 1);
    this.#tubes.update(surface.indices, surface.positions, radius, surface.normals);
    this.#bounds.copy(surface.geometry.boundingSphere as Sphere).radius += radius;
  }

  dispose() {
    this.#tubes.geometry.dispose();
  }
}

/** Clones, or a rigid body. They are in the space of `node`, which may mirror them. */
export class PiecesView implements View {
  readonly object: InstancedMesh;
  readonly #matrices: Float64Array;

  constructor(
    readonly body: SoftBody,
    readonly node: Node,
    geometry: BufferGeometry,
    material: Materials,
  ) {
    const count = body.mode === "rigid" ? 1 : body.inputCount;
    this.#matrices = new Float64Array(16 * count);
    this.object = new InstancedMesh(geometry, material, count);
    this.object.instanceMatrix.setUsage(DynamicDrawUsage);
  }

  pull() {
    const { object } = this;
    this.body.readMatrices(this.#matrices);
    this.node.readMatrix(matrix.elements);
    matrix.invert();
    for (let i = 0; i < object.count; i++)
      object.setMatrixAt(i, piece.fromArray(this.#matrices, 16 * i).premultiply(matrix));
    object.instanceMatrix.needsUpdate = true;
    object.computeBoundingSphere();
    object.boundingBox = null;
  }

  dispose() {
    this.object.dispose();
    this.object.geometry.dispose();
  }
}

export class StrandsView implements View {
  readonly object: Mesh;
  readonly #tubes: Tubes;
  readonly #ends: Uint32Array;
  readonly #points: Float32Array;

  constructor(
    readonly chain: Chain,
    material: Material,
  ) {
    const { bones } = chain.getStats();
    this.#tubes = new Tubes(bones);
    this.#tubes.geometry.boundingSphere = new Sphere(new Vector3(), Infinity);
    this.#ends = Uint32Array.from(new Array(2 * bones).keys());
    this.#points = new Float32Array(6 * bones);
    this.object = new Mesh(this.#tubes.geometry, material);
    this.object.matrixAutoUpdate = this.object.matrixWorldAutoUpdate = false;
  }

  pull() {
    const { bones } = this.chain.getBones();
    for (const [i, { from, to }] of bones.entries()) this.#points.set([...from, ...to], 6 * i);
    this.#tubes.update(this.#ends, this.#points, Math.max(bones[0]?.radius ?? 0, THINNEST_ROPE));
  }

  dispose() {
    this.#tubes.geometry.dispose();
  }
}
