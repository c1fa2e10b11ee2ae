// Inputs with `n` of one thing, whose cost should grow as `n` does. Each writes its files into a
// folder from `scratch` and returns the one to bake.
import { strand } from "../cli/chain_fixtures.mjs";
import { armGltf, emptyGltf, greyPng } from "../cli/fixtures.mjs";

export const times = (n, make) => Array.from({ length: n }, (_, i) => make(i));

const quad = { grid: { size: 0.5, vertices: 2 } };
const place = (i) => [i % 100, 1, Math.floor(i / 100)];
const placed = (n, more = () => {}) =>
  times(n, (i) => ({ name: `n${i}`, position: place(i), ...more(i) }));
const onEach = (n, more = () => {}) => times(n, (i) => ({ node: `n${i}`, ...more(i) }));
const tiles = (n) => placed(n, () => ({ mesh: quad }));
const rising = (i) => ({
  keys: [
    [0, place(i)],
    [1, [0, 9, 0]],
  ],
});

const scene = (make) => (folder, n) =>
  folder.write("crowd.json", JSON.stringify({ duration: 1 / 60, ...make(n, folder) }));

const oneBody = (name, text, folder, body = {}) => ({
  nodes: [{ name: "all", mesh: folder.write(name, text) }],
  soft_bodies: [{ node: "all", ...body }],
});

/** One triangle to use, and whatever `fill` adds. */
export function triangleGltf(fill) {
  const { gltf, accessor } = emptyGltf();
  const POSITION = accessor([
    [0, 0, 0],
    [1, 0, 0],
    [0, 0, 1],
  ]);
  const primitive = { attributes: { POSITION } };
  const base = { meshes: [{ primitives: [primitive] }], nodes: [{ mesh: 0 }] };
  return JSON.stringify({ ...gltf, ...base, ...fill(primitive, accessor) });
}

const gltf = (fill) =>
  scene((n, folder) => ({ model: folder.write("m.gltf", triangleGltf(fill.bind(null, n))) }));

const objTriangle = (i) => {
  const [x, , z] = place(i);
  return `v ${x} 0 ${z}\nv ${x + 0.5} 0 ${z}\nv ${x} 0 ${z + 0.5}\nf -3 -1 -2\n`;
};

const x3dTriangle = `<Shape><IndexedFaceSet coordIndex="0 1 2 -1">
  <Coordinate point="0 0 0 1 0 0 0 0 1"/></IndexedFaceSet></Shape>`;

export const x3d = (inside) =>
  `<X3D><Scene><Group DEF="g0">${x3dTriangle}</Group>${inside}</Scene></X3D>`;

export const crowds = {
  nodes: scene((n) => ({ nodes: placed(n) })),
  "nodes in a row": scene((n) => ({
    nodes: strand("n", { parent: undefined, bones: n }).map((node, i) =>
      i ? node : { name: "n" },
    ),
  })),
  "keyed nodes": scene((n) => ({ nodes: placed(n, (i) => ({ position: rising(i) })) })),
  "nodes on paths": scene((n) => ({
    nodes: times(n, (i) => ({ path: { points: [place(i), [0, 9, 0]], speed: 1 } })),
  })),
  keys: scene((n) => ({ nodes: [{ position: { keys: times(10 * n, (i) => [i, place(i)]) } }] })),
  "nodes with one mesh": scene((n) => ({ nodes: tiles(n) })),
  "coloured nodes": scene((n) => ({
    nodes: placed(n, (i) => ({ mesh: quad, color: [i / n, 0, 0] })),
  })),
  "meshes of one file": scene((n, folder) => {
    const nodes = times(n / 4, (i) => ({ name: `m${i}`, mesh: 0 }));
    const file = folder.write(
      "m.gltf",
      triangleGltf(() => ({ nodes })),
    );
    return { nodes: nodes.map(({ name }) => ({ mesh: { file, name } })) };
  }),
  "mesh files": scene((n, folder) => ({
    nodes: times(n, (i) => ({ mesh: folder.write(`${i}.obj`, objTriangle(i)) })),
  })),
  textures: scene((n, folder) => ({
    nodes: times(n, (i) => ({ mesh: quad, texture: folder.write(`${i}.png`, greyPng([[i]], 16)) })),
  })),
  colliders: scene((n) => ({
    nodes: tiles(1),
    colliders: times(n, (i) => ({ name: `c${i}`, sphere: { center: place(i), radius: 0.2 } })),
    soft_bodies: [{ node: "n0", colliders: times(n, (i) => `c${i}`) }],
  })),
  "mesh colliders": scene((n) => ({
    nodes: tiles(n),
    colliders: onEach(n, () => ({ mesh: {} })),
  })),
  bodies: scene((n) => ({ nodes: tiles(n), soft_bodies: onEach(n), colliders: [{ plane: {} }] })),
  "bodies of their own shapes": scene((n) => ({
    nodes: placed(n, (i) => ({ mesh: { grid: { size: 0.2 + i / n / 4, vertices: 2 } } })),
    soft_bodies: onEach(n),
  })),
  "rigid bodies": scene((n) => ({
    nodes: placed(n, () => ({ mesh: { box: { size: 0.5, segments: 1 } } })),
    soft_bodies: onEach(n, () => ({ mode: "rigid" })),
  })),
  clones: scene((n) => ({
    nodes: placed(1),
    soft_bodies: [{ node: "n0", clones: { grid: { count: [10, 10, n / 100] } } }],
  })),
  connectors: scene((n) => ({
    nodes: [...tiles(n), { name: "hook" }],
    soft_bodies: onEach(n),
    connectors: times(n, (i) => ({ body: `n${i}`, vertices: { vertices: [0] }, to: "hook" })),
  })),
  chains: scene((n) => ({
    nodes: [...placed(n), ...times(n, (i) => strand(`s${i}`, { parent: `n${i}` })).flat()],
    chains: times(n, (i) => ({ roots: [`s${i}`] })),
  })),
  "avatars with a mesh collider": scene((n, folder) => {
    const model = folder.write("arm.gltf", armGltf());
    return {
      nodes: placed(n, () => ({ model })),
      colliders: onEach(n, () => ({ mesh: {} })),
      chains: onEach(n, () => ({ roots: ["han?"], colliders: [] })),
    };
  }),
  "strands of one chain": scene((n) => ({
    nodes: [
      ...placed(1),
      ...times(n, (i) => strand(`s${i}`, { parent: "n0", start: place(i), bones: 1 })).flat(),
    ],
    chains: [{ roots: times(n, (i) => `s${i}`) }],
  })),
  jiggles: scene((n) => ({ nodes: tiles(n), jiggles: onEach(n) })),
  deformers: scene((n) => ({
    nodes: [...tiles(n), { name: "target", position: rising(0) }],
    deformers: onEach(n, () => ({ target: "target", weights: { vertices: [0] } })),
  })),
  emitters: scene((n) => ({
    nodes: placed(n),
    emitters: onEach(n, () => ({ rate: 60, life: 0.1 })),
  })),
  "emitters that spawn into one": scene((n) => ({
    emitters: [
      { name: "last", life: 0.1 },
      ...times(n, () => ({
        rate: 60,
        life: 0.01,
        events: [{ when: { death: true }, spawn: { emitter: "last", count: 1 } }],
      })),
    ],
  })),
  "skinned models with clips": scene((n, folder) => {
    const model = folder.write("arm.gltf", armGltf());
    return {
      nodes: placed(n, () => ({ model, clip: 0, scale: 0.3 })),
      soft_bodies: times(n, (i) => ({ node: `n${i}/sleeve`, pin: { vertices: [0] } })),
    };
  }),
  "OBJ groups": scene((n, folder) =>
    oneBody("m.obj", times(n, (i) => `g g${i}\n${objTriangle(i)}`).join(""), folder),
  ),
  "OBJ objects": scene((n, folder) => ({
    model: folder.write("m.obj", times(n, (i) => `o o${i}\n${objTriangle(i)}`).join("")),
  })),
  "OBJ materials": scene((n, folder) => {
    folder.write("m.mtl", times(n, (i) => `newmtl m${i}\nKd ${i / n} 0 0\n`).join(""));
    const faces = times(n, (i) => `usemtl m${i}\n${objTriangle(i)}`);
    return oneBody("m.obj", `mtllib m.mtl\n${faces.join("")}`, folder);
  }),
  "heaped triangles under a proxy": scene((n, folder) => {
    // A sheet of about 4n vertices, each thrown anywhere in a cubic metre.
    const side = 2 * Math.round(Math.sqrt(n));
    const anywhere = (i) => (Math.sin(i) * 1e4) % 0.5;
    const points = times(side ** 2, (i) => `v ${times(3, (k) => anywhere(3 * i + k)).join(" ")}\n`);
    const faces = times((side - 1) ** 2, (i) => {
      const v = 1 + i + Math.floor(i / (side - 1));
      return `f ${v} ${v + 1} ${v + side + 1} ${v + side}\n`;
    });
    const body = { proxy: { vertices: n }, substeps: 1 };
    return oneBody("m.obj", [...points, ...faces].join(""), folder, body);
  }),
  "glTF instances": gltf((n) => ({ nodes: times(n, (i) => ({ mesh: 0, translation: place(i) })) })),
  "glTF nodes of one name": gltf((n) => ({ nodes: times(n, () => ({ mesh: 0, name: "same" })) })),
  "glTF meshes": gltf((n, primitive) => ({
    meshes: times(n, () => ({ primitives: [primitive] })),
    nodes: times(n, (mesh) => ({ mesh, translation: place(mesh) })),
  })),
  "glTF primitives and materials": gltf((n, primitive) => ({
    meshes: [{ primitives: times(n, (material) => ({ ...primitive, material })) }],
    materials: times(n, (i) => ({ name: `m${i}` })),
  })),
  "glTF morphs": gltf((n, primitive) => ({
    meshes: [{ primitives: [{ ...primitive, targets: times(n, () => primitive.attributes) }] }],
  })),
  "glTF clips": gltf((n, _, accessor) => {
    const samplers = [{ input: accessor([[0]]), output: accessor([[0, 1, 0]]) }];
    const channels = (node) => [{ sampler: 0, target: { node, path: "translation" } }];
    return {
      nodes: times(n, () => ({})),
      animations: times(n, (i) => ({ samplers, channels: channels(i) })),
    };
  }),
  "glTF skins": gltf((n, { attributes }, accessor) => {
    const JOINTS_0 = accessor(Array(3).fill([0, 0, 0, 0]), Uint16Array);
    const WEIGHTS_0 = accessor(Array(3).fill([1, 0, 0, 0]));
    return {
      meshes: [{ primitives: [{ attributes: { ...attributes, JOINTS_0, WEIGHTS_0 } }] }],
      nodes: times(2 * n, (i) => (i < n ? { translation: place(i) } : { mesh: 0, skin: i - n })),
      skins: times(n, (i) => ({ joints: [i] })),
    };
  }),
  "X3D uses": scene((n, folder) => {
    const use = (i) =>
      `<Transform translation="${place(i).join(" ")}"><Group USE="g0"/></Transform>`;
    return { model: folder.write("m.x3d", x3d(times(n, use).join(""))) };
  }),
};
