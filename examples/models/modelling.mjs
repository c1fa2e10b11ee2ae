// What the scripts in this folder share: vectors, and a .glb file in the making.
import fs from "node:fs";

export const range = (count) => [...Array(count).keys()];
export const mix = (a, b, t) => a.map((x, axis) => x + (b[axis] - x) * t);
export const minus = (a, b) => a.map((x, axis) => x - b[axis]);
export const unit = (a) => a.map((x) => x / Math.hypot(...a));
export const cross = ([a, b, c], [d, e, f]) => [b * f - c * e, c * d - a * f, a * e - b * d];

/** A quaternion. */
export const about = (axis, degrees) =>
  range(4).map(
    (k) => (k === 3 ? Math.cos : Math.sin)((degrees * Math.PI) / 360) * (k === 3 || k === axis),
  );

/** `rgb` is linear. */
export const material = (name, rgb, roughnessFactor = 0.6) => ({
  name,
  doubleSided: true,
  pbrMetallicRoughness: { baseColorFactor: [...rgb, 1], metallicFactor: 0, roughnessFactor },
});

const [accessors, bufferViews, chunks] = [[], [], []];
const padded = (bytes, fill) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, fill)]);

/** Adds rows of numbers to the file, and returns their index. */
export function accessor(rows, Type, target, hasBounds) {
  const bytes = Buffer.from(Type.from(rows.flat()).buffer);
  const bound = (pick) => rows[0].map((_, k) => Math.fround(pick(...rows.map((row) => row[k]))));
  const byteOffset = Buffer.concat(chunks).length;
  chunks.push(padded(bytes, 0));
  accessors.push({
    bufferView: bufferViews.push({ buffer: 0, byteOffset, byteLength: bytes.length, target }) - 1,
    componentType: { 1: 5121, 2: 5123, 4: 5126 }[Type.BYTES_PER_ELEMENT],
    count: rows.length,
    type: { 1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4" }[rows[0].length],
    ...(hasBounds && { min: bound(Math.min), max: bound(Math.max) }),
  });
  return accessors.length - 1;
}

/** Adds rows of vertices, each an object of glTF's attributes, to a `part`, with faces between. */
export function loft(part, rows) {
  const columns = rows[0].length;
  for (const j of range(rows.length - 1))
    for (const i of range(columns - 1)) {
      const a = part.vertices.length + j * columns + i;
      part.faces.push(a, a + columns, a + 1, a + 1, a + columns, a + columns + 1);
    }
  part.vertices.push(...rows.flat());
  return part;
}

export const emptyPart = () => ({ vertices: [], faces: [] });

export function primitive({ vertices, faces }, material) {
  const attributes = Object.keys(vertices[0]).map((name) => {
    const rows = vertices.map((vertex) => vertex[name]);
    return [name, accessor(rows, Float32Array, 34962, name === "POSITION")];
  });
  const corners = faces.map((vertex) => [vertex]);
  const indices = accessor(corners, Uint16Array, 34963);
  return { attributes: Object.fromEntries(attributes), material, indices };
}

export function writeGlb(file, contents) {
  const binary = Buffer.concat(chunks);
  const buffers = [{ byteLength: binary.length }];
  const gltf = { asset: { version: "2.0" }, ...contents, accessors, bufferViews, buffers };
  const word = (n) => Buffer.from(Uint32Array.of(n).buffer);
  const chunk = (type, bytes) => Buffer.concat([word(bytes.length), Buffer.from(type), bytes]);
  const text = padded(Buffer.from(JSON.stringify(gltf)), " ");
  const body = Buffer.concat([chunk("JSON", text), chunk("BIN\0", binary)]);
  fs.writeFileSync(
    file,
    Buffer.concat([Buffer.from("glTF"), word(2), word(12 + body.length), body]),
  );
}
