// Checks a GLB with Khronos's validator, and reads the little that the tests need from it.
import assert from "node:assert/strict";
import validator from "gltf-validator";

// A skinned mesh stays where its source has it in the tree, and a bake has no tangents.
const expectedWarnings = [
  "NODE_SKINNED_MESH_NON_ROOT",
  "NODE_SKINNED_MESH_LOCAL_TRANSFORMS",
  "MESH_PRIMITIVE_GENERATED_TANGENT_SPACE",
];

/** Asserts that the validator finds no error and no other warning. Returns the file's JSON. */
export async function assertValid(bytes, alsoExpected = []) {
  const ignoredIssues = [...expectedWarnings, ...alsoExpected];
  const { issues } = await validator.validateBytes(new Uint8Array(bytes), {
    ignoredIssues,
    maxIssues: 0,
  });
  assert.deepEqual(issues.messages.filter(({ severity }) => severity <= 1).slice(0, 5), []);
  return parseGlb(bytes).json;
}

function parseGlb(bytes) {
  const end = 20 + bytes.readUInt32LE(12);
  return { json: JSON.parse(bytes.subarray(20, end)), binary: bytes.subarray(end + 8) };
}

function readAccessor({ json, binary }, index) {
  const { bufferView, componentType } = json.accessors[index];
  const { byteOffset, byteLength } = json.bufferViews[bufferView];
  const Type = { 5123: Uint16Array, 5125: Uint32Array, 5126: Float32Array }[componentType];
  return new Type(new Uint8Array(binary.subarray(byteOffset, byteOffset + byteLength)).buffer);
}

/**
 * For each primitive of the named node in turn, the vertices that it uses, in rising order: these
 * are what Blender keeps. Each is given as its index in the input, which had `inputCount`; a copy
 * made for a seam counts as the input vertex at the same place.
 */
export function usedVertices(bytes, name, inputCount) {
  const glb = parseGlb(bytes);
  const { mesh } = glb.json.nodes.find((node) => node.name === name);
  const [places, starts, used] = [[], new Map(), []];
  for (const { attributes, indices } of glb.json.meshes[mesh].primitives) {
    if (!starts.has(attributes.POSITION)) {
      starts.set(attributes.POSITION, places.length);
      const xyz = readAccessor(glb, attributes.POSITION);
      for (let i = 0; i < xyz.length; i += 3) places.push(xyz.subarray(i, i + 3).join());
    }
    const start = starts.get(attributes.POSITION);
    for (const index of new Set(readAccessor(glb, indices).sort())) used.push(start + index);
  }
  assert.ok(places.length >= inputCount);
  const inputAt = new Map(places.slice(0, inputCount).map((place, index) => [place, index]));
  return used.map((index) => (index < inputCount ? index : inputAt.get(places[index])));
}
