// States, events and sub-emitters in scenes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, scratch } from "../support/supple.mjs";
import { assertEach, burst, play, ramp, single, speed, x, y } from "./emitter_fixtures.mjs";

const runner = { ...single, speed: 1, direction: [1, 0, 0] };
const wall = { colliders: [{ plane: { normal: [-1, 0, 0], offset: -0.45 } }] };

test("each test fires when it comes true", (t) => {
  const on = (when, keys) => ({
    ...runner,
    states: { next: {} },
    events: [{ when, go: "next" }],
    ...keys,
  });
  const polygon = [
    [0.45, -1],
    [9, 0],
    [0.45, 1],
  ];
  const emitters = {
    age: on({ age: 0.45 }),
    fast: on({ speed_above: 1.45 }, { tangential_acceleration: 1 }),
    slow: on({ speed_below: 0.55 }, { tangential_acceleration: -1 }),
    hit: on({ collision: true }, { collide: {} }),
    polygon: on({ inside: { polygon } }),
    points: on({ inside: polygon }),
    box: on({ inside: { box: { min: [0.45, -1, -1], max: [9, 1, 1] } } }),
    left: on({ outside: { sphere: { center: [0, 0, 0], radius: 0.45 } } }),
    reborn: on({ death: true }, { life: 0.45, states: { next: { life: 1 } } }),
    word: on("collision", { collide: true }),
    empty: on({ collision: {} }, { collide: {} }),
  };
  const { one } = play(scratch(t), emitters, wall);
  for (const name of Object.keys(emitters))
    assert.deepEqual([name, one(name, 0.4).state, one(name, 0.5).state], [name, "", "next"]);
});

test("a state changes the keys that it names, from when it is entered", (t) => {
  const into = (next) => ({
    ...runner,
    size: 2,
    color: [1, 0, 0],
    states: { next },
    events: [{ when: { age: 0.5 }, go: "next" }],
  });
  const { one, at } = play(scratch(t), {
    fall: into({ gravity: [0, -8, 0], color: [0, 1, 0] }),
    turn: into({ speed: 4, direction: [0, 1, 0] }),
    fade: into({ life: 1, alpha: { start: 1, end: 0 } }),
    brief: into({ life: 0.25 }),
    keyed: into({ size: ramp(0, 6) }),
  });
  const fall = one("fall", 1);
  assertNear([fall.position, fall.color, fall.size], [1, -1, 0, 0, 1, 0, 1, 2], 1e-3);
  assertNear(one("turn", 1).position, [0.5, 2, 0], 1e-3);
  assertNear(one("fade", 1).color, [1, 0, 0, 0.5], 1e-3);
  assert.deepEqual([at("brief", 0.7).length, at("brief", 0.8).length], [1, 0]);
  assertNear([one("keyed", 0.4).size, one("keyed", 1).size], [2, 6], 0.06);
});

test("a particle goes through a row of states once, wherever the events are written", (t) => {
  const go = (age, state) => ({ when: { age }, go: state });
  const puff = (when) => ({ when, spawn: { emitter: "puff" } });
  const states = { a: { events: [go(0.45, "b")] }, b: {} };
  const { one, born } = play(
    scratch(t),
    {
      nested: {
        ...runner,
        life: 1.05,
        states,
        events: [go(0.25, "a"), puff({ age: 0.1 }), puff("death")],
      },
      listed: { ...runner, states: { a: {}, b: {} }, events: [go(0.25, "a"), go(0.45, "b")] },
      tested: {
        ...runner,
        tangential_acceleration: 1,
        states,
        events: [{ when: { speed_above: 1.25 }, go: "a" }],
      },
      puff: {},
    },
    { fps: 60, duration: 1.1 },
  );
  for (const name of ["nested", "listed", "tested"]) {
    const seen = Array.from({ length: 60 }, (_, i) => one(name, i / 60).state);
    assert.deepEqual(
      seen.filter((state, i) => state !== seen[i - 1]),
      ["", "a", "b"],
      name,
    );
  }
  assert.equal(born("puff"), 2);
});

test("children are born at their parent, and inherit what they are told to", (t) => {
  const parent = (when, spawn, keys) => ({
    ...runner,
    color: [1, 0.5, 0],
    events: [{ when, spawn }],
    ...keys,
  });
  const child = { life: 9 };
  const { at, born } = play(
    scratch(t),
    {
      stars: { ...child, speed: 2 },
      shell: parent({ death: true }, { emitter: "stars", count: 7 }, { life: 0.505 }),
      donor: parent(
        { age: 0.5 },
        { emitter: "heirs", count: 2, inherit: { velocity: 0.5, color: true } },
      ),
      heirs: child,
      comet: parent({ age: 0 }, { emitter: "tail", rate: 20 }),
      tail: child,
      fuse: { ...runner, life: 0.5, events: [{ spawn: { emitter: "smoke", rate: 20 } }] },
      smoke: child,
      drop: {
        ...runner,
        collide: {},
        events: [{ when: { collision: true }, spawn: { emitter: "splash", count: 3 }, kill: true }],
      },
      splash: child,
    },
    wall,
  );
  assert.deepEqual(["stars", "heirs", "tail", "smoke", "splash"].map(born), [7, 2, 20, 10, 3]);
  assertEach(at("stars", 1), (p) => [x(p), y(p), p.color], [0.505, 0.99, 1, 1, 1, 1], 1e-4);
  assertEach(at("heirs", 1), (p) => [x(p), speed(p), p.color], [0.75, 0.5, 1, 0.5, 0, 1], 5e-3);
  assertEach(at("tail", 1), x, (p) => x(at("tail", 1)[0]) + p.index / 20, 1e-4);
  assertEach(at("splash", 1), x, 0.45, 2e-3);
  assert.equal(at("drop", 0.5).length, 0);
});

test("a trail of less than one child in a life has its rate on average", (t) => {
  const events = [{ spawn: { emitter: "embers", rate: 0.5 } }];
  const { born } = play(
    scratch(t),
    { flames: { ...burst(1000), life: 0.4, events }, embers: {} },
    { fps: 1 },
  );
  assertNear(born("embers"), 200, 40); // three standard deviations
});

test("emitters that spawn each other stay within their pools", (t) => {
  const breeder = (emitter, keys) => ({
    life: 0.1,
    events: [{ when: { death: true }, spawn: { emitter, count: 3 } }],
    ...keys,
  });
  const { report, at } = play(scratch(t), {
    seed: breeder("ping", burst(1)),
    ping: breeder("pong", { max_particles: 100 }),
    pong: breeder("ping", { max_particles: 100 }),
  });
  const counts = [0.1, 0.2, 0.3, 0.4, 0.5, 1].map(
    (time) => at("ping", time).length + at("pong", time).length,
  );
  assert.deepEqual(counts, [3, 9, 27, 81, 100, 100]);
  assert.ok(report.objects.ping.dropped > 0 && report.objects.pong.dropped > 0);
});
