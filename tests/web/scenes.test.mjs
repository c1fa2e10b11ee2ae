// Cooked scenes in Node: their hashes, and what the three.js adapter draws of them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Group, Vector3 } from "three";
import { Stage } from "../../web/package/dist/three/index.js";
import { assertNear, scratch } from "../support/supple.mjs";
import { cookAndBake, example } from "./examples.mjs";
import * as supple from "./package.mjs";
import { replay } from "./replay.mjs";

const { Scene, World } = supple;

test("every kind of object gives the bake's hash, also from a snapshot", (t) => {
  const { bytes, hash } = cookAndBake(scratch(t), example("everything"));
  assert.deepEqual(replay(supple, bytes), { straight: hash, restored: hash });
  assert.throws(() => new Scene(bytes.subarray(0, 5000)), { code: "bad_data" });
  new Scene(new DataView(bytes.buffer, bytes.byteOffset, bytes.length)).dispose();
});

test("a snapshot that comes back as an ArrayBuffer, as from a worker, restores", () => {
  const world = new World();
  const { buffer } = world.snapshot();
  world.step(1 / 60);
  world.restore(buffer);
  assert.equal(world.stepCount, 0);
  assert.throws(() => world.restore(), { code: "invalid_argument" });
  world.dispose();
});

test("objects that the host disposes of are no longer drawn, nor are their parts", (t) => {
  const folder = scratch(t);
  folder.ok("cook", example("campfire"), "-o", "scene.sup");
  const stage = new Stage();
  t.after(() => stage.dispose());
  const { instance, objects } = stage.addScene(new Scene(folder.bytes("scene.sup")));
  assert.throws(() => instance.getObject("fire"), /give a kind and a name/);
  const fire = instance.getObject("emitter", "fire");
  const gone = [fire, ...fire.getSpawned()];
  assert.ok(gone.length > 1);
  fire.dispose();
  stage.update(1 / 60);
  for (const [i, handle] of instance.objects.entries())
    assert.equal(objects[i].visible, !gone.includes(handle));
});

const grid = { grid: { size: [1, 1], vertices: [6, 6] } };
const edge = { box: { min: [-1, -1, -1], max: [1, 1, -0.49] } };
const staged = {
  supple: 1,
  duration: 1,
  fps: 10,
  nodes: [
    { name: "mirror", scale: [-2, 1, 1.5], rotation: [0, 30, 10], position: [1, 2, 3] },
    { name: "sheet", parent: "mirror", mesh: grid },
    { name: "torn", mesh: grid, position: [0, 5, 0] },
    {
      name: "rope",
      mesh: {
        line: {
          points: [
            [0, 0, 0],
            [1, 0, 0],
          ],
          vertices: 9,
        },
      },
    },
    { name: "brick", parent: "mirror", mesh: { box: { segments: 1 } }, position: [0, 9, 0] },
  ],
  soft_bodies: [
    { node: "sheet", pin: edge },
    { node: "torn", pin: edge, tear: 1.05, mass: 200, stretch: { stiffness: 300, max_strain: 0 } },
    { node: "rope", pin: { vertices: [0] }, thickness: 0.03 },
    { node: "brick", mode: "rigid" },
  ],
};

function stageOf(t, options) {
  const folder = scratch(t);
  const { frames } = folder.bake(staged);
  folder.ok("cook", "scene.json", "-o", "scene.sup");
  const scene = new Scene(folder.bytes("scene.sup"));
  const stage = new Stage(new World({ scene }));
  t.after(() => stage.dispose());
  const view = stage.addScene(scene, options);
  const drawn = (name) => view.objects[scene.objects.findIndex((each) => each.name === name)];
  return { baked: frames.at(-1).objects, stage, view, drawn };
}

function worldVertex(mesh, index) {
  const vertex = new Vector3().fromBufferAttribute(mesh.geometry.attributes.position, index);
  if (mesh.isInstancedMesh) vertex.applyMatrix4(mesh.getMatrixAt(0, mesh.matrix.clone()));
  return mesh.localToWorld(vertex);
}

test("surfaces, tears, ropes and rigid bodies are drawn where they were baked", (t) => {
  const { baked, stage, view, drawn } = stageOf(t);
  const start = stage.world.snapshot();
  const whole = drawn("torn").geometry.index.array.slice();
  for (let frame = 0; frame < 60; frame++) stage.update(1 / 60);
  for (const name of ["sheet", "torn", "brick"]) {
    const count = name === "torn" ? 36 : baked[name].length;
    const vertices = Array.from({ length: count }, (_, i) => worldVertex(drawn(name), i).toArray());
    assertNear(vertices, baked[name].slice(0, count), 1e-4);
  }
  assertNear(worldVertex(drawn("rope"), 0).distanceTo(new Vector3(...baked.rope[0])), 0.03, 1e-4);

  const { index, attributes } = drawn("torn").geometry;
  assert.ok(view.instance.getObject("soft_body", "torn").getStats().torn > 0);
  assert.notDeepEqual(index.array, whole);
  const uvsOf = (indices) =>
    [...indices].map((i) => [attributes.uv.getX(i), attributes.uv.getY(i)]);
  assert.deepEqual(uvsOf(index.array), uvsOf(whole));
  stage.world.restore(start);
  stage.pull();
  assert.deepEqual(index.array, whole);
});

test("a body takes a colour of its own only if none of its parts is painted", (t) => {
  const folder = scratch(t);
  folder.write("a.mtl", "newmtl white\nKd 1 1 1\nnewmtl red\nKd 1 0 0\n");
  const colorsWith = (second) => {
    const corners = "v 0 0 0\nv 0 0 1\nv 1 0 0\nv 1 0 1";
    folder.write(
      "a.obj",
      `mtllib a.mtl\n${corners}\nusemtl white\nf 1 2 3\nusemtl ${second}\nf 2 4 3\n`,
    );
    folder.ok("cook", "a.obj", "--material", "silk", "-o", "a.sup");
    const stage = new Stage();
    t.after(() => stage.dispose());
    const [{ material }] = stage.addScene(new Scene(folder.bytes("a.sup"))).objects;
    return [material].flat().map(({ color }) => color.getHexString());
  };
  assert.deepEqual(colorsWith("red"), ["ffffff", "ff0000"]);
  assert.ok(!colorsWith("white").includes("ffffff"));
});

test("a mirrored surface's normals agree with its winding", (t) => {
  const { geometry } = stageOf(t).drawn("sheet");
  const simulated = [...geometry.attributes.normal.array];
  geometry.computeVertexNormals();
  assertNear(simulated, [...geometry.attributes.normal.array], 1e-4);
});

test("a scene moves with its parent, and leaves nothing when disposed of", (t) => {
  const parent = new Group();
  const { stage, view, drawn } = stageOf(t, { parent });
  parent.position.x = 7;
  stage.teleport(parent);
  stage.update(0);
  const body = view.instance.getObject("soft_body", "torn");
  assertNear(body.getStats().center, [7, 5, 0], 1e-4);
  assertNear(worldVertex(drawn("torn"), 0).x, 6.5, 1e-4);
  view.dispose();
  view.dispose();
  stage.update(1 / 60);
  assert.ok(body.isDisposed);
  assert.deepEqual(parent.children, []);
});
