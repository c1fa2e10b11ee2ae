// Makes jelly.glb: a moulded jelly 15 cm tall with a cherry, and its plate. The alpha of its vertex
// colours rises from 0 on the plate to 1 at the top. Run it with Node.js in this folder.
import { emptyPart, loft, material, mix, primitive, range, writeGlb } from "./modelling.mjs";

const { PI, sin, cos, abs, min } = Math;
const [HEIGHT, FLUTES] = [0.135, 10];
const [RED, AMBER, CREAM, CHERRY] = [
  [0.62, 0.012, 0.04],
  [0.95, 0.27, 0.02],
  [0.93, 0.8, 0.58],
  [0.25, 0.002, 0.012],
];

/** Turns an outline of [radius, height, …] about Y. */
function turned(part, outline, columns, vertex) {
  const ring = (point) =>
    range(columns + 1).map((i) => vertex(point, (2 * PI * (i % columns)) / columns));
  return loft(part, outline.map(ring));
}

const around = (radius, y, angle) => [radius * sin(angle), y, radius * cos(angle)];

function fluted([radius, y, color, depth], angle) {
  const flute = 1 - depth * (1 - abs(cos((FLUTES * angle) / 2)) ** 0.8);
  return {
    POSITION: around(radius * flute, y, angle),
    COLOR_0: [...color, min(y / HEIGHT, 1) ** 1.3],
  };
}

// Three tiers, each with a round shoulder, from the top down.
const tiers = [
  [0.045, HEIGHT, 0.098, RED],
  [0.062, 0.098, 0.055, CREAM],
  [0.08, 0.055, 0, AMBER],
].flatMap(([radius, top, bottom, color]) => {
  const shoulder = range(5).map((k) => [
    radius - 0.014 * (1 - sin((PI * k) / 8)),
    top - 0.014 * (1 - cos((PI * k) / 8)),
  ]);
  const wall = [0.33, 0.67, 0.98].map((t) => mix(shoulder[4], [radius + 0.004, bottom], t));
  return [...shoulder, ...wall].map((point) => [...point, color, 0.13]);
});
const outline = [
  [0, HEIGHT - 0.003, RED, 0],
  [0.018, HEIGHT - 0.002, RED, 0.05],
  ...tiers,
  [0.084, 0, AMBER, 0.13],
];
const jelly = turned(emptyPart(), outline, 8 * FLUTES, fluted);
const cherry = range(11).map((k) => [
  0.013 * sin((PI * k) / 10),
  HEIGHT + 0.008 + 0.012 * cos((PI * k) / 10),
  CHERRY,
  0,
]);
turned(jelly, cherry, 20, fluted);

const dish = [
  [0, 0],
  [0.1, 0],
  [0.112, 0.003],
  [0.135, 0.011],
  [0.139, 0.01],
  [0.137, 0.007],
  [0.11, -0.004],
  [0.07, -0.006],
  [0.07, -0.012],
];
const plate = turned(emptyPart(), dish, 64, ([radius, y], angle) => ({
  POSITION: around(radius * (1 + (radius > 0.12 ? 0.015 * cos(16 * angle) : 0)), y, angle),
}));

writeGlb("jelly.glb", {
  scenes: [{ nodes: [0] }],
  nodes: [
    { name: "Plate", mesh: 0, translation: [0, 0.012, 0], children: [1] },
    { name: "Jelly", mesh: 1 },
  ],
  meshes: [plate, jelly].map((part, k) => ({ primitives: [primitive(part, k)] })),
  materials: [material("china", [0.55, 0.72, 0.82], 0.3), material("jelly", [1, 1, 1], 0.2)],
});
