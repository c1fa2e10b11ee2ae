// Scenes whose bakes have troubled other programs' animation textures.
import path from "node:path";
import { everywhere } from "../cli/fixtures.mjs";
import { root } from "../support/supple.mjs";

/** A lopsided tetrahedron with flat faces, which turns 90° about X, then Y, then Z. */
export function turningScene(folder, body = {}) {
  const faces = ["1 3 2", "1 2 4", "1 4 3", "2 3 4"].map((face) => `f ${face}\n`).join("");
  const mesh = folder.write(
    "wedge.obj",
    `v 0 0 0\nv 1 0.1 0\nv 0.2 0.6 0\nv 0.1 0.2 0.3\n${faces}`,
  );
  const turns = [
    [0, 0, 0],
    [90, 0, 0],
    [0, 0, 0],
    [0, 90, 0],
    [0, 0, 0],
    [0, 0, 90],
  ];
  const rotation = { keys: turns.map((turn, k) => [k / 10, turn]) };
  return {
    duration: 0.5,
    fps: 20,
    nodes: [{ name: "wedge", mesh, position: [0.5, 1, -0.25], rotation }],
    soft_bodies: [{ node: "wedge", pin: everywhere, ...body }],
  };
}

/** A grid of that many `vertices` that swings from one edge. */
export function swingingScene(vertices, top = {}) {
  const pin = { vertices: Array.from({ length: vertices[0] }, (_, i) => i) };
  return {
    duration: 0.5,
    fps: 10,
    nodes: [{ name: "cloth", mesh: { grid: { size: [1, 0.7], vertices } } }],
    soft_bodies: [{ node: "cloth", pin }],
    ...top,
  };
}

/** A grid that slides along X alone. */
export function flatScene() {
  const scene = swingingScene([3, 3]);
  scene.nodes[0].position = {
    keys: [
      [0, [0, 0, 0]],
      [0.5, [-0.73, 0, 0]],
    ],
  };
  scene.soft_bodies[0].pin = everywhere;
  return scene;
}

/** A jiggle and a deformer, each as a scene, an extension and the arguments that follow it. */
export const examples = [
  [path.join(root, "examples", "jelly.json"), "png", "--duration", 0.6, "--fps", 5],
  [path.join(root, "examples", "tram.json"), "exr", "--fps", 0.5, "--object", "Rear_bellows"],
];

/** Every format, as an extension and the arguments that follow it. */
export const formats = ["supple", "openvat"].flatMap((convention) =>
  [
    ["png", 8],
    ["png", 16],
    ["exr", 16],
    ["exr", 32],
  ].map(([extension, bits]) => [extension, "--bits", bits, "--vat", convention]),
);
