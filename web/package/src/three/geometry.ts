// Reads three.js's geometry as Supple takes it.
import type {
  BufferAttribute,
  BufferGeometry,
  InterleavedBufferAttribute,
  Line,
  Mesh,
  SkinnedMesh,
} from "three";
import type { MeshOptions, SkinOptions } from "../index.js";
import type { Lease } from "./lease.js";

/** Tightly packed, whether it was interleaved, normalised or neither. */
export function floatsOf(attribute: BufferAttribute | InterleavedBufferAttribute): Float32Array {
  const { count, itemSize } = attribute;
  const floats = new Float32Array(count * itemSize);
  for (let i = 0; i < count; i++)
    for (let k = 0; k < itemSize; k++) floats[i * itemSize + k] = attribute.getComponent(i, k);
  return floats;
}

/** The `mesh` option for a geometry of triangles, or with a `faceSize` of 2 of segments. */
export function meshOf(geometry: BufferGeometry, faceSize: 2 | 3 = 3) {
  const { position, normal } = geometry.attributes;
  return {
    positions: floatsOf(position),
    normals: normal && floatsOf(normal),
    indices: Uint32Array.from(geometry.index?.array ?? new Array(position.count).keys()),
    faceSize,
  } satisfies MeshOptions;
}

export function meshOfObject(object: Mesh | Line) {
  if (!("isLine" in object)) return meshOf(object.geometry);
  const mesh = meshOf(object.geometry, 2);
  if ("isLineSegments" in object) return mesh;
  const strip = "isLineLoop" in object ? [...mesh.indices, mesh.indices[0]] : [...mesh.indices];
  return { ...mesh, indices: Uint32Array.from(strip.slice(1).flatMap((to, i) => [strip[i], to])) };
}

/** What poses a mesh by its skeleton and its morphs, if it has either. */
export function skinOf(object: Mesh | Line, lease: Lease): SkinOptions | undefined {
  const { attributes, morphAttributes, morphTargetsRelative } = object.geometry;
  const { skeleton, bindMatrix } = object as Partial<SkinnedMesh>;
  if (!skeleton && !morphAttributes.position?.length) return undefined;
  const positions = floatsOf(attributes.position);
  const morphs = morphAttributes.position?.map((target) => ({
    positions: floatsOf(target).map((x, i) => (morphTargetsRelative ? x : x - positions[i])),
  }));
  const node = lease.nodeOf(object);
  if (!skeleton || !bindMatrix) return { node, mesh: { positions, morphs } };
  const [joints, weights] = [attributes.skinIndex, attributes.skinWeight].map(floatsOf);
  return {
    node,
    mesh: { positions, morphs, joints, weights },
    joints: skeleton.bones.map((bone) => lease.nodeOf(bone)),
    inverseBinds: skeleton.boneInverses.map((inverse) => inverse.clone().multiply(bindMatrix)),
  };
}
