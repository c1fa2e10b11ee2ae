// The editor's live edits, against what the command makes of the edited scene.
import assert from "node:assert/strict";
import path from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { assertNear, root, scratch } from "../support/supple.mjs";
import { startServer } from "./server.mjs";

const exported = {
  supple: "init, Scene, World",
  three: "Vector2",
  "./simulation/tuner.js": "Tuner",
  "./simulation/spread.js": "spreadOver",
  "./simulation/snapshots.js": "Snapshots",
  "./simulation/ending.js": "comesToAnEnd",
  "./viewport/paint/brush.js": "Neighbours, coverOf, findHidden",
};

async function load(files) {
  const lines = Object.entries(exported).map(
    ([from, names]) => `export { ${names} } from "${from}";`,
  );
  const editor = path.join(root, "web/editor");
  await build({
    stdin: { contents: lines.join("\n"), resolveDir: path.join(editor, "src") },
    alias: { supple: path.join(root, "web/package/dist") },
    outfile: files.path("parts.mjs"),
    bundle: true,
    format: "esm",
  });
  const parts = await import(pathToFileURL(files.path("parts.mjs")));
  await parts.init(pathToFileURL(path.join(root, "web/package/dist/supple.wasm")));
  return parts;
}

const grid = { grid: { size: [1, 1], vertices: [4, 4] } };
const edge = { box: { min: [-1, -1, -1], max: [1, 1, -0.49] } };
const painted = (count) => ({ values: Array.from({ length: count }, (_, i) => (i < 4 ? 1 : 0)) });
const keys = (a, b) => ({
  keys: [
    [0.1, a],
    [0.3, b],
  ],
  interpolation: "smooth",
});
const base = {
  duration: 0.4,
  preroll: 0.1,
  nodes: [
    { name: "cloth", mesh: grid, position: [0, 1, 0] },
    {
      name: "jelly",
      mesh: grid,
      position: {
        keys: [
          [0, [3, 0, 0]],
          [0.2, [3, 1, 0]],
        ],
      },
    },
    { name: "root", position: [5, 1, 0] },
    { name: "tip", parent: "root", position: [0.3, 0, 0] },
  ],
  colliders: [{ sphere: { center: [0, 0.3, 0], radius: 0.3 } }],
  soft_bodies: [{ node: "cloth", material: "silk", pin: edge, drag: 3 }],
  jiggles: [{ node: "jelly" }],
  chains: [{ roots: ["root"] }],
  emitters: [{ rate: 100, speed: 1, size: 0.2, shape: { sphere: {} }, max_particles: 999 }],
};

/** `base` with these keys over the first item of each list, or over the top level. */
const edited = (changes) =>
  JSON.parse(
    JSON.stringify({
      ...base,
      ...Object.fromEntries(
        Object.entries(changes).map(([key, value]) => [
          key,
          Array.isArray(base[key]) ? [{ ...base[key][0], ...value }, ...base[key].slice(1)] : value,
        ]),
      ),
    }),
  );

const live = {
  "wind and gravity": {
    wind: { velocity: keys([0, 0, 0], [5, 0, 0]), turbulence: 1 },
    gravity: [0, -3, 1],
  },
  "a material": { soft_bodies: { material: "denim" } },
  "a key taken away": { soft_bodies: { drag: undefined } },
  "numbers and switches": {
    soft_bodies: { bend: { stiffness: 0.01 }, substeps: 3, solver: "accurate" },
  },
  "keys, after the preroll": { soft_bodies: { gravity_scale: keys(0, 2) } },
  "painted pins": {
    soft_bodies: { pin: painted(16), mass_map: { gradient: { from: [0, 0, -1], to: [0, 0, 1] } } },
  },
  "a mapped parameter": {
    soft_bodies: { rest_length: { to: 0.8, map: { ...painted(16), invert: true } } },
  },
  "a collider's size": { colliders: { sphere: { center: [0, 0.3, 0], radius: keys(0.3, 0.65) } } },
  "a node's keys": {
    nodes: { position: keys([0, 1, 0], [1, 1, 0]), rotation: keys([0, 0, 0], [20, 50, 70]) },
  },
  "a jiggle's mask": { jiggles: { mask: painted(16), frequency: 2 } },
  "a chain's preset": { chains: { preset: "tail", inertia: { world: 0.5 } } },
  "an emitter's own forms": {
    emitters: {
      speed: [2, 3],
      size: { start: 0.1, end: [0.3, 0.4] },
      color: ["#ff8000", [0, 0, 1]],
      turbulence: 0.5,
      gravity: [1, 0, 0],
      shape: { sphere: { radius: 2 } },
    },
  },
};

const notLive = {
  "a mesh": { nodes: { mesh: { grid: { vertices: [5, 5] } } } },
  "a collider's shape": { colliders: { sphere: undefined, box: {} } },
  "room to tear": { soft_bodies: { tear: 1.5 } },
  "a curve": {
    emitters: {
      size: {
        start: 0.2,
        curve: [
          [0, 0],
          [1, 1],
        ],
      },
    },
  },
  "a map from the mesh": { soft_bodies: { pin: { uv: "u" } } },
  "a value out of range": { soft_bodies: { drag: -1 } },
  "the preroll": { preroll: 1 },
  "what the camera follows": { camera: { follow: "jelly" } },
};

test("the editor's simulation", async (t) => {
  const files = scratch(t);
  const parts = await load(files);
  const server = await startServer(t, files);

  async function start(value) {
    const cooked = await server.call("cook", "scene.json", { text: JSON.stringify(value) });
    assert.ok(cooked.size, JSON.stringify(cooked.problems));
    const scene = new parts.Scene(cooked.bytes.subarray(0, cooked.size));
    const world = new parts.World({ scene });
    const instance = world.createSceneInstance({ scene });
    return { scene, world, instance, tuner: new parts.Tuner(instance, cooked, value) };
  }

  /** All that is drawn at the end, as one list. */
  function outcome({ world, instance }) {
    world.seek(0.5);
    const matrices = instance.nodes.flatMap((node) => node.readMatrix(new Array(16)));
    const points = instance.objects.flatMap((object) => {
      const [a, b, c] = [3, 1, 4].map(
        (width) => new Float32Array(width * (object.capacity ?? 200)),
      );
      if (object.emit) object.read({ positions: a, sizes: b, colors: c });
      else if (object.vertexCount) object.read(a);
      return [...a, ...b, ...c];
    });
    return [...matrices, ...points];
  }

  const unchanged = outcome(await start(base));
  for (const [name, changes] of Object.entries(live)) {
    await t.test(`takes ${name} live, and plays as that scene cooked`, async () => {
      const [tuned, wanted] = [await start(base), outcome(await start(edited(changes)))];
      tuned.tuner.tune(edited(changes), false);
      assert.equal(tuned.tuner.fit, "whole");
      assert.throws(() => assertNear(unchanged, wanted, 1e-3));
      assertNear(outcome(tuned), wanted, 1e-4);
    });
  }

  for (const [name, changes] of Object.entries(notLive)) {
    await t.test(`leaves ${name} to the cooker`, async () => {
      const { tuner } = await start(base);
      tuner.tune(edited(changes), false);
      assert.equal(tuner.fit, "lacking");
    });
  }

  await t.test("spreads weights over a subdivided mesh as a linear ramp", async () => {
    for (const mesh of [grid, { icosphere: { subdivisions: 1 } }, { box: { segments: 2 } }]) {
      const { scene } = await start({
        nodes: [{ name: "a", mesh }],
        soft_bodies: [{ node: "a", subdivide: 2 }],
      });
      const ramp = ({ positions }, count) =>
        Array.from(
          { length: count },
          (_, i) => 0.5 + 0.6 * positions[3 * i] + 0.3 * positions[3 * i + 2],
        );
      const [coarse, fine] = [scene.nodes[0].mesh, scene.objects[0].mesh].map(
        (i) => scene.meshes[i],
      );
      const weights = parts.spreadOver(scene, 0, ramp(coarse, coarse.sourceCount));
      assertNear([...weights], ramp(fine, fine.vertexCount), 2e-4);
    }
  });

  await t.test("keeps snapshots under their cap, and goes back to any step", async () => {
    const { world } = await start(base);
    const cap = 8 * world.snapshot().length;
    const snapshots = new parts.Snapshots(world, 1, cap);
    const hashes = [];
    for (let step = 0; step <= 100; step++) {
      world.seek(step / 60);
      hashes.push(world.hash());
      snapshots.offer();
      assert.ok(snapshots.size <= cap);
    }
    for (const step of [70, 3, 0, 99, 41]) {
      snapshots.approach(step);
      assert.ok(world.stepCount <= step && world.stepCount > step - 64);
      world.seek(step / 60);
      assert.equal(world.hash(), hashes[step]);
    }
  });

  await t.test("repeats what ends, and lets the rest run on", () => {
    const ends = (scene) => parts.comesToAnEnd(scene);
    assert.ok(!ends({ soft_bodies: [{ pin: edge }], emitters: [{ preset: "fire" }] }));
    assert.ok(ends({ soft_bodies: [{}] }));
    assert.ok(ends({ emitters: [{ preset: "explosion" }] }));
    assert.ok(ends({ gravity: keys(0, 1) }));
  });

  await t.test("smooths across a seam, and keeps it shut", () => {
    // A line of 0, 1 | 2, 3, where 1 and 2 are in one place.
    const neighbours = new parts.Neighbours([0, 0, 0, 1, 0, 0, 1, -0, 0, 2, 0, 0], 4, [0, 1, 2, 3]);
    const values = Float32Array.of(0, 0, 0, 0.9);
    neighbours.smooth(values, () => 1);
    assertNear([...values], [0, 0.3, 0.3, 0.45], 1e-6);
  });

  await t.test("paints along the whole sweep, but not behind a face", () => {
    const [from, to] = [new parts.Vector2(0, 0), new parts.Vector2(100, 0)];
    assert.deepEqual(
      [5, 10].map((y) => parts.coverOf(50, y, from, to, 10)),
      [1, 0],
    );
    const seen = Float32Array.of(0, 0, 1, 90, 0, 1, 0, 90, 1, 30, 30, 0.5, 30, 30, 2, 80, 80, 0.5);
    const isHidden = parts.findHidden(seen, [0, 1, 2], new parts.Vector2(100, 100));
    assert.deepEqual([0, 3, 4, 5].map(isHidden), [false, true, false, false]);
  });
});
