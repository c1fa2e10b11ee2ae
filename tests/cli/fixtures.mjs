// Small scenes and models for the command's tests.
import assert from "node:assert/strict";
import zlib from "node:zlib";

/** A 3 by 3 grid, 2 m square. */
export const grid = { grid: { size: [2, 2], vertices: [3, 3] } };

export const gridVertices = [-1, 0, 1].flatMap((z) => [-1, 0, 1].map((x) => [x, 0, z]));

/** A map of 1 everywhere. A body pinned by it shows where its node is. */
export const everywhere = { vertices: [], invert: true };

/** A scene of one grid called "cloth", with further keys for its node, its body and the scene. */
export function clothScene({ node = {}, body = {}, ...top } = {}) {
  return {
    supple: 1,
    duration: 0.5,
    nodes: [{ name: "cloth", mesh: grid, ...node }],
    soft_bodies: [{ node: "cloth", ...body }],
    ...top,
  };
}

/** The lines of `stderr` that start with "error: " or "warning: ", less that. */
export function messages(stderr, kind) {
  return [...stderr.matchAll(new RegExp(`^${kind}: (.*)$`, "gm"))].map((match) => match[1]);
}

/** Asserts that there is one message for each pattern, and no other. */
export function assertMessages(stderr, kind, patterns) {
  const said = messages(stderr, kind);
  for (const pattern of patterns)
    assert.ok(
      said.some((message) => pattern.test(message)),
      `${pattern} is not in\n${stderr}`,
    );
  assert.equal(said.length, patterns.length, stderr);
}

/** A box as OBJ text, from `low` to `low + size` on each axis. */
export function cubeObj(size = 1, low = 0) {
  const corner = (i) => [1, 2, 4].map((bit) => low + (i & bit ? size : 0)).join(" ");
  const vertices = Array.from({ length: 8 }, (_, i) => `v ${corner(i)}\n`);
  const faces = ["1 3 4 2", "5 6 8 7", "1 2 6 5", "3 7 8 4", "1 5 7 3", "2 4 8 6"];
  return vertices.join("") + faces.map((face) => `f ${face}\n`).join("");
}

/** A TGA image of rows of [r, g, b], top row first. */
export function tga(rows) {
  const header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, rows[0].length, 0, rows.length, 0, 24, 0x20];
  return Uint8Array.from([...header, ...rows.flat().flatMap(([r, g, b]) => [b, g, r])]);
}

/** A grey PNG of rows of levels, top row first, with 8 or 16 `bits`. */
export function greyPng(rows, bits) {
  const word = (n) => [24, 16, 8, 0].map((shift) => (n >>> shift) & 255);
  const chunk = (type, bytes) => {
    const body = Buffer.from([...Buffer.from(type), ...bytes]);
    const gzip = zlib.gzipSync(body); // it ends with the same checksum, and then the length
    return [...word(bytes.length), ...body, ...word(gzip.readUInt32LE(gzip.length - 8))];
  };
  const lines = rows.flatMap((row) => [0, ...row.flatMap((level) => word(level).slice(-bits / 8))]);
  return Uint8Array.from([
    ...Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    ...chunk("IHDR", [...word(rows[0].length), ...word(rows.length), bits, 0, 0, 0, 0]),
    ...chunk("IDAT", zlib.deflateSync(Buffer.from(lines))),
    ...chunk("IEND", []),
  ]);
}

/** A glTF to fill, and a function that adds rows of numbers to it and returns their accessor. */
export function emptyGltf() {
  const gltf = { asset: { version: "2.0" }, accessors: [], bufferViews: [], buffers: [] };
  function accessor(rows, Type = Float32Array) {
    const bytes = Buffer.from(Type.from(rows.flat()).buffer);
    const { byteLength } = bytes;
    const uri = `data:application/octet-stream;base64,${bytes.toString("base64")}`;
    gltf.bufferViews.push({ buffer: gltf.buffers.push({ byteLength, uri }) - 1, byteLength });
    gltf.accessors.push({
      bufferView: gltf.accessors.length,
      componentType: Type === Float32Array ? 5126 : 5123,
      count: rows.length,
      type: { 1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4" }[rows[0].length],
    });
    return gltf.accessors.length - 1;
  }
  return { gltf, accessor };
}

/** What each vertex of the mesh "sleeve" in `armGltf` holds. */
export const sleeve = {
  POSITION: [
    [0, 0, 0],
    [0, 0, 1],
    [1, 0, 1],
    [1, 0, 0],
  ],
  TEXCOORD_0: [
    [0, 0],
    [0, 1],
    [1, 1],
    [0.5, 0.25],
  ],
  TEXCOORD_1: [1, 0.5, 0.2, 0].map((u) => [u, 0]),
  COLOR_0: [0.1, 1, 0.6, 0].map((g) => [0, g, 0]),
  _SOFT: [0.3, 0, 1, 0.7].map((weight) => [weight]),
  WEIGHTS_0: [0, 0.25, 1, 1].map((hand) => [1 - hand, hand, 0, 0]),
};

/**
 * A glTF: "arm", its child "hand" 1 m along X, an unnamed child of that 1 m further, and the mesh
 * "sleeve" skinned to the first two. Clip 0, "lift", raises the arm 1 m in 0.5 s; clip 1, "reach",
 * holds the hand 3 m along X for 0.25 s.
 */
export function armGltf() {
  const { gltf, accessor } = emptyGltf();
  const clip = (name, node, seconds, ...places) => ({
    name,
    samplers: [{ input: accessor([[0], [seconds]]), output: accessor(places) }],
    channels: [{ sampler: 0, target: { node, path: "translation" } }],
  });
  const shift = (x) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1];
  const attributes = Object.fromEntries(Object.entries(sleeve).map(([k, v]) => [k, accessor(v)]));
  attributes.JOINTS_0 = accessor(Array(4).fill([0, 1, 0, 0]), Uint16Array);
  const indices = accessor([[0], [1], [2], [0], [2], [3]], Uint16Array);
  return Object.assign(gltf, {
    scenes: [{ nodes: [0, 3] }],
    nodes: [
      { name: "arm", children: [1] },
      { name: "hand", translation: [1, 0, 0], children: [2] },
      { translation: [1, 0, 0] },
      { name: "sleeve", mesh: 0, skin: 0 },
    ],
    meshes: [{ primitives: [{ attributes, indices }] }],
    skins: [{ joints: [0, 1], inverseBindMatrices: accessor([shift(0), shift(-1)]) }],
    animations: [
      clip("lift", 0, 0.5, [0, 0, 0], [0, 1, 0]),
      clip("reach", 1, 0.25, [3, 0, 0], [3, 0, 0]),
    ],
  });
}

/** The JSON chunk of a GLB. */
export const glbJson = (bytes) => JSON.parse(bytes.subarray(20, 20 + bytes.readUInt32LE(12)));

export const distance = (a, b) => Math.hypot(...a.map((x, axis) => x - b[axis]));
