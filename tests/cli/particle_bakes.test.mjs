// Emitters in a CSV and a report, and as objects of the command.
import assert from "node:assert/strict";
import test from "node:test";
import { bakeParticles } from "../support/particle_rows.mjs";
import { assertNear, parseCsv, scratch } from "../support/supple.mjs";
import { assertMessages } from "./fixtures.mjs";

const jet = { name: "jet", rate: 40, life: 0.5, speed: [2, 3], spread: 40 };
const withCloth = {
  duration: 0.2,
  fps: 10,
  nodes: [{ name: "cloth", mesh: { grid: { vertices: 2 } } }],
  soft_bodies: [{ node: "cloth" }],
  emitters: [jet],
};

test("a particle's row has its birth number, its motion and its look", (t) => {
  const emitter = {
    name: "shot",
    bursts: [0, 0.25].map((time) => ({ time, count: 1 })),
    life: 0.55,
    speed: 3,
    direction: [1, 0, 0],
    size: { start: 1, end: 2.1 },
    rotation: 10,
    spin: 20,
    color: [1, 0.5, 0.25],
    alpha: 0.75,
  };
  const folder = scratch(t);
  const scene = { duration: 0.7, fps: 10, gravity: [0, -10, 0], emitters: [emitter] };
  const { frames, report } = bakeParticles(folder, scene);
  assert.equal(
    folder.text("out.csv").split("\n")[0],
    "frame,time,object,index,x,y,z,vx,vy,vz,age,size,rotation,r,g,b,a,state",
  );
  assert.deepEqual(
    frames.slice(1).map((rows) => rows.map(({ index }) => index).join()),
    ["0", "0", "0,1", "0,1", "0,1", "1", "1"],
  );
  for (const [k, rows] of frames.entries())
    for (const row of rows) {
      const age = k / 10 - 0.25 * row.index;
      assertNear(
        [row.position, row.velocity, row.age, row.size, row.rotation, row.color],
        [
          3 * age,
          -5 * age ** 2,
          0,
          3,
          -10 * age,
          0,
          age,
          1 + 2 * age,
          10 + 20 * age,
          1,
          0.5,
          0.25,
          0.75,
        ],
        5e-3,
      );
      assert.equal(row.state, "");
    }
  const { capacity, ...counts } = report.objects.shot;
  assert.deepEqual(counts, { born: 2, alive: 1, dropped: 0 });
  assert.ok(capacity >= 2);
});

test("a state's name stays text", (t) => {
  const name = '=1+1,"a"';
  const emitter = { ...jet, states: { [name]: {} }, events: [{ when: { age: 0.2 }, go: name }] };
  const { frames } = bakeParticles(scratch(t), { duration: 0.4, fps: 5, emitters: [emitter] });
  assert.deepEqual([frames[2][0].state, frames[2].at(-1).state], [`'${name}`, ""]);
});

test("other objects leave a particle's columns empty, and lack them alone", (t) => {
  const folder = scratch(t);
  const records = (...args) => {
    bakeParticles(folder, withCloth, ...args);
    return parseCsv(folder.text("out.csv"));
  };
  const [all, cloth, particles] = [[], ["--object", "cloth"], ["--object", "jet"]].map((args) =>
    records(...args),
  );
  const rowsOf = (name) => all.filter((cells) => cells[2] === name);
  assert.equal(cloth[0].join(), "frame,time,object,index,x,y,z");
  assert.deepEqual(
    rowsOf("cloth"),
    cloth.slice(1).map((cells) => [...cells, ...Array(11).fill("")]),
  );
  assert.ok(particles.length > 10);
  assert.deepEqual(particles, [all[0], ...rowsOf("jet")]);
});

test("--object takes a preset's parts with it", (t) => {
  const folder = scratch(t);
  const emitters = [
    { name: "bang", preset: "explosion" },
    { ...jet, name: "banger" },
  ];
  const names = (...args) => {
    const { frames } = bakeParticles(folder, { duration: 0.2, fps: 10, emitters }, ...args);
    return [...new Set(frames.flat().map(({ object }) => object))].sort();
  };
  const all = names();
  const part = all.find((name) => name.startsWith("bang/"));
  assert.deepEqual([...names("--object", "bang"), "banger"], all);
  assert.deepEqual(names("--object", part), [part]);
});

test("caches and textures take the body beside an emitter, and refuse the emitter", (t) => {
  const folder = scratch(t);
  folder.write("both.json", { supple: 1, ...withCloth });
  folder.write("cloth.json", { supple: 1, ...withCloth, emitters: [] });
  folder.write("jet.json", { supple: 1, emitters: [jet] });
  for (const extension of ["pc2", "vat.png"]) {
    for (const name of ["both", "cloth"])
      folder.ok("bake", `${name}.json`, "-o", `${name}.${extension}`);
    assert.deepEqual(folder.bytes(`both.${extension}`), folder.bytes(`cloth.${extension}`));
    for (const args of [["jet.json"], ["both.json", "--object", "jet"]]) {
      const { status, stderr } = folder.run("bake", ...args, "-o", `out.${extension}`);
      assert.equal(status, 1);
      assert.match(stderr, /out\..*"jet" come and go; write a \.glb, a \.csv or a \.flipbook\.png/);
    }
  }
});

test("dropped births are a warning only where no limit was given", (t) => {
  const folder = scratch(t);
  const bake = (emitter) => bakeParticles(folder, { duration: 1, fps: 2, emitters: [emitter] });
  const limited = bake({
    name: "jet",
    bursts: [{ time: 0, count: 30 }],
    life: 2,
    max_particles: 12,
  });
  assert.deepEqual(limited.report.objects.jet, { born: 12, alive: 12, dropped: 18, capacity: 12 });
  assertMessages(limited.stderr, "warning", []);

  const events = [{ when: { death: true }, spawn: { emitter: "swarm", count: 3 } }];
  const emitters = [
    { name: "seed", bursts: [{ time: 0, count: 1 }], life: 0.02, events },
    { name: "swarm", life: 0.02, events },
  ];
  folder.write("swarm.json", { supple: 1, duration: 0.45, emitters });
  const { stderr } = folder.ok("bake", "swarm.json", "--report", "report.json");
  assert.ok(folder.json("report.json").objects.swarm.dropped > 0);
  assertMessages(stderr, "warning", [/emitters\[1\]: "swarm" has room for \d+ .*"max_particles"/]);
});

test("too many particles to keep are refused before they are simulated", (t) => {
  const folder = scratch(t);
  const events = [{ when: { age: 0.5 }, spawn: { emitter: "drop", count: 1 } }];
  const flood = { name: "flood", rate: 1e5, life: 1, events };
  folder.write("scene.json", {
    supple: 1,
    duration: 90000,
    fps: 1,
    step_rate: 10,
    emitters: [flood, { name: "drop" }],
  });
  const refusal = (output) => {
    const { status, stderr } = folder.run("bake", "scene.json", "-o", output);
    assert.equal(status, 1);
    return stderr;
  };
  assert.match(
    refusal("out.png"),
    /^error: scene\.json: 90001 frames with .* particles .* GB of disk space/,
  );
  assert.match(refusal("out.csv"), /out\.csv: .* rows; the most is/);
  assert.match(refusal("out.glb"), /out\.glb: .* a GLB takes 10 million/);
});

const busy = {
  duration: 1,
  wind: { velocity: [1, 0, 0], turbulence: 1 },
  nodes: [
    {
      name: "arm",
      position: {
        keys: [
          [0, [0, 1, 0]],
          [1, [2, 1, 0]],
        ],
      },
    },
  ],
  colliders: [{ plane: {} }],
  emitters: [
    {
      ...jet,
      node: "arm",
      life: [0.3, 0.9],
      rate_per_metre: 10,
      drag: 1,
      turbulence: 0.5,
      collide: { restitution: 0.5 },
      events: [{ when: { death: true }, spawn: { emitter: "sparks", count: 2 } }],
    },
    { name: "sparks", life: 0.2, speed: 1, spread: 360 },
  ],
};

test("counts and paths are the same at 24 and 144 frames a second", (t) => {
  const folder = scratch(t);
  const [slow, fast] = [24, 144].map((fps) => bakeParticles(folder, busy, "--fps", fps));
  assert.ok(slow.report.objects.sparks.born > 20);
  assert.deepEqual(slow.report.objects, fast.report.objects);
  assert.equal(slow.report.hash, fast.report.hash);
  assert.deepEqual(
    slow.frames,
    fast.frames.filter((_, k) => k % 6 === 0),
  );
});

test("every instruction set and count of threads gives one hash", (t) => {
  const folder = scratch(t);
  const emitters = [...busy.emitters, { ...jet, name: "crowd", rate: 1e5, turbulence: 1 }];
  folder.write("scene.json", { supple: 1, ...busy, duration: 0.4, emitters });
  const variants = [
    ...["scalar", "sse2", "avx2", "avx512", "neon"].map((isa) => ["--isa", isa]),
    ...[1, 3].map((threads) => ["--threads", threads]),
  ];
  const hashes = variants
    .map((args) => folder.run("bake", "scene.json", "--report", "-", ...args))
    .filter(({ stderr }) => !stderr.includes("cannot run"))
    .map(({ stdout }) => JSON.parse(stdout).hash);
  assert.ok(hashes.length >= 3);
  assert.equal(new Set(hashes).size, 1);
});
