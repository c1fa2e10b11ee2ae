// A small file of each kind that Supple reads.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import {
  colorFields,
  embedded,
  pexText,
  plistText,
  psiBytes,
  tiffBytes,
} from "../cli/effect_files.mjs";
import { armGltf, emptyGltf, greyPng } from "../cli/fixtures.mjs";
import { newAvatar, oldAvatar } from "../support/avatars.mjs";
import { root } from "../support/supple.mjs";

function glb(gltf) {
  const text = JSON.stringify(gltf);
  const chunk = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  const header = Uint32Array.of(0x46546c67, 2, 20 + chunk.length, chunk.length, 0x4e4f534a);
  return Buffer.concat([Buffer.from(header.buffer), chunk]);
}

function animation() {
  const { gltf, accessor } = emptyGltf();
  const input = accessor([[0], [1]]);
  const still = (value) => ({ input, output: accessor([value, value]) });
  const humanoid = { humanBones: { hips: { node: 0 }, head: { node: 1 } } };
  const channels = ["translation", "rotation"].map((name, node) => ({
    sampler: node,
    target: { node, path: name },
  }));
  return {
    ...gltf,
    nodes: [{ translation: [0, 1, 0], children: [1] }, { translation: [0, 0.5, 0] }],
    animations: [{ samplers: [still([0.1, 1, 0]), still([0, 0.6, 0, 0.8])], channels }],
    extensions: { VRMC_vrm_animation: { specVersion: "1.0", humanoid } },
  };
}

/** Positions in version 1 of meshopt's format, with each of its modes, and a list of indices. */
function packedGltf() {
  const { gltf, accessor } = emptyGltf();
  const pack = (rows, Type, bytes, settings) => {
    const index = accessor(rows, Type);
    const uri = `data:;base64,${Buffer.from(bytes).toString("base64")}`;
    const buffer = gltf.buffers.push({ byteLength: bytes.length, uri }) - 1;
    const packing = { buffer, byteLength: bytes.length, count: 3, ...settings };
    gltf.bufferViews[index].extensions = { KHR_meshopt_compression: packing };
    return index;
  };
  const vertices = [0xa1, 0xe4, 0xe4, 0xe4, ...Array(45).fill(0)];
  const asVertices = { mode: "ATTRIBUTES", filter: "EXPONENTIAL", byteStride: 12 };
  const POSITION = pack(Array(3).fill([0, 0, 0]), Float32Array, vertices, asVertices);
  const asIndices = { mode: "INDICES", byteStride: 2 };
  const indices = pack([[0], [1], [2]], Uint16Array, [0xd1, 0, 4, 4, 0, 0, 0, 0], asIndices);
  const meshes = [{ primitives: [{ attributes: { POSITION }, indices }] }];
  return { ...gltf, nodes: [{ mesh: 0 }], meshes, extensionsRequired: ["KHR_meshopt_compression"] };
}

function limitedAvatar() {
  const avatar = newAvatar();
  const { colliders, springs } = avatar.extensions.VRMC_springBone;
  const shape = { plane: { offset: [0, 0, 0], normal: [0, 0, 1] } };
  colliders[0].extensions = { VRMC_springBone_extended_collider: { specVersion: "1.0", shape } };
  const limits = [
    { cone: { angle: 0.5 } },
    { hinge: { angle: 1 } },
    { spherical: { yaw: 1, pitch: 1 } },
  ];
  for (const [i, limit] of limits.entries())
    springs[i].joints[0].extensions = { VRMC_springBone_limit: { specVersion: "1.0", limit } };
  return avatar;
}

const triangle = Buffer.from(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0).buffer);

function binaryPly() {
  const properties = ["x", "y", "z"].map((name) => `property float ${name}\n`).join("");
  const header = `ply\nformat binary_little_endian 1.0\nelement vertex 3\n${properties}element face 1
property list uchar uchar vertex_indices\nend_header\n`;
  return Buffer.concat([Buffer.from(header), triangle, Buffer.of(3, 0, 1, 2)]);
}

const binaryStl = () =>
  Buffer.concat([Buffer.alloc(80), Buffer.of(1), Buffer.alloc(15), triangle, Buffer.alloc(2)]);

/** Of fewer than 15 fields, in fewer than 256 bytes. */
function binaryPlist(fields) {
  const encode = (value) =>
    typeof value === "string"
      ? Buffer.from([0x5f, 0x10, value.length, ...Buffer.from(value)])
      : Buffer.from([0x22, ...Buffer.from(Float32Array.of(value).buffer).reverse()]);
  const items = [...Object.keys(fields), ...Object.values(fields)].map(encode);
  const top = Buffer.of(0xd0 + items.length / 2, ...items.map((_, i) => i + 1));
  const objects = [Buffer.from("bplist00"), top, ...items];
  const ends = objects.map((_, i) => Buffer.concat(objects.slice(0, i + 1)).length);
  const trailer = Buffer.alloc(32);
  [trailer[6], trailer[7], trailer[15], trailer[31]] = [1, 1, items.length + 1, ends.pop()];
  return Buffer.concat([...objects, Buffer.from(ends), trailer]);
}

function effects() {
  const common = { maxParticles: 9, particleLifespan: 0.5, duration: -1, startParticleSize: 20 };
  const gravity = {
    ...common,
    ...colorFields("startColor", [1, 0.5, 0, 1]),
    speed: 50,
    angleVariance: 30,
    gravityy: -20,
    blendFuncSource: 770,
    blendFuncDestination: 1,
    textureFileName: "dot.tiff",
    textureImageData: embedded(tiffBytes(2, 2, (x, y) => [200 * x, 200 * y, 90, 255])),
  };
  const radial = {
    ...common,
    emitterType: 1,
    maxRadius: 40,
    rotatePerSecond: 90,
    textureFileName: "picture.png",
  };
  return {
    "fountain.psi": psiBytes({ rate: 50, duration: -1, life: [1, 2], speed: [4, 9], size: [1, 2] }),
    "particles.png": greyPng(Array(32).fill(Array(64).fill(200)), 8),
    "gravity.plist": plistText(gravity),
    "radial.plist": plistText(radial),
    "binary.plist": binaryPlist(radial),
    "gravity.pex": pexText(gravity),
    "radial.pex": pexText(radial),
  };
}

/** `build` is a build's folder, whose `fuzz_samples` encodes the images and cooks the scenes. */
export function writeSamples(folder, build) {
  fs.cpSync(path.join(root, "tests/fuzz/samples"), folder, { recursive: true });
  fs.copyFileSync(path.join(root, "tests/cli/small_scene.json"), path.join(folder, "small.json"));
  const made = {
    ...effects(),
    "arm.gltf": JSON.stringify(armGltf()),
    "new.vrm": glb(limitedAvatar()),
    "packed.gltf": JSON.stringify(packedGltf()),
    "old.vrm": glb(oldAvatar()),
    "wave.vrma": glb(animation()),
    "binary.ply": binaryPly(),
    "binary.stl": binaryStl(),
  };
  for (const [name, content] of Object.entries(made))
    fs.writeFileSync(path.join(folder, name), content);
  execFileSync(path.join(build, "tests/fuzz/fuzz_samples"), { cwd: folder });
}

/** The text of each example with coarser meshes, once their models are copied to `folder`. */
export function smallExamples(folder) {
  const examples = path.join(root, "examples");
  fs.cpSync(path.join(examples, "models"), path.join(folder, "models"), { recursive: true });
  const most = { vertices: 4, count: 2, segments: 1, subdivisions: 1, subdivide: 0 };
  const coarsen = (text, key) => text.replace(/\d+/g, (count) => Math.min(count, most[key]));
  const sizes = new RegExp(`"(${Object.keys(most).join("|")})": (\\d+|\\[[\\d, ]+\\])`, "g");
  return fs
    .readdirSync(examples)
    .filter((name) => name.endsWith(".json"))
    .map((name) => fs.readFileSync(path.join(examples, name), "utf8").replace(sizes, coarsen));
}
