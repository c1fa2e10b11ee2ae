// Reads the little that the tests need from a GLB.
import assert from "node:assert/strict";

export function parseGlb(bytes) {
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
 * are what Blender keeps. Each is given as the indices that it may have in a CSV of `inputCount`
 * vertices: its own, or for a copy made for a seam, those that start at the same place.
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
  const inputsAt = new Map(places.map((place) => [place, []]));
  for (let index = 0; index < inputCount; index++) inputsAt.get(places[index]).push(index);
  return used.map((index) => (index < inputCount ? [index] : inputsAt.get(places[index])));
}

function readRows(glb, index) {
  const values = Array.from(readAccessor(glb, index));
  const { count } = glb.json.accessors[index];
  const width = values.length / count;
  return Array.from({ length: count }, (_, i) => values.slice(i * width, (i + 1) * width));
}

/** The named node's "translation", "rotation" or "scale" in a frame of a bake at 10 a second. */
export function readTrack(bytes, name, path, frame) {
  const glb = parseGlb(bytes);
  const node = glb.json.nodes.findIndex((node) => node.name === name);
  const { channels, samplers } = glb.json.animations[0];
  const channel = channels.find(({ target }) => target.node === node && target.path === path);
  if (!channel) return glb.json.nodes[node][path];
  const { input, output } = samplers[channel.sampler];
  const key = readAccessor(glb, input).findLastIndex((time) => time < (frame + 0.5) / 10);
  return readRows(glb, output)[key];
}

/**
 * The named node's mesh, whose primitives must share their vertices: each attribute's rows, the
 * `triangles` and the name of each one's material, and `positionsAt(frame)` in the world for a body
 * that changes in every frame.
 */
export function readMesh(bytes, name) {
  const glb = parseGlb(bytes);
  const node = glb.json.nodes.find((node) => node.name === name);
  const { primitives } = glb.json.meshes[node.mesh];
  const mesh = { triangles: [], materials: [] };
  for (const [key, index] of Object.entries(primitives[0].attributes))
    mesh[key] = readRows(glb, index);
  for (const { indices, material, attributes } of primitives) {
    assert.equal(attributes.POSITION, primitives[0].attributes.POSITION);
    const corners = readAccessor(glb, indices);
    for (let i = 0; i < corners.length; i += 3) {
      mesh.triangles.push([...corners.subarray(i, i + 3)]);
      mesh.materials.push(glb.json.materials[material].name);
    }
  }
  const origin = (frame) => readTrack(bytes, name, "translation", frame);
  mesh.positionsAt = (frame) =>
    readRows(glb, primitives[0].targets[frame - 1].POSITION).map((offset, v) =>
      offset.map((x, axis) => x + mesh.POSITION[v][axis] + origin(frame)[axis]),
    );
  return mesh;
}
