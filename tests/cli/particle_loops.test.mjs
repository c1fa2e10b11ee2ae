// Looping bakes of emitters.
import assert from "node:assert/strict";
import test from "node:test";
import { bakeParticles } from "../support/particle_rows.mjs";
import { assertNear, scratch } from "../support/supple.mjs";
import { assertMessages, distance } from "./fixtures.mjs";

const FPS = 24;
const jet = { name: "jet", rate: 25.3, life: [0.8, 1.2], speed: [1, 2], spread: 60, alpha: 0.5 };
const lap = {
  keys: [
    [0, [0, 0, 0]],
    [2, [0, 360, 0]],
  ],
  loop: true,
};
const bakeLoop = (t, scene, ...args) =>
  bakeParticles(
    scratch(t),
    { loop: true, duration: 2, fps: FPS, gravity: [0, -1, 0], ...scene },
    ...args,
  );

const withoutIndex = (rows) => rows.map(({ index, ...row }) => row);

/** For each frame after the first, the most that a particle's pace and its alpha change. */
function changes(frames) {
  const byName = frames.map((rows) => new Map(rows.map((row) => [row.object + row.index, row])));
  return byName.slice(1).map((rows, k) => {
    const change = { step: 0, alpha: 0, count: 0 };
    for (const [name, row] of rows) {
      const before = byName[k].get(name);
      if (before) {
        change.step = Math.max(change.step, distance(before.position, row.position));
        change.alpha = Math.max(change.alpha, Math.abs(before.color[3] - row.color[3]));
      } else if (row.age > 1.01 / FPS) {
        change.alpha = Math.max(change.alpha, row.color[3]); // it appears in mid-life
      }
    }
    return change;
  });
}

/** The last second is where the gap is closed, and the one before shows what is usual. */
function assertSeamless(frames, haste) {
  assert.ok(frames[0].length >= 10);
  assert.deepEqual(withoutIndex(frames.at(-1)), withoutIndex(frames[0]));
  for (const rows of frames)
    assert.ok(
      rows.every((row, i) => row.object !== rows[i - 1]?.object || row.index > rows[i - 1].index),
    );
  const all = changes(frames);
  const most = (list, key) => Math.max(...list.map((change) => change[key]));
  const [usual, closing] = [all.slice(0, -FPS), all.slice(-FPS)];
  assert.ok(most(closing, "step") <= haste * most(usual, "step"), `${most(closing, "step")}`);
  assert.ok(most(closing, "alpha") <= 0.04, `alpha changes by ${most(closing, "alpha")}`);
}

const periodic = {
  "a rate": { emitters: [jet] },
  "particles that outlive the loop": {
    emitters: [{ ...jet, rate: 5, life: 4.5, gravity_scale: 0 }],
  },
  "looping bursts": {
    emitters: [{ ...jet, rate: 0, bursts: [{ time: 0.1, count: 12 }], duration: 0.5, loop: true }],
  },
  "sub-emitters": {
    emitters: [
      {
        ...jet,
        rate: 8,
        events: [{ when: { death: true }, spawn: { emitter: "bits", count: 3 } }],
      },
      { ...jet, name: "bits", rate: 0 },
    ],
  },
  turbulence: { emitters: [{ ...jet, turbulence: 1 }] },
  "a node that goes round": {
    nodes: [
      { name: "hub", rotation: lap },
      { name: "cart", parent: "hub", position: [1, 0, 0] },
    ],
    emitters: [{ ...jet, node: "cart", inherit_velocity: 0.5 }],
  },
};

for (const [name, scene] of Object.entries(periodic))
  test(`${name}: no seam, and nothing to fade`, (t) => {
    const { frames, stderr } = bakeLoop(t, scene);
    assertMessages(stderr, "warning", []);
    assertSeamless(frames, 1.3);
    // Begun a second later, its first half has the frames that were faded here, as simulated.
    const simulated = bakeLoop(t, scene, "--start", 1).frames.slice(0, FPS + 1);
    const numbers = (rows) => rows.map((row) => [row.index, row.position, row.color]);
    assertNear(frames.slice(FPS).map(numbers), simulated.map(numbers), 1e-3);
  });

test("gusts, which never repeat, are faded away", (t) => {
  const wind = { turbulence: 1.5, gust_size: 1 };
  const { frames } = bakeLoop(t, { wind, emitters: [{ ...jet, rate: 60, life: 1.5, drag: 2 }] });
  assertSeamless(frames, 1.5);
  const opacity = frames.map((rows) => rows.reduce((sum, { color }) => sum + color[3], 0));
  assertNear(
    opacity,
    opacity.map(() => 45),
    1,
  );
  assert.ok(frames.at(-FPS / 2).length > 100, "some are too far from their twins to meet");
});

test("particles go back with a node that does not loop", (t) => {
  const nodes = [
    {
      name: "cart",
      position: {
        keys: [
          [-2, [-1, 0, 0]],
          [4, [2, 0, 0]],
        ],
      },
    },
  ];
  const emitter = { ...jet, node: "cart", space: "local", speed: 0, spread: 0, gravity_scale: 0 };
  const { frames, stderr } = bakeLoop(t, { nodes, emitters: [emitter] });
  assertMessages(stderr, "warning", [/"cart" does not end as it starts/]);
  assertSeamless(frames, 3);
  for (const rows of frames)
    for (const row of rows) assertNear(row.position, rows[0].position, 1e-4);
});

test("an emitter whose own loop does not divide the duration gets a warning", (t) => {
  const emitter = { ...jet, bursts: [{ time: 0, count: 12 }], duration: 0.7, loop: true };
  const { frames, stderr } = bakeLoop(t, { emitters: [emitter] });
  assertMessages(stderr, "warning", [/emitters\[0\]: "jet" starts again every 0\.7 s.* 2\.1 s/]);
  assertSeamless(frames, 1.5);
});
