// Bakes scenes of emitters without gravity, at 10 frames a second for 1 s.
import assert from "node:assert/strict";
import { bakeParticles } from "../support/particle_rows.mjs";
import { assertNear } from "../support/supple.mjs";

export const burst = (count, time = 0) => ({ bursts: [{ time, count }] });

/** One particle at time 0, which outlasts the bake. */
export const single = { ...burst(1), life: 9 };

/** Keys at 0 and 1 s. */
export const ramp = (from, to) => ({
  keys: [
    [0, from],
    [1, to],
  ],
});

/** A list of pairs, from their items in turn. */
export const pairs = (...items) =>
  items.flatMap((item, i) => (i % 2 ? [] : [[item, items[i + 1]]]));

/**
 * `emitters` has them by name, and none may get a warning. `at(name, time)` gives one's rows,
 * `one(name, time)` its only row, and `born(name)` its count from the report.
 */
export function play(folder, emitters, top = {}) {
  const list = Object.entries(emitters).map(([name, keys]) => ({ name, ...keys }));
  const scene = { duration: 1, fps: 10, gravity: [0, 0, 0], ...top, emitters: list };
  const { frames, report, stderr } = bakeParticles(folder, scene);
  assert.doesNotMatch(stderr, /warning/);
  const at = (name, time) =>
    frames[Math.round(time * scene.fps)].filter((row) => row.object === name);
  const one = (name, time) => {
    assert.equal(at(name, time).length, 1, `${name} at ${time} s`);
    return at(name, time)[0];
  };
  return { at, one, born: (name) => report.objects[name].born, report };
}

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Asserts that values fill `low` to `high` evenly, by Kolmogorov's test at about 0.1%. */
export function assertUniform(values, low, high) {
  assert.ok(values.length >= 100, `there are ${values.length}`);
  const shares = values.map((value) => (value - low) / (high - low)).sort((a, b) => a - b);
  const even = shares.map((_, i) => (i + 0.5) / shares.length);
  assertNear([shares[0], shares.at(-1)], [0.5, 0.5], 0.501);
  assertNear(shares, even, 1.95 / Math.sqrt(shares.length));
}

/** Asserts that `measure(row)` is near `expected(row)`, or a constant, in each of some rows. */
export function assertEach(rows, measure, expected, tolerance) {
  assert.ok(rows.length > 0, "there are no particles");
  for (const row of rows)
    assertNear(measure(row), expected instanceof Function ? expected(row) : expected, tolerance);
}

export const x = (row) => row.position[0];
export const y = (row) => row.position[1];
export const z = (row) => row.position[2];
export const range = (row) => Math.hypot(...row.position);
export const speed = (row) => Math.hypot(...row.velocity);
