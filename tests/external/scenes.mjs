// Scenes that between them use every part of the GLB writer. Each function writes the files that
// its scene names, and returns the scene.

const orangeTga = Uint8Array.of(0, 0, 2, ...Array(9).fill(0), 1, 0, 1, 0, 24, 0, 0, 128, 255);

/** A flag on a turning pole, a mirrored ball that falls a long way, and a prop on the ball's node. */
export function shapes() {
  const turn = {
    keys: [
      [0, [0, 0, 0]],
      [1, [0, 400, 0]],
    ],
  };
  const ball = { icosphere: { radius: 0.2, subdivisions: 1 } };
  return {
    supple: 1,
    duration: 1,
    fps: 10,
    nodes: [
      { name: "pole", mesh: { box: { size: [0.1, 1, 0.1] } }, position: [2, 2, 0], rotation: turn },
      { name: "flag", parent: "pole", mesh: { grid: { size: [1, 1], vertices: [5, 4] } } },
      { name: "ball", mesh: ball, position: [0, 1.5, 0], scale: [-1, 1.5, 1] },
      { name: "marker", parent: "ball", mesh: ball, position: [1, 0, 0] },
    ],
    colliders: [{ plane: {} }],
    soft_bodies: [{ node: "flag", pin: { vertices: [0, 4] } }, { node: "ball" }],
  };
}

/** An OBJ with a UV seam, an unused vertex, a line, and a textured material on faces without UVs. */
export function objSheet(folder) {
  folder.write("orange.tga", orangeTga);
  folder.write("sheet.mtl", "newmtl print\nmap_Kd orange.tga\nnewmtl hem\nKd 0 0 1\n");
  const vertices = "v 0 0 0\nv 9 9 9\nv 1 0 0\nv 2 0 0\nv 0 0 1\nv 1 0 1\nv 2 0 1\n";
  folder.write(
    "sheet.obj",
    `mtllib sheet.mtl\n${vertices}vt 0 0\nvt 0 1\nvt 1 1\nvt 1 0\n` +
      "usemtl print\nf 1/1 5/2 6/3 3/4\nusemtl hem\nf 3/1 6/2 7/3 4/4\n",
  );
  folder.write("bare.obj", `mtllib sheet.mtl\n${vertices}usemtl print\nf 1 5 6\nl 3 4 7\n`);
  return {
    supple: 1,
    duration: 0.5,
    fps: 10,
    nodes: [
      { name: "sheet", mesh: "sheet.obj" },
      { name: "bare", mesh: "bare.obj" },
    ],
    soft_bodies: [{ node: "sheet", pin: { vertices: [0, 4] } }],
  };
}

/** A glTF triangle with a skin, a morph, a clip and material extensions, and no simulation. */
export function rig(folder) {
  const gltf = { asset: { version: "2.0" }, buffers: [], bufferViews: [], accessors: [] };
  const uri = (bytes) =>
    `data:application/octet-stream;base64,${Buffer.from(bytes).toString("base64")}`;
  const accessor = (width, values, Type = Float32Array) => {
    const { buffer, byteLength } = Type.from(values);
    const index = gltf.buffers.push({ uri: uri(buffer), byteLength }) - 1;
    gltf.bufferViews.push({ buffer: index, byteLength });
    gltf.accessors.push({
      bufferView: index,
      componentType: Type === Float32Array ? 5126 : 5123,
      type: width === 1 ? "SCALAR" : `VEC${width}`,
      count: values.length / width,
    });
    return index;
  };
  const attributes = {
    POSITION: accessor(3, [0, 0, 0, 1, 0, 0, 0, 1, 0]),
    TEXCOORD_0: accessor(2, [0, 0, 1, 0, 0, 1]),
    JOINTS_0: accessor(4, [0, 0, 0, 0, 0, 1, 1, 0, 1, 0, 0, 0], Uint16Array),
    WEIGHTS_0: accessor(4, [1, 0, 0, 0, 0.33, 0.33, 0.33, 0, 1, 0, 0, 0]),
  };
  const targets = [{ POSITION: accessor(3, [0, 0, 0, 0, 0, 0, 0, 0, 1]) }];
  const input = accessor(1, [0, 1]);
  const samplers = [
    { input, output: accessor(4, [0, 0, 0, 1, 0, 0, 0.6, 0.8]) },
    { input, output: accessor(1, [0, 1]) },
  ];
  const channels = [
    { sampler: 0, target: { node: 2, path: "rotation" } },
    { sampler: 1, target: { node: 0, path: "weights" } },
  ];
  const texture = { index: 0, texCoord: 1, extensions: { KHR_texture_transform: { rotation: 1 } } };
  const extensions = {
    KHR_materials_sheen: { sheenColorTexture: texture },
    KHR_materials_anisotropy: { anisotropyStrength: 0.5 },
  };
  folder.write("orange.tga", orangeTga);
  folder.write("rig.gltf", {
    ...gltf,
    extensionsUsed: [...Object.keys(extensions), "KHR_texture_transform"],
    scenes: [{ nodes: [0, 1] }],
    nodes: [{ name: "skin", mesh: 0, skin: 0 }, { name: "hip", children: [2] }, { name: "knee" }],
    skins: [{ joints: [1, 2] }],
    meshes: [{ primitives: [{ attributes, targets, material: 0 }] }],
    animations: [{ name: "kick", samplers, channels }],
    materials: [{ extensions }],
    textures: [{ source: 0 }],
    images: [{ uri: "orange.tga" }],
  });
  return { supple: 1, model: "rig.gltf", clip: "kick", fps: 10 };
}

/** A mirrored rope that doubles back on itself, and a branch off it. */
export function ropes(folder) {
  const mesh = folder.write("ropes.obj", "v 0 1 0\nv 0 0 0\nv 0 1 0\nv 1 0 0\nl 1 2 3\nl 4 2\n");
  return {
    duration: 0.5,
    fps: 4,
    nodes: [{ name: "rope", mesh, scale: [-1, 1, 1] }],
    soft_bodies: [{ node: "rope", pin: { vertices: [0] } }],
  };
}

const ramp = (from, to, start = 0) => ({
  keys: [
    [start, from],
    [1, to],
  ],
});

/**
 * A coloured OBJ sheet of 8 by 6 quads, pulled apart between its left and right edges. It has two
 * materials, and a UV seam each way, so that tears run both across and along one.
 */
export function tornSheet(folder) {
  folder.write("orange.tga", orangeTga);
  folder.write("torn.mtl", "newmtl print\nmap_Kd orange.tga\nnewmtl hem\nKd 0 0 1\n");
  const lines = ["mtllib torn.mtl"];
  for (let j = 0; j < 7; j++)
    for (let i = 0; i < 9; i++) {
      lines.push(`v ${i / 8} ${j / 8} 0 ${i / 8} ${j / 8} 1`);
      for (let island = 0; island < 4; island++) lines.push(`vt ${island + i / 8} ${j / 8}`);
    }
  for (let j = 0; j < 6; j++)
    for (let i = 0; i < 8; i++) {
      const island = (i < 4 ? 0 : 1) + (j < 3 ? 0 : 2);
      const corners = [0, 1, 10, 9].map((step) => 9 * j + i + step);
      lines.push(`usemtl ${j < 5 ? "print" : "hem"}`);
      lines.push(`f ${corners.map((v) => `${v + 1}/${4 * v + island + 1}`).join(" ")}`);
    }
  const side = (x) => ({ box: { min: [x - 0.01, -1, -1], max: [x + 0.01, 1, 1] } });
  const middle = { box: { min: [0.3, -1, -1], max: [0.7, 1, 1] } };
  return {
    duration: 1,
    fps: 10,
    nodes: [{ name: "sheet", mesh: folder.write("torn.obj", lines.join("\n")) }],
    soft_bodies: [
      {
        node: "sheet",
        pin: { max: [side(0), side(1)] },
        stretch: { max_strain: 0 },
        rest_length: ramp(1, 0.8, 0.2),
        tear: { from: 50, to: 1.1, map: middle },
      },
    ],
    wind: { velocity: [0, 0, 8] },
  };
}

/** A rope of 9 vertices, too weak for its own weight. */
export function brokenRope() {
  const points = [0, 1].map((x) => [x, 0, 0]);
  return {
    duration: 0.5,
    fps: 10,
    nodes: [
      { name: "hook", position: [0, 2, 0] },
      { name: "rope", parent: "hook", mesh: { line: { points, vertices: 9 } } },
    ],
    soft_bodies: [
      {
        node: "rope",
        pin: { vertices: [0, 8] },
        stretch: { stiffness: 2, max_strain: 0 },
        tear: 1.15,
      },
    ],
  };
}

/** Cubes on the 8 corners of a box. Mirrored, they tumble on the floor. */
export function clones() {
  const cube = (size) => ({ box: { size: [size, size, size], segments: 1 } });
  const place = { position: [0, 1, 0], rotation: [20, 0, 30], scale: [-1, 1, 1] };
  return {
    duration: 1,
    fps: 10,
    nodes: [{ name: "cubes", mesh: cube(0.5), ...place }],
    colliders: [{ plane: {} }],
    soft_bodies: [{ node: "cubes", mode: "clones", clones: { mesh: cube(0.2) } }],
  };
}

/**
 * Rigid bodies of an OBJ with seams and two materials: one falls, mirrored and stretched; one is
 * pinned to a node that turns past a full circle and grows; one starts sheared.
 */
export function rigidBodies(folder) {
  folder.write("orange.tga", orangeTga);
  folder.write("wedge.mtl", "newmtl print\nmap_Kd orange.tga\nnewmtl hem\nKd 0 0 1\n");
  const mesh = folder.write(
    "wedge.obj",
    "mtllib wedge.mtl\nv 1 0 0\nv 1.5 0 0\nv 1 0.3 0\nv 1 0 0.4\nvt 0 0\nvt 0 1\nvt 1 1\n" +
      "usemtl print\nf 1/1 3/2 2/3\nf 1/2 2/3 4/1\nusemtl hem\nf 1/3 4/2 3/1\nf 2/1 3/2 4/3\n",
  );
  const turning = { rotation: ramp([0, 0, 0], [0, 500, 0]), scale: ramp(1, 1.5) };
  return {
    duration: 1,
    fps: 10,
    nodes: [
      { name: "falls", mesh, position: [0, 1, 0], rotation: [30, 20, 10], scale: [1, -2, 1] },
      { name: "held", mesh, position: [0, 2, 0], ...turning },
      { name: "wide", position: [0, 1, 2], scale: [2, 1, 1] },
      { name: "sheared", parent: "wide", mesh, rotation: [0, 40, 0] },
    ],
    colliders: [{ plane: {} }],
    soft_bodies: [
      { node: "falls", mode: "rigid" },
      { node: "held", mode: "rigid", pin: { vertices: [], invert: true } },
      { node: "sheared", mode: "rigid" },
    ],
  };
}
