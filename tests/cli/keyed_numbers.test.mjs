// Keys on the numbers that tune a simulation or its looks, and what takes none.
import assert from "node:assert/strict";
import test from "node:test";
import { bakeParticles } from "../support/particle_rows.mjs";
import { assertNear, scratch } from "../support/supple.mjs";
import { assertMessages, clothScene, distance, glbJson } from "./fixtures.mjs";

const stepAt = (time, before, after) => ({
  keys: [
    [0, before],
    [time, after],
  ],
  interpolation: "step",
});

test("every number that can change while running takes keys, but for two moments", (t) => {
  const [ofScenes] = scratch(t).ok("parameters").stdout.split("## From C");
  const live = [...ofScenes.matchAll(/^\| `(.*?)` † \| ((?:number|`\[x).*?) \|/gm)];
  const fixed = live.filter(([, , takes]) => !takes.includes("[keys]")).map(([, key]) => key);
  assert.deepEqual(fixed, ["velocity", "release"]);
});

/** The speed of the turbulence at [1, 0, 0] at each of these times, from a newborn's first step. */
function flowAt(s, turbulence, times, more = {}) {
  const rate = 200;
  const emitter = {
    shape: { point: { center: [1, 0, 0] } },
    bursts: times.map((time) => ({ time, count: 1 })),
    life: 1.5 / rate,
    turbulence: { strength: 1, ...turbulence },
    ...more,
  };
  const scene = { duration: times.at(-1) + 0.1, step_rate: rate, fps: rate, gravity: [0, 0, 0] };
  const { frames } = bakeParticles(s, { ...scene, emitters: [emitter] });
  const places = times.map((time) => frames[Math.round(time * rate) + 1][0].position);
  return places.map(([x, y, z]) => [x - 1, y, z].map((moved) => moved * rate));
}

test("eddies whose rate is keyed go on from where they are", (t) => {
  const s = scratch(t);
  for (const more of [{}, { period: 4 }]) {
    const [start, atOne] = flowAt(s, { rate: 0.5 }, [0.005, 1], more);
    assert.ok(distance(start, atOne) > 0.5);
    assertNear(flowAt(s, { rate: stepAt(1, 0.5, 0) }, [1, 2], more), [atOne, atOne], 0.03);
    assertNear(flowAt(s, { rate: stepAt(1, 0, 0.5) }, [2], more), [atOne], 0.001);
  }
});

test("the size of eddies follows its keys", (t) => {
  const s = scratch(t);
  const [[wide], [narrow]] = [flowAt(s, { size: 2 }, [0.1]), flowAt(s, { size: 0.5 }, [0.3])];
  assertNear(flowAt(s, { size: stepAt(0.2, 2, 0.5) }, [0.1, 0.3]), [wide, narrow], 1e-4);
});

test("a keyed teleport distance holds from the step in which it changes", (t) => {
  const s = scratch(t);
  const born = (limit) =>
    bakeParticles(s, {
      duration: 0.6,
      nodes: [{ name: "n", position: stepAt(0.51, [0, 0, 0], [1, 0, 0]) }],
      emitters: [{ node: "n", rate_per_metre: 10, teleport_distance: limit }],
    }).report.objects.n.born;
  assertNear([born(stepAt(0.5, 0.5, 2)), born(stepAt(0.5, 2, 0.5))], [10, 0], 1);
});

test("a body sleeps once a keyed sleep_speed rises past its own", (t) => {
  const body = { pin: { vertices: [0] }, sleep_speed: stepAt(2, 0, 100) };
  const { frames } = scratch(t).bake(clothScene({ body, duration: 5, fps: 2 }));
  assert.notDeepEqual(frames[3].objects, frames[4].objects);
  assert.deepEqual(frames[9].objects, frames[10].objects);
});

const drawn = (render, more = {}) => ({
  duration: 1,
  fps: 2,
  gravity: [0, 0, 0],
  camera: { position: [0, 0, 9], target: [0, 0, 0] },
  emitters: [{ bursts: [{ count: 1 }], life: 9, speed: 1, size: 0.5, render, ...more }],
});

test("a GLB's sprites and streaks follow keys on their outline", (t) => {
  const s = scratch(t);
  const heights = (...scene) => {
    s.ok("bake", s.write("scene.json", drawn(...scene)), "-o", "out.glb");
    const { meshes, accessors } = glbJson(s.bytes("out.glb"));
    const bounds = meshes.map((mesh) => accessors[mesh.primitives[0].attributes.POSITION]);
    return bounds.map(({ min, max }) => max[1] - min[1]);
  };
  assertNear(heights({ aspect: stepAt(0.75, 1, 3) }), [0.5, 0.5, 1.5], 1e-5);
  // A streak leans to face the camera, which shortens it a little.
  assertNear(heights({ as: "streak", stretch: stepAt(0.75, 0.1, 0.6) }), [0.5, 0.6, 1.1], 0.01);
  const states = { tall: { render: { aspect: stepAt(0.75, 2, 4) } } };
  const events = [{ when: { age: 0.25 }, go: "tall" }];
  assertNear(heights({}, { states, events }), [0.5, 1, 2], 1e-5);
});

test("a preview follows keys on a sprite's aspect and on its rate of frames", (t) => {
  const s = scratch(t);
  const picture = (aspect, rate) => {
    const render = { aspect, texture: "leaf", frames: { random: false, rate } };
    const scene = drawn(render, { start: 0.75 }); // it shows in the last frame alone
    s.ok("bake", s.write("scene.json", scene), "-o", "out.flipbook.png", "--size", 64);
    return s.bytes("out.flipbook.png");
  };
  const keyed = picture(stepAt(0.5, 1, 5), stepAt(0.5, 1, 5));
  assert.deepEqual(keyed, picture(5, 5));
  assert.notDeepEqual(keyed, picture(1, 5));
  assert.notDeepEqual(keyed, picture(5, 1));
});

test("keys or a map on link_distance are refused, with what to do instead", (t) => {
  const s = scratch(t);
  for (const link_distance of [stepAt(1, 1, 2), { to: 2, map: { vertices: [0] } }]) {
    const scene = s.write("scene.json", clothScene({ body: { clones: { link_distance } } }));
    assertMessages(s.run("check", scene).stderr, "error", [/links are made once.*"tear"/]);
  }
});
