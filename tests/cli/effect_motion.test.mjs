// Imported effects against models of their own players.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, scratch } from "../support/supple.mjs";
import { bakeParticles, colorFields, pexText, plistText, psiBytes } from "./effect_files.mjs";
import { cocos2d, hge, starling } from "./effect_players.mjs";
import { assertSpreadAlike } from "./effect_spread.mjs";

const PSI = {
  rate: 7,
  duration: 0.5,
  life: [1.5, 1.5],
  direction: 0.6,
  speed: [120, 120],
  gravity: [70, 70],
  radial: [-40, -40],
  tangential: [55, 55],
  size: [0.5, 2],
  spin: [3, -1],
  startColor: [1, 0.5, 0, 0.9],
  endColor: [0.2, 0.6, 1, 0.1],
};

const GRAVITY_MODE = {
  maxParticles: 11,
  duration: 0.5,
  particleLifespan: 1.5,
  angle: 65,
  speed: 120,
  gravityx: 25,
  gravityy: -70,
  radialAcceleration: -40,
  tangentialAcceleration: 55,
  startParticleSize: 12,
  finishParticleSize: 60,
  rotationStart: 20,
  rotationEnd: 250,
  ...colorFields("startColor", [1, 0.5, 0, 0.9]),
  ...colorFields("finishColor", [0.2, 0.6, 1, 0.1]),
  blendFuncSource: 770,
  blendFuncDestination: 1,
};

const RADIUS_MODE = {
  ...GRAVITY_MODE,
  emitterType: 1,
  maxRadius: 150,
  minRadius: 30,
  rotatePerSecond: 140,
  sourcePositionVariancex: 50, // has no effect in this mode
};

const FORMATS = {
  psi: { write: psiBytes, player: hge },
  plist: { write: plistText, player: cocos2d },
  pex: { write: pexText, player: starling },
};

const angleBetween = (a, b) => Math.abs(((((a - b) % 360) + 540) % 360) - 180);

/** Plays each particle of `rows` in fine steps, from an emitter that moves at `velocity`. */
function assertPlaysAlike(rows, player, { velocity = [0, 0], isScattered = false } = {}) {
  // One that is born beside the centre may pass it within a step, in which its pull turns right
  // round. That costs up to half a step's push: 70 px/s² / 120, for 1.5 s.
  const tolerance = isScattered ? 0.875 : 0.25;
  const births = new Set(rows.map((row) => row.index));
  assertNear(births.size, player.rate * player.duration, 1);
  for (const index of births) {
    const own = rows.filter((row) => row.index === index);
    const [first, p] = [own[0], player.birth()];
    const [x, y] = velocity.map((speed) => speed * (first.time - first.age));
    const emitter = () => [velocity[0] * p.age, player.up * velocity[1] * p.age];
    if (isScattered) {
      // The draw of its place cannot be turned off, so it is worked back from the first frame.
      p.x = first.x - x - p.vx * first.age;
      p.y = player.up * (first.y - y) - p.vy * first.age;
      assertNear([p.x, p.y], [0, 0], 2.05);
    }
    assertNear(own.at(-1).age, p.life - 1 / 120, 1 / 120 + 1e-5);
    for (const row of own) {
      const dt = (row.age - p.age) / 100;
      for (let i = 0; i < 100; i++) {
        p.age += dt;
        player.move(p, dt, emitter());
      }
      const shown = player.show(p);
      assertNear([row.x - x, row.y - y, row.z], [shown.x, shown.y, 0], tolerance);
      assertNear(row.size, shown.size, 0.01);
      assertNear([row.r, row.g, row.b, row.a], [shown.r, shown.g, shown.b, shown.a], 1e-3);
      assertNear(angleBetween(row.rotation, shown.rotation), 0, 0.05);
    }
  }
}

for (const [what, extension, effect] of [
  ["forces, spin and colour", "psi", PSI],
  ["gravity mode", "plist", GRAVITY_MODE],
  ["radius mode", "plist", RADIUS_MODE],
  ["a flipped gravity mode", "plist", { ...GRAVITY_MODE, yCoordFlipped: -1, rotationIsDir: true }],
  ["a flipped radius mode", "plist", { ...RADIUS_MODE, yCoordFlipped: -1, emissionRate: 13 }],
  ["turning from the launch", "plist", { ...GRAVITY_MODE, rotationIsDir: true }],
  ["ends of -1", "plist", { ...RADIUS_MODE, minRadius: -1, finishParticleSize: -1 }],
  ["gravity mode", "pex", { ...GRAVITY_MODE, finishParticleSize: -1, yCoordFlipped: -1 }],
  ["radius mode", "pex", { ...RADIUS_MODE, minRadius: -1 }],
])
  test(`.${extension}: ${what} as in its player`, (t) => {
    const [folder, { write, player }] = [scratch(t), FORMATS[extension]];
    const { rows } = bakeParticles(folder, folder.write(`a.${extension}`, write(effect)));
    assertPlaysAlike(rows, player(effect), { isScattered: extension === "psi" });
  });

/** The rows of an effect on a node that moves at `velocity`, in pixels a second. */
function bakeMoving(t, extension, effect, velocity) {
  const folder = scratch(t);
  const file = folder.write(`a.${extension}`, FORMATS[extension].write(effect));
  const end = [...velocity.map((speed) => speed / 10), 0];
  const path = { points: [[0, 0, 0], end], speed: Math.hypot(...velocity) / 100 };
  const scene = {
    supple: 1,
    duration: 2.1,
    nodes: [{ name: "ship", path }],
    emitters: [{ file, node: "ship" }],
  };
  return bakeParticles(folder, folder.write("scene.json", scene)).rows;
}

for (const [extension, mode, effect] of [
  ["psi", "forces", PSI],
  ["plist", "forces", GRAVITY_MODE],
  ["plist", "orbits", RADIUS_MODE],
  ["pex", "forces", GRAVITY_MODE],
  ["pex", "orbits", RADIUS_MODE],
])
  test(`.${extension}: on a moving emitter, ${mode} have the player's centre`, (t) => {
    const options = { velocity: [-40, -30], isScattered: extension === "psi" };
    const rows = bakeMoving(t, extension, effect, options.velocity);
    assertPlaysAlike(rows, FORMATS[extension].player(effect), options);
  });

test(".psi: a relative direction counts clockwise from behind the emitter", (t) => {
  const effect = { ...PSI, relative: true, gravity: [0, 0], radial: [0, 0], tangential: [0, 0] };
  const rows = bakeMoving(t, "psi", effect, [40, 30]).filter((row) => row.time > row.age + 0.02);
  const heading = Math.atan2(-30, -40) - effect.direction;
  assert.ok(rows.length > 100);
  for (const row of rows)
    assertNear([row.vx, row.vy], [120 * Math.cos(heading), 120 * Math.sin(heading)], 0.05);
});

test(".psi: a varied spin still ends at the same angle, and a negative red keeps white", (t) => {
  const folder = scratch(t);
  const effect = { ...PSI, rate: 40, spin: [1, -0.5, 0.9], startColor: [-1, 0, 0, 1] };
  const { rows } = bakeParticles(folder, folder.write("a.psi", psiBytes(effect)), "--fps", 4);
  // The spin that each must have started with, if it runs straight to -0.5.
  const starts = [];
  for (const row of rows.filter(({ age }) => age > 0.1 && age < 1.3)) {
    const turned = ((((row.rotation % 360) + 540) % 360) - 180) * (Math.PI / 180);
    const start = (-turned / row.age + (0.5 * row.age) / 1.5) / (1 - row.age / 1.5);
    starts[row.index] ??= start;
    assertNear(start, starts[row.index], 0.01);
    assert.deepEqual([row.r, row.g, row.b], [1, 1, 1]);
  }
  assertNear([Math.min(...starts), Math.max(...starts)], [-0.2, 0.85], 0.16);
});

test(".plist: with no mean life, the shortest duration fills the pool once", (t) => {
  const folder = scratch(t);
  const burst = {
    maxParticles: 400,
    duration: 0,
    particleLifespan: 0,
    particleLifespanVariance: 9,
  };
  const file = folder.write("a.plist", plistText({ ...GRAVITY_MODE, ...burst }));
  const { rows } = bakeParticles(folder, file, "--fps", 10, "--duration", 0.1);
  assertNear(rows.filter((row) => row.frame === 1).length, 200, 35); // half draw no life
});

test("every variance spreads as in the player", (t) => {
  const folder = scratch(t);
  const varied = {
    maxParticles: 600,
    duration: -1,
    particleLifespanVariance: 0.5,
    angleVariance: 40,
    speedVariance: 60,
    radialAccelVariance: 90,
    tangentialAccelVariance: -90,
    sourcePositionVariancex: 90,
    sourcePositionVariancey: 20,
    maxRadiusVariance: 80,
    minRadiusVariance: 100,
    rotatePerSecondVariance: 70,
    startParticleSizeVariance: 30,
    finishParticleSizeVariance: 40,
    ...colorFields("startColorVariance", [0.5, 0.1, 0.3, 0.4]),
    ...colorFields("finishColorVariance", [0.1, 0.6, 0.2, 0.5]),
  };
  for (const mode of [GRAVITY_MODE, RADIUS_MODE]) {
    const effect = { ...mode, ...varied };
    assertSpreadAlike(folder, folder.write("a.plist", plistText(effect)), cocos2d(effect));
  }
});
