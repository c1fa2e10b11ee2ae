// Carries a weight for each of a file's vertices to every vertex that is simulated and drawn.
import type { Scene, SceneMesh } from "supple";
import { Vector3 } from "three";

type Blend = { from: number[]; shares: number[] };
const STEEPEST = 1e6; // the tangent of half an angle, for a point on an edge

export const sourceOf = ({ sourceCount, copiedFrom }: SceneMesh, vertex: number) =>
  vertex < sourceCount || !copiedFrom ? vertex : copiedFrom[vertex - sourceCount];

const placeOf = (mesh: SceneMesh, vertex: number) =>
  new Vector3().fromArray(mesh.positions as Float32Array, 3 * vertex);

/** Floater's mean value coordinates: exact on edges and in triangles, and close in quads. */
function blendInFace(mesh: SceneMesh, from: number[], vertex: number): Blend {
  const point = placeOf(mesh, vertex);
  const spokes = from.map((corner) => placeOf(mesh, corner).sub(point));
  const tangents = spokes.map((spoke, i) => {
    const next = spokes[(i + 1) % spokes.length];
    const angle = Math.atan2(spoke.clone().cross(next).length(), spoke.dot(next));
    return Math.min(Math.tan(angle / 2), STEEPEST);
  });
  const before = (i: number) => tangents[(i + from.length - 1) % from.length];
  return { from, shares: spokes.map((s, i) => (before(i) + tangents[i]) / (s.length() || 1e-20)) };
}

/** For lines: between the two nearest. */
function blendOnLine(mesh: SceneMesh, count: number, vertex: number): Blend {
  const point = placeOf(mesh, vertex);
  const distances = Array.from({ length: count }, (_, i) => placeOf(mesh, i).distanceTo(point));
  const from = [...distances.keys()].sort((a, b) => distances[a] - distances[b]).slice(0, 2);
  return { from, shares: from.map((i) => 1 / (distances[i] || 1e-20)) };
}

/** Subdividing keeps the order of faces, and makes as many triangles of each triangle. */
function findBlends(fine: SceneMesh, coarse: SceneMesh): Blend[] {
  const blends: Blend[] = [];
  const { triangles } = fine;
  const split = fine.triangleCount / coarse.triangleCount;
  let [corner, first] = [0, 0];
  for (const size of (fine.triangleCount && coarse.faceSizes) || []) {
    const face = coarse.corners?.subarray(corner, corner + size) ?? [];
    const from = Array.from(face, (vertex) => sourceOf(coarse, vertex));
    const end = first + 3 * (size - 2) * split;
    for (const vertex of triangles?.subarray(first, end) ?? [])
      if (vertex >= coarse.sourceCount) blends[vertex] ??= blendInFace(fine, from, vertex);
    [corner, first] = [corner + size, end];
  }
  for (let vertex = coarse.sourceCount; vertex < fine.sourceCount; vertex++)
    blends[vertex] ??= blendOnLine(fine, coarse.sourceCount, vertex);
  return blends;
}

const knownBlends = new WeakMap<SceneMesh, Blend[]>();

/** `coarse` is the mesh before it was subdivided, if it was. */
export function spread(values: ArrayLike<number>, mesh: SceneMesh, coarse?: SceneMesh) {
  const weights = new Float32Array(mesh.vertexCount);
  if (values.length !== mesh.sourceCount) {
    if (values.length !== coarse?.sourceCount) throw new RangeError("the map is of another mesh");
    const blends = knownBlends.get(mesh) ?? findBlends(mesh, coarse);
    knownBlends.set(mesh, blends);
    for (let vertex = values.length; vertex < mesh.sourceCount; vertex++) {
      const { from, shares } = blends[vertex];
      const sum = shares.reduce((total, share, i) => total + share * values[from[i]], 0);
      const weight = sum / shares.reduce((total, share) => total + share);
      weights[vertex] = Math.round(weight * 1e4) / 1e4; // so that a pinned edge is held, at just 1
    }
  }
  weights.set(values);
  for (let vertex = mesh.sourceCount; vertex < mesh.vertexCount; vertex++)
    weights[vertex] = weights[sourceOf(mesh, vertex)];
  return weights;
}

/** For the mesh of one of a scene's objects. */
export function spreadOver(scene: Scene, object: number, values: ArrayLike<number>) {
  const { mesh, node } = scene.objects[object];
  const coarse = scene.meshes[scene.nodes[node]?.mesh];
  return spread(values, scene.meshes[mesh] ?? coarse, coarse);
}
