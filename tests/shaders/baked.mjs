// Bakes vertex animation textures, reads them, and checks a player against the bake's CSV.
import assert from "node:assert/strict";
import { FloatType } from "three";
import { EXRLoader } from "three/addons/loaders/EXRLoader.js";
import { readMesh } from "../external/glb_contents.mjs";
import { readPng } from "../support/png.mjs";
import { assertNear } from "../support/supple.mjs";

function decodePng(bytes) {
  const { width, height, bits, channels, chunkTypes, pixels } = readPng(bytes);
  assert.equal(channels, 3);
  for (const type of chunkTypes)
    assert.match(type, /IHDR|IDAT|IEND/, "nothing asks for colour management");
  const data = new Float32Array(4 * width * height);
  for (const [i, rgb] of pixels.entries())
    for (const [c, level] of rgb.entries()) data[4 * i + c] = level / (2 ** bits - 1);
  return { width, height, data };
}

export function flipRows({ width, height, data }) {
  const flipped = new Float32Array(data.length);
  for (let y = 0; y < height; y++)
    flipped.set(data.subarray(4 * width * y, 4 * width * (y + 1)), 4 * width * (height - 1 - y));
  return { width, height, data: flipped };
}

const decodeExr = (bytes) =>
  flipRows(new EXRLoader().setDataType(FloatType).parse(new Uint8Array(bytes).buffer));

/**
 * Returns the `info` in the JSON, the `image` as RGBA from the top row, the mesh's `positions`,
 * `lookups` and other attributes, and as the truth each frame's `points`.
 */
export function bakeTexture(folder, scene, extension, ...args) {
  const { frames, stderr } = folder.bake(scene, "-o", `a.vat.${extension}`, ...args);
  const info = folder.json("a.vat.json");
  const image = (extension === "png" ? decodePng : decodeExr)(folder.bytes(info.textures[0].file));
  assert.deepEqual([image.width, image.height], [info.width, info.height]);
  const mesh = readMesh(folder.bytes(info.mesh), info.object);
  const points = frames.map(({ objects }) => objects[info.object]);
  const [positions, lookups] = [mesh.POSITION, mesh[`TEXCOORD_${info.uv_set}`]];
  return { info, image, mesh, positions, lookups, points, stderr };
}

const toYUp = ([x, y, z]) => [x, z, -y];

/** Each vertex's `position` and `normal`, decoded as docs/outputs.md says. */
export function playOnCpu({ info, image, positions, lookups }, frame) {
  const turn = info.convention === "openvat" ? toYUp : (xyz) => xyz;
  return lookups.map(([u, v], vertex) => {
    const x = Math.floor(u * info.width) + (frame % info.columns) * info.frame_step[0];
    const y = Math.floor(v * info.height) + Math.floor(frame / info.columns) * info.frame_step[1];
    const color = (row) => [0, 1, 2].map((c) => image.data[4 * (row * info.width + x) + c]);
    const offset = color(y).map(
      (c, axis) => info.min[axis] + c * (info.max[axis] - info.min[axis]),
    );
    return {
      position: turn(offset).map((d, axis) => d + positions[vertex][axis]),
      normal: turn(color(y + info.height / 2).map((c) => 2 * c - 1)),
    };
  });
}

// A shader rounds four times in decoding, which at 32 bits is as much as a step.
const FLOAT_ERROR = 4 * 2 ** -24;

/** Asserts that the first of the `played` vertices are within one step of `points`, on each axis. */
export function assertWithinStep({ info }, played, points) {
  const [x, y, z] = info.textures[0].step;
  const largest = [...points.flat(), ...info.min, ...info.max].reduce(
    (most, at) => Math.max(most, Math.abs(at)),
    0,
  );
  (info.convention === "openvat" ? [x, z, y] : [x, y, z]).forEach((step, axis) => {
    assertNear(
      played.slice(0, points.length).map(({ position }) => position[axis]),
      points.map((point) => point[axis]),
      step + FLOAT_ERROR * largest,
    );
  });
}

export function degreesBetween(a, b) {
  const dot = a.reduce((sum, x, axis) => sum + x * b[axis], 0);
  return (Math.acos(Math.min(dot / Math.hypot(...a) / Math.hypot(...b), 1)) * 180) / Math.PI;
}

/** Asserts that a mesh that only turns has each normal within 2° of its flat face's. */
export function assertFlatNormals({ mesh }, played) {
  for (const corners of mesh.triangles) {
    const [a, b, c] = corners.map((vertex) => played[vertex].position);
    const [u, v] = [b, c].map((point) => point.map((x, axis) => x - a[axis]));
    const face = [1, 2, 0].map((i) => u[i] * v[(i + 1) % 3] - u[(i + 1) % 3] * v[i]);
    for (const vertex of corners) {
      const degrees = degreesBetween(played[vertex].normal, face);
      assert.ok(degrees < 2, `the normal of vertex ${vertex} is ${degrees}° out`);
    }
  }
}
