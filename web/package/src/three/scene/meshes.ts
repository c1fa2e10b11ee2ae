// A cooked scene's meshes, as three.js geometry.
import { BufferAttribute, BufferGeometry } from "three";
import type { SceneMesh } from "../../index.js";

/** three.js blends four joints a vertex, so the heaviest four share the rest's weight. */
function addSkinWeights(
  geometry: BufferGeometry,
  { joints, weights, influences, vertexCount }: SceneMesh,
) {
  if (!joints || !weights) return;
  const [kept, shares] = [new Uint16Array(4 * vertexCount), new Float32Array(4 * vertexCount)];
  const order = [...new Array(influences).keys()];
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    const first = vertex * influences;
    if (influences > 4) order.sort((a, b) => weights[first + b] - weights[first + a]);
    let total = 0;
    for (let k = 0; k < 4; k++) total += weights[first + order[k]];
    for (let k = 0; k < 4; k++) {
      kept[4 * vertex + k] = joints[first + order[k]];
      shares[4 * vertex + k] = total ? weights[first + order[k]] / total : Number(k === 0);
    }
  }
  geometry.setAttribute("skinIndex", new BufferAttribute(kept, 4));
  geometry.setAttribute("skinWeight", new BufferAttribute(shares, 4));
}

function addMorphs(geometry: BufferGeometry, { morphs, normals, vertexCount }: SceneMesh) {
  if (!morphs.length) return;
  const targets = (key: "positions" | "normals") =>
    morphs.map((morph) => {
      const attribute = new BufferAttribute(morph[key] ?? new Float32Array(3 * vertexCount), 3);
      attribute.name = morph.name;
      return attribute;
    });
  geometry.morphTargetsRelative = true;
  geometry.morphAttributes.position = targets("positions");
  if (normals && morphs.some((morph) => morph.normals))
    geometry.morphAttributes.normal = targets("normals");
}

/** Of its triangles, or if it has none of its lines. It shares the scene's arrays. */
export function makeGeometry(mesh: SceneMesh): BufferGeometry {
  const geometry = new BufferGeometry();
  const add = (name: string, array: Float32Array | null, width: number) =>
    array && geometry.setAttribute(name, new BufferAttribute(array, width));
  add("position", mesh.positions ?? new Float32Array(), 3);
  add("normal", mesh.normals, 3);
  add("color", mesh.colors, 4);
  for (const [set, uvs] of mesh.uvs.entries()) add(`uv${set || ""}`, uvs, 2);
  geometry.setIndex(new BufferAttribute(indicesOf(mesh), 1));
  for (const [i, part] of mesh.parts.entries()) {
    if (mesh.triangleCount) geometry.addGroup(3 * part.firstTriangle, 3 * part.triangleCount, i);
    else geometry.addGroup(2 * part.firstLine, 2 * part.lineCount, i);
  }
  addSkinWeights(geometry, mesh);
  addMorphs(geometry, mesh);
  return geometry;
}

export const indicesOf = (mesh: SceneMesh) =>
  (mesh.triangleCount ? mesh.triangles : mesh.lines) ?? new Uint32Array();
