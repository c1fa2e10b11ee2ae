// Draws the edges of soft bodies, coloured by how far they are stretched or squeezed.
import { type SceneMesh, SoftBody } from "supple";
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  Group,
  LineBasicMaterial,
  LineSegments,
  Vector3,
} from "three";
import type { Run } from "../simulation/run.js";
import { matrixOf } from "./selected.js";

/** The strain at which a colour is full. */
export const FULL_STRAIN = 0.05;
const [squeezed, slack, stretched] = ["#2f7bff", "#d8dde6", "#ff3326"].map((hex) => new Color(hex));
const material = new LineBasicMaterial({ vertexColors: true, toneMapped: false, fog: false });

// The springs of ropes and clones run inside what is drawn.
const inner = Object.assign(material.clone(), { depthTest: false, transparent: true });

/** The two ends of each, once. */
export function edgesOf({ faceSizes, corners, lines, vertexCount }: SceneMesh): number[] {
  const edges = new Set<number>();
  const add = (a: number, b: number) => edges.add(Math.min(a, b) * vertexCount + Math.max(a, b));
  let first = 0;
  for (const size of faceSizes ?? []) {
    for (let k = 0; corners && k < size; k++)
      add(corners[first + k], corners[first + ((k + 1) % size)]);
    first += size;
  }
  for (let i = 0; lines && i < lines.length; i += 2) add(lines[i], lines[i + 1]);
  return [...edges].flatMap((edge) => [Math.floor(edge / vertexCount), edge % vertexCount]);
}

/** Clones come without their links, so each is joined to those that are nearest. */
export function nearestPairs({ positions, vertexCount }: SceneMesh): number[] {
  const points = Array.from({ length: Math.min(vertexCount, 3000) }, (_, i) =>
    new Vector3().fromArray(positions as Float32Array, 3 * i),
  );
  return points.flatMap((point, i) => {
    const distances = points.map((other) => point.distanceTo(other) || Infinity);
    const reach = 1.1 * Math.min(...distances);
    return distances.flatMap((distance, k) => (distance <= reach ? [i, k] : []));
  });
}

class Springs {
  readonly lines = new LineSegments(new BufferGeometry(), material);
  readonly #ends: number[];

  constructor(
    readonly run: Run,
    readonly body: SoftBody,
    readonly mesh: SceneMesh,
    readonly node: number,
  ) {
    this.#ends = body.mode === "clones" ? nearestPairs(mesh) : edgesOf(mesh);
    for (const name of ["position", "color"])
      this.lines.geometry.setAttribute(
        name,
        new BufferAttribute(new Float32Array(3 * this.#ends.length), 3),
      );
    this.lines.frustumCulled = false;
    if (!mesh.triangleCount) this.lines.material = inner;
  }

  update(eye: Vector3) {
    const { position, color } = this.lines.geometry.attributes;
    const now = new Float32Array(3 * this.body.vertexCount);
    this.body.read(now);
    const [rest, matrix] = [this.mesh.positions as Float32Array, matrixOf(this.run, this.node)];
    const [a, b, shade] = [new Vector3(), new Vector3(), new Color()];
    const canTear = this.body.maxVertexCount > this.body.inputCount;
    for (let end = 0; end < this.#ends.length; end += 2) {
      const [from, to] = [3 * this.#ends[end], 3 * this.#ends[end + 1]];
      const length = a
        .fromArray(rest, from)
        .applyMatrix4(matrix)
        .distanceTo(b.fromArray(rest, to).applyMatrix4(matrix));
      const strain = a.fromArray(now, from).distanceTo(b.fromArray(now, to)) / length - 1 || 0;
      if (canTear && strain > 1) b.copy(a); // its ends are on two sides of a tear
      shade.lerpColors(
        slack,
        strain > 0 ? stretched : squeezed,
        Math.min(Math.abs(strain) / FULL_STRAIN, 1) ** 0.5,
      );
      // A little nearer the eye, they are not lost in the faces that they edge.
      a.lerp(eye, 0.01).toArray(position.array, 3 * end);
      b.lerp(eye, 0.01).toArray(position.array, 3 * end + 3);
      shade.toArray(color.array, 3 * end);
      shade.toArray(color.array, 3 * end + 3);
    }
    position.needsUpdate = color.needsUpdate = true;
  }
}

export class Strain {
  readonly group = new Group();
  #run: Run | null = null;
  #springs: Springs[] = [];

  /** Null shows nothing. */
  update(run: Run | null, eye: Vector3) {
    if (run !== this.#run) {
      for (const { lines } of this.#springs) lines.removeFromParent().geometry.dispose();
      this.#run = run;
      this.#springs = (run?.view.instance.objects ?? []).flatMap((body, i) => {
        if (!run || !(body instanceof SoftBody) || body.mode === "rigid") return [];
        const { meshes, objects } = run.take.scene;
        return [new Springs(run, body, meshes[objects[i].mesh], objects[i].node)];
      });
      for (const { lines } of this.#springs) this.group.add(lines);
    }
    for (const springs of this.#springs) springs.update(eye);
  }
}
