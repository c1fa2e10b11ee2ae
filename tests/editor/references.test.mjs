// Renaming and deleting leave a scene that the command accepts.
import assert from "node:assert/strict";
import test from "node:test";
import { assertNear, scratch } from "../support/supple.mjs";
import { importSources } from "./sources.mjs";

const { Draft, rename, remove, renameState, removeState, sample } = await importSources(
  "panels/scene/references",
  "timeline/keys",
);

const grid = { grid: { vertices: [3, 3] } };
const scene = {
  duration: 0.2,
  camera: { follow: "sheet" },
  nodes: [
    {
      name: "cart",
      position: {
        keys: [
          [0, [0, 0, 0]],
          [1, [1, 0, 0]],
        ],
      },
    },
    { name: "sheet", parent: "cart", mesh: grid },
    { name: "towel", mesh: grid, position: [0, 1, 0] },
    { name: "sign", mesh: grid },
    { name: "hose", mesh: grid },
    { name: "root", parent: "cart" },
    { name: "tip", parent: "root", position: [1, 0, 0] },
    { name: "ball", position: [0, -1, 0] },
  ],
  colliders: [
    { node: "ball", sphere: {} },
    { name: "floor", plane: { offset: -2 } },
  ],
  soft_bodies: [
    { node: "sheet", colliders: ["ball", "floor"], inertia: { anchor: "cart" } },
    { node: "towel", rest_shape: { node: "sign" } },
  ],
  connectors: [
    { body: "sheet", to: "cart" },
    { body: "towel", to: { body: "sheet" } },
  ],
  chains: [{ roots: ["root"], tail: 0.5, colliders: ["floor"] }],
  jiggles: [{ node: "sign", pivot: "cart" }],
  deformers: [{ node: "hose", target: "cart", weights: { vertices: [0] } }],
  emitters: [
    {
      name: "rocket",
      rate: 30,
      events: [{ when: { age: 0.05 }, go: "glow" }],
      states: { glow: { events: [{ when: { age: 0.1 }, spawn: { emitter: "tip" } }] } },
    },
    { node: "tip" },
  ],
};

const lists = Object.keys(scene).filter((key) => Array.isArray(scene[key]));
const paths = lists.flatMap((list) => scene[list].map((_, i) => [list, i]));

function changed(work) {
  const draft = new Draft(scene);
  work(draft);
  return draft.scene;
}

test("with everything renamed, it moves as before", (t) => {
  const files = scratch(t);
  const renameAll = (list) => (draft) => {
    for (const path of paths)
      if (!list || path[0] === list) rename(draft, path, `new ${path.join(" ")}`);
    renameState(draft, ["emitters", 0], "glow", "shine");
  };
  const { hash } = files.bake(scene).report;
  for (const list of ["nodes", null]) {
    const renamed = changed(renameAll(list));
    assert.doesNotMatch(JSON.stringify(renamed), /"(cart|sheet|tip|ball|glow)"/);
    assert.equal(files.bake(renamed).report.hash, hash);
  }
});

test("any one item can be deleted", (t) => {
  const files = scratch(t);
  for (const path of paths) {
    const left = changed((draft) => remove(draft, path, () => []));
    assert.ok(left[path[0]].length < scene[path[0]].length);
    files.ok("check", files.write("left.json", left));
  }
  const stateless = changed((draft) => removeState(draft, ["emitters", 0], "glow"));
  assert.deepEqual(stateless.emitters[0].events, []);
});

test("only what needs it goes with it", () => {
  const left = changed((draft) => remove(draft, ["nodes", 1], () => []));
  assert.deepEqual(left, {
    ...scene,
    camera: {},
    nodes: scene.nodes.filter(({ name }) => name !== "sheet"),
    soft_bodies: scene.soft_bodies.slice(1),
    connectors: [],
  });
});

test("the panels read keys as a bake does", (t) => {
  const keys = [
    [0.1, [0, 0, 0]],
    [0.3, [1, 2, -1]],
    [0.7, [3, 1, -1]],
  ];
  const tracks = ["linear", "smooth", "step"].flatMap((interpolation) =>
    [false, true].map((loop) => ({ keys, interpolation, loop })),
  );
  const { frames } = scratch(t).bake({
    duration: 1.5,
    fps: 4,
    nodes: tracks.map((position, i) => ({ name: `n${i}`, position, mesh: grid })),
    soft_bodies: tracks.map((_, i) => ({
      node: `n${i}`,
      pin: { vertices: [4] },
      body_collision: false,
    })),
  });
  for (const { time, objects } of frames)
    for (const [i, track] of tracks.entries())
      assertNear(sample(track, time), objects[`n${i}`][4], 1e-3);
});
