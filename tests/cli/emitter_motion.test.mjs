// How a scene's particles move and look, against closed forms.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, scratch } from "../support/supple.mjs";
import {
  assertUniform,
  burst,
  pairs,
  play,
  ramp,
  range,
  single,
  speed,
  x,
  y,
} from "./emitter_fixtures.mjs";

const along = (speed) => ({ ...single, speed, direction: [1, 0, 0] });

test("gravity is the scene's unless given, and drag pulls toward the wind", (t) => {
  const { one } = play(
    scratch(t),
    {
      plain: along(3),
      own: { ...single, gravity: [2, 0, 0], gravity_scale: 0.5 },
      keyed: { ...single, gravity: ramp([0, 0, 0], [6, 0, 0]) },
      blown: { ...along(3), drag: 2, gravity_scale: 0 },
      stirred: { ...single, turbulence: 1, gravity_scale: 0 },
    },
    { gravity: [0, -10, 0], wind: { velocity: [0, 0, 4] } },
  );
  assertNear(one("plain", 1).position, [3, -5, 0], 1e-4);
  assertNear(one("own", 1).position, [0.5, 0, 0], 1e-4);
  assertNear(one("keyed", 1).position, [1, 0, 0], 0.03);
  const left = Math.exp(-2);
  assertNear(one("blown", 1).velocity, [3 * left, 0, 4 * (1 - left)], 1e-3);
  assertNear(one("blown", 1).position, [1.5 * (1 - left), 0, 4 - 2 * (1 - left)], 1e-3);
  assertNear(range(one("stirred", 1)), 1.5, 1.45);
});

test("accelerations point as they are named, and an orbit replaces them", (t) => {
  const beside = { ...single, shape: { point: { center: [100, 0, 0] } } };
  const { one } = play(scratch(t), {
    radial: { ...beside, radial_acceleration: 2 },
    round: { ...beside, orbit_acceleration: 2 },
    tipped: { ...beside, orbit_acceleration: 2, axis: [0, 1, 0] },
    faster: { ...along(1), tangential_acceleration: 2 },
    turning: { ...along(Math.PI), normal_acceleration: Math.PI ** 2 },
    orbit: { ...along(0), orbit: { radius: 2, speed: 90 } },
    spiral: { ...along(0), life: 2, orbit: { radius: { start: 2, end: 0 }, speed: -90 } },
    level: {
      ...single,
      axis: [0, 1, 0],
      orbit: { radius: { curve: pairs(0, 3, 1, 3) }, speed: 90 },
    },
  });
  assertNear(one("radial", 1).position, [101, 0, 0], 1e-3);
  assertNear(one("round", 1).position, [100, 1, 0], 5e-3);
  assertNear(one("tipped", 1).position, [100, 0, -1], 5e-3);
  assertNear(one("faster", 1).position, [2, 0, 0], 1e-3);
  assertNear([one("turning", 0.5).position, one("turning", 1).position], [1, 1, 0, 0, 2, 0], 5e-3);
  assertNear([one("orbit", 0).position, one("orbit", 1).position], [2, 0, 0, 0, 2, 0], 1e-3);
  assertNear(one("spiral", 1).position, [0, -1, 0], 1e-3);
  assertNear([range(one("level", 1)), y(one("level", 1))], [3, 0], 1e-3);
});

test("each range is drawn evenly, once for a particle", (t) => {
  const beside = { shape: { point: { center: [1000, 0, 0] } } };
  const rate = (p, time) => speed(p) / time;
  const drawn = {
    life: [{ life: [1, 2], size: { start: 0, end: 1 } }, (p) => p.age / p.size],
    speed: [{ speed: [1, 2] }, speed],
    gravity: [{ gravity: [0, 1, 0], gravity_scale: [1, 2] }, rate],
    drag: [{ speed: 1, drag: [1, 2] }, (p) => -Math.log(speed(p)) / p.age],
    radial: [{ ...beside, radial_acceleration: [1, 2] }, rate],
    round: [{ ...beside, orbit_acceleration: [1, 2] }, rate],
    faster: [{ speed: 1, tangential_acceleration: [1, 2] }, (p) => (speed(p) - 1) / p.age],
    turning: [{ speed: 1, normal_acceleration: [1, 2] }, (p) => Math.acos(p.velocity[1]) / p.age],
    orbit: [
      { orbit: { radius: 1, speed: [1, 2] } },
      (p) => (Math.asin(-x(p)) * 180) / Math.PI / p.age,
    ],
    rotation: [{ rotation: [1, 2] }, (p) => p.rotation],
    spin: [{ spin: [1, 2] }, (p) => p.rotation / p.age],
    size: [{ size: [1, 2] }, (p) => p.size],
    ends: [{ size: { start: 0, end: [1, 2] } }, (p) => p.size / p.age],
    alpha: [{ alpha: [0.25, 0.5] }, (p) => 4 * p.color[3]],
    color: [
      {
        color: [
          [0, 0, 0],
          [1, 1, 1],
        ],
      },
      (p) => 1 + p.color[0],
    ],
  };
  const emitters = Object.entries(drawn).map(([name, [keys]]) => [
    name,
    { ...burst(200), ...keys },
  ]);
  const { at } = play(scratch(t), Object.fromEntries(emitters), { fps: 2.5, duration: 0.8 });
  for (const [name, [, measure]] of Object.entries(drawn)) {
    const [early, late] = [0.4, 0.8].map((time) => at(name, time).map((p) => measure(p, time)));
    assertUniform(early, 1, 2);
    assertNear(late, early, 5e-3);
  }
});

test("size, spin, alpha and colour run over life", (t) => {
  const brief = { ...burst(1), life: 2 };
  const [red, green, blue] = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ];
  const { one } = play(scratch(t), {
    values: { ...brief, size: 2, rotation: 10, spin: 30, alpha: 0.5, color: "#ff3300" },
    ends: {
      ...brief,
      size: { start: 1, end: 3 },
      spin: { start: 0, end: 80 },
      alpha: { start: 1, end: 0 },
      color: { start: red, end: blue },
    },
    curves: {
      ...brief,
      size: { curve: pairs(0, 0, 0.25, 3, 1, 0) },
      spin: { curve: pairs(0, 0, 0.25, 40, 1, 40) },
      alpha: { curve: pairs(0.6, 0.25, 1, 0) },
      color: { curve: pairs(0, red, 0.25, green, 0.75, blue) },
    },
    scaled: { ...brief, size: { start: 4, curve: pairs(0, 0, 1, 1) } },
    keyed: { ...brief, size: ramp(1, 2), alpha: ramp(1, 0.5), color: ramp(red, green) },
  });
  const look = (name) => [one(name, 1)].map((p) => [p.size, p.rotation, p.color]);
  assertNear(look("values"), [2, 40, 1, 0.2, 0, 0.5], 1e-3);
  assertNear(look("ends"), [2, 20, 0.5, 0, 0.5, 0.5], 1e-3);
  assertNear(look("curves"), [2, 30, 0, 0.5, 0.5, 0.25], 1e-3);
  assertNear(one("scaled", 1).size, 2, 1e-4);
  assertNear(look("keyed"), [2, 0, 0, 1, 0, 0.5], 0.01);
});

test("a region hides or kills outside its polygon, by winding number", (t) => {
  const star = [0, 1, 2, 3, 4].map((i) => [Math.sin, Math.cos].map((f) => f(0.8 * Math.PI * i)));
  const notched = pairs(-1, -1, 9, -1, 9, 1, 6.5, 1, 6.5, -0.5, 3.5, -0.5, 3.5, 1, -1, 1);
  const { at, report } = play(scratch(t), {
    star: { ...single, region: { polygon: star, outside: "kill" } },
    hidden: { ...along(8), region: { polygon: notched } },
    killed: { ...along(8), region: { polygon: notched, outside: "kill" } },
    ground: { ...along(8), position: [0, 50, 0], region: { polygon: notched, plane: "xz" } },
    ball: { ...along(8), region: { sphere: { center: [8, 0, 0], radius: 1 } } },
  });
  const shown = (name) => [0.2, 0.6, 1].map((time) => at(name, time).length).join("");
  assert.deepEqual(Object.keys(report.objects).map(shown), ["111", "101", "100", "101", "001"]);
});

test("particles meet colliders only with collide, and by layer and name", (t) => {
  const colliders = [
    { name: "shelf", plane: { offset: -1 }, layer: 2, collides_with: [0], friction: 0.8 },
    { name: "floor", plane: { offset: -2 } },
  ];
  const drop = { ...single, speed: 4, direction: [0, -1, 0] };
  const { one } = play(
    scratch(t),
    {
      ghost: drop,
      dead: { ...drop, collide: {} },
      ball: { ...drop, collide: { restitution: 0.5, radius: 0.2 } },
      masked: { ...drop, collide: true, collides_with: [0] },
      layered: { ...drop, collide: true, layer: 1 },
      named: { ...drop, collide: true, colliders: ["floor"] },
      puck: { ...along(2), position: [0, -1, 0], gravity: [0, -10, 0], collide: { friction: 0.2 } },
    },
    { colliders },
  );
  const heights = ["ghost", "dead", "ball", "masked", "layered", "named"].map((n) => y(one(n, 1)));
  assertNear(heights, [-4, -1, 0.8, -2, -2, -2], 5e-3);
  assertNear(x(one("puck", 1)), 2 ** 2 / (2 * Math.sqrt(0.8 * 0.2) * 10), 0.02);
});
