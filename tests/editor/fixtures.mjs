// Small scenes and models for the tests of the editor's server and files.

export const triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n";
export const texturedTriangle = (library) => `mtllib ${library}\nusemtl paint\n${triangle}`;
export const material = (image) => `newmtl paint\nmap_Kd ${image}\n`;

export const texturedPly = (image) => `ply
format ascii 1.0
comment TextureFile ${image}
element vertex 3
property float x
property float y
property float z
property float s
property float t
element face 1
property list uchar int vertex_indices
end_header
0 0 0 0 0
1 0 0 1 0
0 1 0 0 1
3 0 1 2
`;

export const sceneOf = (content) => JSON.stringify({ supple: 1, ...content }, null, 1);
export const showing = (model) => sceneOf({ duration: 0, nodes: [{ name: "thing", model }] });

export const cloth = (body = {}, more = {}) =>
  sceneOf({
    duration: 0.1,
    nodes: [{ name: "sheet", mesh: { grid: { size: [1, 1], vertices: [5, 5] } } }],
    soft_bodies: [{ node: "sheet", ...body }],
    ...more,
  });

/** Its bake takes minutes. */
export const slowScene = cloth(
  {},
  {
    duration: 10_000,
    fps: 0.1,
    wind: { velocity: [3, 0, 1], turbulence: 1 },
    nodes: [{ name: "sheet", mesh: { grid: { size: [1, 1], vertices: [30, 30] } } }],
  },
);
