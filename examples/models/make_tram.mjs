// Makes tram.glb: three cars that stand in line along Z, two bellows with their twins, a track, and
// a clip that drives through its S-bend. Run it with Node.js in this folder.
import {
  about,
  accessor,
  cross,
  emptyPart,
  loft,
  material,
  minus,
  mix,
  primitive,
  range,
  unit,
  writeGlb,
} from "./modelling.mjs";

const { PI, sin, cos, atan2, abs, min, max, sqrt } = Math;
const [SPAN, GAP] = [5.6, 1.2]; // m between joints, and between cars
const END = (SPAN - GAP) / 2;
const colors = {
  paint: [[0.72, 0.045, 0.03], 0.35],
  cream: [[0.88, 0.82, 0.66], 0.4],
  glass: [[0.02, 0.05, 0.08], 0.15],
  roof: [[0.42, 0.44, 0.46]],
  iron: [[0.035, 0.035, 0.04]],
  rubber: [[0.13, 0.13, 0.14], 0.7],
  rail: [[0.12, 0.11, 0.11], 0.4],
  lawn: [[0.2, 0.34, 0.1], 0.9],
};

const meshes = [];
/** `build` gets a function that lofts rows of places in a colour. Returns the mesh's index. */
function mesh(name, build) {
  const parts = {};
  build((color, rows) => {
    parts[color] ??= emptyPart();
    loft(
      parts[color],
      rows.map((row) => row.map((POSITION) => ({ POSITION }))),
    );
  });
  const primitives = Object.entries(parts).map(([color, part]) =>
    primitive(part, Object.keys(colors).indexOf(color)),
  );
  return meshes.push({ name, primitives }) - 1;
}

// Half of a car's section as [x, y], in bands from the floor up.
const eaves = range(6).map((k) => [
  0.7 + 0.42 * cos((PI * k) / 10),
  2.62 + 0.42 * sin((PI * k) / 10),
]);
const bands = [
  [
    "iron",
    [
      [0, 0.12],
      [1.05, 0.12],
      [1.08, 0.4],
    ],
  ],
  [
    "paint",
    [
      [1.08, 0.4],
      [1.15, 0.42],
      [1.15, 1.3],
    ],
  ],
  [
    "cream",
    [
      [1.15, 1.3],
      [1.15, 1.48],
    ],
  ],
  [
    "glass",
    [
      [1.15, 1.48],
      [1.13, 2.45],
    ],
  ],
  ["cream", [[1.13, 2.45], ...eaves.slice(0, 3)]],
  ["roof", [...eaves.slice(2), [0, 3.1]]],
];

function bar(add, color, from, to, [width, height]) {
  const along = unit(minus(to, from));
  const side = unit(cross(along, abs(along[0]) > 0.9 ? [0, 0, 1] : [1, 0, 0]));
  const up = cross(along, side);
  const ring = (at, size) =>
    [
      [1, 1],
      [-1, 1],
      [-1, -1],
      [1, -1],
      [1, 1],
    ].map(([a, b]) =>
      at.map((x, axis) => x + (size * (a * height * side[axis] + b * width * up[axis])) / 2),
    );
  const rings = [ring(from, 0), ring(from, 1), ring(to, 1), ring(to, 0)];
  for (const k of range(3))
    for (const i of range(4))
      add(
        color,
        rings.slice(k, k + 2).map((row) => row.slice(i, i + 2)),
      );
}

/** `nose` is the end with a cab, 1 or -1, or else 0. */
function car(add, nose) {
  const wall =
    (z, scale = 1) =>
    ([x, y]) => [x * scale, y, z];
  const cab =
    (k) =>
    ([x, y]) => {
      const reach = 1.5 * sqrt(x / 1.15) - 0.22 * max(y - 1.3, 0) * sqrt(x / 1.15);
      return [x * cos((PI * k) / 16) ** 0.6, y, nose * (END + reach * sin((PI * k) / 16) ** 0.8)];
    };
  const stops = range(4).flatMap((k) => [0.1, 1].map((z) => -END + 1.1 * k + z));
  const sections = [-END, ...stops, END].map((z) => wall(z));
  for (const side of [1, -1])
    for (const [color, outline] of bands) {
      const skin = (paint, places, way) => {
        const rows = places.map((at) => outline.map(at).map(([x, y, z]) => [x * side, y, z]));
        add(paint, side * way > 0 ? rows.reverse() : rows);
      };
      for (const k of range(sections.length - 1))
        skin(color === "glass" && k % 2 === 0 ? "cream" : color, sections.slice(k, k + 2), 1);
      for (const end of [1, -1])
        if (end === nose) skin(color, range(9).map(cab), end);
        else skin("iron", [wall(end * END), wall(end * END, 0)], end);
    }
  if (nose) bar(add, "roof", [0, 3.14, -1.2], [0, 3.14, 1.2], [1.2, 0.26]);
  else pantograph(add);
}

function pantograph(add) {
  const [foot, knee, head] = [
    [0, 3.2, 0.6],
    [0, 3.75, -0.6],
    [0, 4.3, 0.4],
  ];
  bar(add, "iron", [0, 3.14, 0.2], [0, 3.14, 1], [0.9, 0.14]);
  bar(add, "iron", foot, knee, [0.09, 0.09]);
  bar(add, "iron", knee, head, [0.06, 0.06]);
  bar(add, "iron", minus(head, [0.7, 0, 0]), minus(head, [-0.7, 0, 0]), [0.06, 0.14]);
}

// A bellows hangs from the back of a car. Its twin's u runs from 0 there to 1 at the next car.
const PLEATS = 7;
const half = [[1.1, 0.3], [1.1, 1.5], ...eaves.map(([x, y]) => [x - 0.03, y - 0.03])];
const hoop = [...half, [0, 3.06], ...half.map(([x, y]) => [-x, y]).reverse(), half[0]];
function bellows(name, uvOf) {
  const ring = (k) =>
    hoop.map(([x, y], i) => {
      const [t, depth] = [k / (2 * PLEATS), 0.13 * (k % 2)];
      const POSITION = [x * (1 - depth / 1.1), y + (depth * (1.68 - y)) / 1.38, -GAP * t];
      return { POSITION, TEXCOORD_0: uvOf(t, i / (hoop.length - 1)) };
    });
  const part = emptyPart();
  for (const k of range(2 * PLEATS)) loft(part, [ring(k), ring(k + 1)]);
  return (
    meshes.push({ name, primitives: [primitive(part, Object.keys(colors).indexOf("rubber"))] }) - 1
  );
}

// The track, by the metre along it: straight, left, right, and straight again.
const [STEP, LENGTH, BEND_FROM, BEND] = [0.05, 90, 30, 24];
const heading = (s) => 0.8 * sin((PI * min(max(s - BEND_FROM, 0), BEND)) / BEND) ** 2;
const points = [[0, 0, -BEND_FROM + 1.5 * SPAN]];
for (const k of range(LENGTH / STEP))
  points.push(
    minus(points[k], [-STEP * sin(heading(k * STEP)), 0, -STEP * cos(heading(k * STEP))]),
  );
function onTrack(s, left = 0, y = 0) {
  const k = min(Math.floor(s / STEP), points.length - 2);
  const [x, , z] = mix(points[k], points[k + 1], s / STEP - k);
  return [x + left * cos(heading(s)), y, z - left * sin(heading(s))];
}

function track(add) {
  const strip = (color, outline) =>
    add(
      color,
      range(2 * LENGTH + 1).map((k) => outline.map(([left, y]) => onTrack(k / 2, left, y))),
    );
  strip("lawn", [
    [-1.6, 0.02],
    [1.6, 0.02],
  ]);
  for (const side of [1, -1]) {
    const ridge = (at, width, y) =>
      [
        [-1, 0],
        [-1, y],
        [1, y],
        [1, 0],
      ].map(([x, height]) => [side * at + x * width, height]);
    strip("rail", ridge(0.72, 0.05, 0.09));
    strip("roof", ridge(1.68, 0.08, 0.07));
  }
}

// Each joint stays over the track.
const SECONDS = 7;
const times = range(30 * SECONDS + 1).map((k) => [k / 30]);
const input = accessor(times, Float32Array, undefined, true);
const motions = range(3).flatMap((node) => {
  const ends = times.map(([time]) =>
    [0, 1].map((k) => onTrack(BEND_FROM + 5.5 * time - (node + k) * SPAN)),
  );
  const turn = ([x, , z]) => about(1, (atan2(x, z) * 180) / PI);
  return [
    [node, "translation", ends.map(([front, back]) => mix(front, back, 0.5))],
    [node, "rotation", ends.map(([front, back]) => turn(minus(front, back)))],
  ];
});

const pleats = bellows("Bellows", (along, round) => [round, along]);
const twin = bellows("Weights", (along) => [along, 1]);
const cars = ["Front", "Middle", "Rear"].map((name, k) => ({
  name,
  mesh: mesh(name, (add) => car(add, 1 - k)),
  translation: [0, 0, (1 - k) * SPAN],
  ...(k < 2 && { children: [3 + 2 * k, 4 + 2 * k] }),
}));
const joints = ["Front_bellows", "Rear_bellows"].flatMap((name) => [
  { name, mesh: pleats, translation: [0, 0, -END] },
  { name: `@2m_${name}`, mesh: twin, translation: [0, 0, -END] },
]);
writeGlb("tram.glb", {
  scenes: [{ nodes: [0, 1, 2, 7] }],
  nodes: [...cars, ...joints, { name: "Track", mesh: mesh("Track", track) }],
  meshes,
  materials: Object.entries(colors).map(([name, look]) => material(name, ...look)),
  animations: [
    {
      name: "Drive",
      samplers: motions.map(([, , values]) => ({ input, output: accessor(values, Float32Array) })),
      channels: motions.map(([node, path], sampler) => ({ sampler, target: { node, path } })),
    },
  ],
});
