// A strip with a twin, in several formats, and the deformer's formula.
import { emptyGltf } from "./fixtures.mjs";

/** Three quads, 3 m along X and 1 m up. */
export const strip = [0, 1, 2, 3].flatMap((x) => [0, 1].map((y) => [x, y, 0]));
const quads = [0, 2, 4].map((i) => [i, i + 2, i + 3, i + 1]);

/** What the twin's u and v are at a place. Together they pass 1 at the far end. */
export const weightsAt = ([x, y]) => [x / 3, y / 2];

// The twin has its vertices in another order. `move` takes a place, and its index in the twin.
const order = [5, 2, 7, 0, 3, 6, 1, 4];
function twinOf(move = (place) => place) {
  return {
    places: order.map((v, i) => move(strip[v], i)),
    uvs: order.map((v) => weightsAt(strip[v])),
    faces: quads.map((quad) => quad.map((v) => order.indexOf(v))),
  };
}
const original = { places: strip, uvs: strip.map(([x, y]) => [y, 1 - x / 4]), faces: quads };

/** The twin comes first. */
export function stripObj(move) {
  const object = (name, { places, uvs, faces }, first) => [
    `o ${name}`,
    ...places.map((place) => `v ${place.join(" ")}`),
    ...uvs.map((uv) => `vt ${uv.join(" ")}`),
    ...faces.map((face) => `f ${face.map((v) => `${v + first}/${v + first}`).join(" ")}`),
  ];
  return `${[...object("@2m_Strip", twinOf(move), 1), ...object("Strip", original, 9)].join("\n")}\n`;
}

/** With names as Blender writes them. */
export function stripX3d(move) {
  const object = (name, { places, uvs, faces }) => `
    <Transform DEF="${name}_TRANSFORM"><Transform DEF="${name}_ifs_TRANSFORM">
      <Group DEF="group_ME_${name.length}"><Shape>
        <IndexedFaceSet coordIndex="${faces.map((face) => `${face.join(" ")} -1`).join(" ")}">
          <Coordinate point="${places.flat().join(" ")}"/>
          <TextureCoordinate point="${uvs.flat().join(" ")}"/>
        </IndexedFaceSet>
      </Shape></Group>
    </Transform></Transform>`;
  return `<?xml version="1.0" encoding="UTF-8"?>
    <X3D version="3.0"><Scene>${object("Strip", original)}${object("@2m_Strip", twinOf(move))}
    <Transform DEF="End_TRANSFORM" translation="3 0 0"/></Scene></X3D>\n`;
}

/**
 * "Strip" has two UV sets, and the clip holds the node "End" 1 m above its place in the file.
 * `extra` gives it more attributes, each as a function of the place.
 */
export function stripGltf(move, extra = {}) {
  const { gltf, accessor } = emptyGltf();
  const mesh = ({ places, uvs, faces }, more) => {
    const corners = faces.flatMap(([a, b, c, d]) => [a, b, c, a, c, d].map((v) => [v]));
    const TEXCOORD_0 = accessor(uvs.map(([u, v]) => [u, 1 - v]));
    const attributes = { POSITION: accessor(places), TEXCOORD_0, ...more };
    return { primitives: [{ attributes, indices: accessor(corners, Uint16Array) }] };
  };
  const own = Object.entries({ TEXCOORD_1: ([x]) => [0.25, x / 8], ...extra }).map(([name, at]) => [
    name,
    accessor(strip.map(at)),
  ]);
  const raised = { input: accessor([[0], [1]]), output: accessor(Array(2).fill([3, 1, 0])) };
  return Object.assign(gltf, {
    scenes: [{ nodes: [0, 1, 2] }],
    nodes: [
      { name: "@2m_Strip", mesh: 0 },
      { name: "Strip", mesh: 1 },
      { name: "End", translation: [3, 0, 0] },
    ],
    meshes: [mesh(twinOf(move)), mesh(original, Object.fromEntries(own))],
    animations: [
      { samplers: [raised], channels: [{ sampler: 0, target: { node: 2, path: "translation" } }] },
    ],
  });
}

export const ramp = (from, to) => ({
  keys: [
    [0, from],
    [1, to],
  ],
});

export const plus = (a, b, times = 1) => a.map((x, axis) => x + times * b[axis]);

/** Turns a place about the line along Y through `center`. */
export function turned(place, center, degrees) {
  const [x, y, z] = plus(place, center, -1);
  const [c, s] = [Math.cos, Math.sin].map((f) => f((degrees * Math.PI) / 180));
  return plus(center, [c * x + s * z, y, c * z - s * x]);
}

/** Where the node has a vertex, blended with `[weight, place]` for each target. */
export function blend(own, ...terms) {
  const sum = terms.reduce((total, [weight]) => total + weight, 0);
  const toward = (point, [weight, place]) =>
    plus(point, plus(place, own, -1), weight / Math.max(sum, 1));
  return terms.reduce(toward, own);
}

/** The strip in `file` follows "hinge", at its middle, which turns 80 degrees in the second baked. */
export function hingeScene(file, deformer = {}, nodes = []) {
  const hinge = { name: "hinge", position: [1.5, 0, 0], rotation: ramp([0, 0, 0], [0, 80, 0]) };
  const deformers = [{ node: "Strip", target: "hinge", ...deformer }];
  return { supple: 1, duration: 1, fps: 4, model: file, nodes: [hinge, ...nodes], deformers };
}

export const hinged = (place, time) => [weightsAt(place)[0], turned(place, [1.5, 0, 0], 80 * time)];
