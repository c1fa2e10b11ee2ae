// Makes traveller.glb: a figure 1.6 m tall that faces +Z, with bones in its skirt and its ponytail,
// and a clip that walks on the spot at 1.25 m/s. Run it with Node.js in this folder.
import {
  about,
  accessor,
  cross,
  material,
  minus,
  mix,
  range,
  unit,
  writeGlb,
} from "./modelling.mjs";

const { PI, sin, cos, floor, min, max } = Math;

// The skeleton. No joint is turned at rest.
const joints = [];
function joint(name, parent, place) {
  joints.push({ name, parent, place });
  return joints.length - 1;
}
function strand(name, parent, places) {
  let above = parent;
  return places.map((place, k) => {
    above = joint(k ? `${name}_${k}` : name, above, place);
    return above;
  });
}

const hips = joint("Hips", undefined, [0, 0.92, 0]);
const chest = joint("Chest", hips, [0, 1.05, 0]);
const head = joint("Head", chest, [0, 1.33, 0]);
const sides = [1, -1].map((x) => {
  const side = x > 0 ? "L" : "R";
  const thigh = joint(`Thigh_${side}`, hips, [0.072 * x, 0.86, 0]);
  const shin = joint(`Shin_${side}`, thigh, [0.072 * x, 0.47, 0]);
  const foot = joint(`Foot_${side}`, shin, [0.072 * x, 0.08, 0]);
  const arm = joint(`Arm_${side}`, chest, [0.145 * x, 1.255, 0]);
  const forearm = joint(`Forearm_${side}`, arm, [0.215 * x, 1.05, 0]);
  return { x, thigh, shin, foot, arm, forearm };
});

const [GORES, SKIRT_BONES] = [12, 4];
/** `turn` goes once round from the front, and `drop` from the waist to the hem. */
function onSkirt(turn, drop, outward = 0) {
  const radius = 0.118 + 0.19 * drop ** 0.72 + outward;
  return [radius * sin(2 * PI * turn), 0.99 - 0.53 * drop, 0.88 * radius * cos(2 * PI * turn)];
}
const YOKE = 0.12; // the drop at which the skirt's bones start
const skirt = range(GORES).map((i) => {
  const drops = range(SKIRT_BONES + 1).map((k) => YOKE + ((1 - YOKE) * k) / SKIRT_BONES);
  return strand(
    `Skirt_${i}`,
    hips,
    drops.map((drop) => onSkirt(i / GORES, drop)),
  );
});

const HAIR_BONES = 5;
const onPonytail = (t) => [0, 1.55 - 0.44 * t ** 1.5, -0.11 - 0.13 * sin(1.9 * t ** 0.8)];
const ponytail = strand(
  "Ponytail",
  head,
  range(HAIR_BONES + 1).map((k) => onPonytail(k / HAIR_BONES)),
);

// The meshes: a primitive for each colour.
const colors = {
  skin: [0.85, 0.52, 0.36],
  hair: [0.2, 0.055, 0.02],
  blouse: [0.9, 0.85, 0.72],
  skirt: [0.62, 0.05, 0.045],
  trim: [0.9, 0.55, 0.08],
  leather: [0.035, 0.03, 0.045],
};
const parts = Object.fromEntries(Object.keys(colors).map((k) => [k, { vertices: [], faces: [] }]));

/** A tube. `at(turn, t)` gives its places from the top down, and `weigh` [[joint, weight], …]. */
function surface(color, [columns, rows], at, weigh) {
  const { vertices, faces } = parts[color];
  const first = vertices.length;
  for (const j of range(rows + 1))
    for (const i of range(columns)) {
      const [turn, t, step] = [i / columns, j / rows, 1e-4];
      const near = min(max(t, 2 * step), 1 - 2 * step); // a pole has no tangent
      const down = minus(at(turn, near + step), at(turn, near - step));
      const normal = unit(cross(down, minus(at(turn + step, near), at(turn - step, near))));
      vertices.push({ place: at(turn, t), normal, weights: weigh(turn, t) });
      const [a, b] = [i, (i + 1) % columns].map((column) => first + j * columns + column);
      if (j < rows) faces.push(a, a + columns, b, b, a + columns, b + columns);
    }
}

/** `reach(turn)` is the share of it that there is, from the top down. */
function ball(color, bone, center, radii, reach = () => 1) {
  const at = (turn, t) => {
    const polar = PI * t * reach(turn);
    return [sin(polar) * sin(2 * PI * turn), cos(polar), sin(polar) * cos(2 * PI * turn)].map(
      (x, axis) => center[axis] + x * radii[axis],
    );
  };
  surface(color, max(...radii) > 0.08 ? [20, 12] : [10, 6], at, () => [[bone, 1]]);
}

/** Level rings from `top` to `bottom`, with a ball on each end. */
function limb(color, bone, top, topRadius, bottom, bottomRadius) {
  const at = (turn, t) => {
    const [[x, y, z], r] = [mix(top, bottom, t), topRadius + (bottomRadius - topRadius) * t];
    return [x + r * sin(2 * PI * turn), y, z + r * cos(2 * PI * turn)];
  };
  surface(color, [10, 1], at, () => [[bone, 1]]);
  ball(color, bone, top, Array(3).fill(topRadius));
  ball(color, bone, bottom, Array(3).fill(bottomRadius));
}

/** Shares a place, counted in bones from the first joint of `strand`, between the nearest two. */
function alongStrand(strand, parent, place) {
  const upper = floor(place - 0.5);
  const bone = (k) => (k < 0 ? parent : strand[min(k, strand.length - 2)]);
  return [
    [bone(upper), upper + 1.5 - place],
    [bone(upper + 1), place - 0.5 - upper],
  ];
}

function weighSkirt(turn, drop) {
  const gore = floor(turn * GORES);
  const place = ((drop - YOKE) / (1 - YOKE)) * SKIRT_BONES;
  return [gore + 1 - turn * GORES, turn * GORES - gore].flatMap((share, k) =>
    alongStrand(skirt[(gore + k) % GORES], hips, place).map(([j, weight]) => [j, weight * share]),
  );
}

for (const [color, top, bottom, rows] of [
  ["skirt", 0, 0.84, 10],
  ["trim", 0.84, 0.91, 1],
  ["skirt", 0.91, 1, 1],
]) {
  const drop = (t) => top + (bottom - top) * t;
  const pleat = (turn, t) => 0.014 * drop(t) * cos(2 * PI * GORES * turn);
  surface(
    color,
    [4 * GORES, rows],
    (turn, t) => onSkirt(turn, drop(t), pleat(turn, t)),
    (turn, t) => weighSkirt(turn, drop(t)),
  );
}

surface(
  "hair",
  [10, 14],
  (turn, t) => {
    const along = unit(minus(onPonytail(t + 0.01), onPonytail(t)));
    const [r, out] = [0.002 + 0.05 * sin(PI * t ** 0.6), cross([1, 0, 0], along)];
    const [x, y, z] = onPonytail(t).map((p, axis) => p - r * cos(2 * PI * turn) * out[axis]);
    return [x + r * sin(2 * PI * turn), y, z];
  },
  (_, t) => alongStrand(ponytail, head, t * HAIR_BONES),
);

surface(
  "blouse",
  [20, 10],
  (turn, t) => {
    const shoulders = sin((PI / 2) * min(1, 0.06 + t / 0.3)) ** 0.6;
    const r = (0.142 - 0.04 * t * t) * shoulders;
    return [
      r * sin(2 * PI * turn),
      1.32 - 0.34 * t ** 1.4,
      (0.68 + 0.16 * t) * r * cos(2 * PI * turn),
    ];
  },
  (_, t) => [
    [chest, 1 - t ** 3],
    [hips, t ** 3],
  ],
);
ball("leather", hips, [0, 0.99, 0], [0.126, 0.04, 0.111]);
limb("skin", head, [0, 1.39, 0], 0.032, [0, 1.3, 0], 0.036);
ball("skin", head, [0, 1.46, 0.008], [0.098, 0.112, 0.102]);
ball("skin", head, [0, 1.44, 0.108], [0.012, 0.012, 0.012]);
ball(
  "hair",
  head,
  [0, 1.468, -0.002],
  [0.108, 0.122, 0.116],
  (turn) => 0.58 - 0.22 * cos(2 * PI * turn),
);
ball("trim", head, onPonytail(0.03), [0.03, 0.03, 0.018]);
for (const { x, thigh, shin, foot, arm, forearm } of sides) {
  const at = (bone) => joints[bone].place;
  ball("leather", head, [0.04 * x, 1.462, 0.097], [0.01, 0.015, 0.008]);
  limb("skin", thigh, at(thigh), 0.062, at(shin), 0.044);
  limb("skin", shin, at(shin), 0.043, at(foot), 0.03);
  limb("leather", shin, mix(at(shin), at(foot), 0.45), 0.045, at(foot), 0.036);
  ball("leather", foot, [0.072 * x, 0.042, 0.04], [0.043, 0.042, 0.1]);
  limb("blouse", arm, at(arm), 0.046, at(forearm), 0.034);
  limb("skin", forearm, at(forearm), 0.028, [0.27 * x, 0.88, 0.03], 0.021);
  ball("skin", forearm, [0.278 * x, 0.85, 0.036], [0.022, 0.04, 0.03]);
}

// The walk: each function takes the angle of the cycle, which lasts a second.
const tracks = [
  [hips, "translation", (a) => [-0.012 * cos(a), 0.902 + 0.018 * cos(2 * a), 0]],
  [hips, "rotation", (a) => about(1, -7 * sin(a))],
  [chest, "rotation", (a) => about(1, 13 * sin(a))],
  [head, "rotation", (a) => about(1, -4 * sin(a))],
  ...sides.flatMap(({ x, thigh, shin, foot, arm, forearm }) => {
    const lift = (a) => ((1 + x * cos(a + 0.45)) / 2) ** 3;
    const hip = (a) => -22 * x * sin(a) - 16 * lift(a);
    const knee = (a) => 4 + 58 * lift(a);
    return [
      [thigh, "rotation", (a) => about(0, hip(a))],
      [shin, "rotation", (a) => about(0, knee(a))],
      [foot, "rotation", (a) => about(0, -0.55 * (hip(a) + knee(a)))],
      [arm, "rotation", (a) => about(0, 20 * x * sin(a))],
      [forearm, "rotation", (a) => about(0, -24 + 12 * x * sin(a))],
    ];
  }),
];

// The file.
/** Four [joint, weight], with no joint twice. */
function influences({ weights }) {
  const sums = new Map();
  for (const [bone, weight] of weights)
    if (weight > 1e-9) sums.set(bone, (sums.get(bone) ?? 0) + weight);
  return range(4).map((k) => [...sums][k] ?? [0, 0]);
}

const primitives = Object.values(parts).map(({ vertices, faces }, material) => {
  const each = (get, Type, hasBounds) => accessor(vertices.map(get), Type, 34962, hasBounds);
  const attributes = {
    POSITION: each(({ place }) => place, Float32Array, true),
    NORMAL: each(({ normal }) => normal, Float32Array),
    JOINTS_0: each((vertex) => influences(vertex).map(([bone]) => bone), Uint8Array),
    WEIGHTS_0: each((vertex) => influences(vertex).map(([, weight]) => weight), Float32Array),
  };
  const corners = faces.map((vertex) => [vertex]);
  return { attributes, material, indices: accessor(corners, Uint16Array, 34963) };
});

const times = range(31).map((k) => [k / 30]);
const input = accessor(times, Float32Array, undefined, true);
const samplers = tracks.map(([, , pose]) => {
  const values = times.map(([time]) => pose(2 * PI * time));
  return { input, output: accessor(values, Float32Array) };
});
const channels = tracks.map(([node, path], sampler) => ({ sampler, target: { node, path } }));
const binds = joints.map(({ place: [x, y, z] }) => [
  1,
  0,
  0,
  0,
  0,
  1,
  0,
  0,
  0,
  0,
  1,
  0,
  -x,
  -y,
  -z,
  1,
]);
const inverseBindMatrices = accessor(binds, Float32Array);
const nodes = joints.map(({ name, parent, place }, index) => {
  const children = range(joints.length).filter((j) => joints[j].parent === index);
  const translation = minus(place, joints[parent]?.place ?? [0, 0, 0]);
  return { name, translation, ...(children.length > 0 && { children }) };
});
writeGlb("traveller.glb", {
  scenes: [{ nodes: [hips, nodes.length] }],
  nodes: [...nodes, { name: "Body", mesh: 0, skin: 0 }],
  meshes: [{ name: "Body", primitives }],
  materials: Object.entries(colors).map(([name, rgb]) => material(name, rgb)),
  skins: [{ joints: range(joints.length), inverseBindMatrices }],
  animations: [{ name: "Walk", samplers, channels }],
});
