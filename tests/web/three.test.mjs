// Objects made from three.js's own meshes and bones.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as THREE from "three";
import { Stage } from "../../web/package/dist/three/index.js";
import { assertNear } from "../support/supple.mjs";
import { topRow, World } from "./package.mjs";

function newStage(t, options) {
  const stage = new Stage(new World(options));
  t.after(() => stage.dispose());
  return stage;
}

function run(stage, frames) {
  for (let frame = 0; frame < frames; frame++) stage.update(1 / 60);
}

const vertexOf = (mesh, i) => mesh.localToWorld(mesh.getVertexPosition(i, new THREE.Vector3()));

test("a plane hangs from its moving parent, and gets its geometry back", (t) => {
  const stage = newStage(t);
  const geometry = new THREE.PlaneGeometry(1, 1, 4, 4).rotateX(-1);
  const mesh = new THREE.Mesh(geometry);
  const parent = new THREE.Group().add(mesh);
  const link = stage.addSoftBody(mesh, { pin: topRow(5), drag: 4 });
  const top = vertexOf(mesh, 2).add(new THREE.Vector3(0.5, 0, 0));
  parent.position.x = 0.5;
  run(stage, 240);
  assertNear(vertexOf(mesh, 2).toArray(), top.toArray(), 1e-5);
  assertNear(vertexOf(mesh, 22).toArray(), [top.x, top.y - 1, top.z], 0.02);
  link.dispose();
  assert.equal(mesh.geometry, geometry);
});

test("a skinned and morphed mesh is posed as three.js poses it", (t) => {
  const geometry = new THREE.PlaneGeometry(1, 1, 1, 1);
  geometry.setAttribute(
    "skinIndex",
    new THREE.Uint16BufferAttribute([0, 1, 0, 0].concat(...Array(3).fill([0, 1, 0, 0])), 4),
  );
  const weights = [0, 0.3, 0.6, 1].flatMap((weight) => [1 - weight, weight, 0, 0]);
  geometry.setAttribute("skinWeight", new THREE.Float32BufferAttribute(weights, 4));
  geometry.morphAttributes.position = [geometry.clone().scale(2, 1, 1).attributes.position];
  const [mesh, bones] = [new THREE.SkinnedMesh(geometry), [new THREE.Bone(), new THREE.Bone()]];
  const root = new THREE.Group().add(mesh, bones[0].add(bones[1]));
  mesh.position.set(1, 2, 3);
  bones[1].position.y = 1;
  root.updateMatrixWorld();
  mesh.bind(new THREE.Skeleton(bones));

  const stage = newStage(t);
  const { object } = stage.addSoftBody(mesh, { pin: { values: [1, 1, 1, 1] } });
  bones[1].rotation.z = 0.4;
  root.rotation.y = 0.2;
  mesh.morphTargetInfluences[0] = 0.5;
  run(stage, 2);
  root.updateMatrixWorld();
  for (let i = 0; i < 4; i++)
    assertNear(vertexOf(object, i).toArray(), vertexOf(mesh, i).toArray(), 1e-4);
});

test("bones swing back to their animation, not to their own swing", (t) => {
  const stage = newStage(t, { gravity: [0, 0, 0] });
  const bones = Array.from({ length: 4 }, () => new THREE.Bone());
  const root = new THREE.Group();
  for (const [i, bone] of bones.entries()) {
    (bones[i - 1] ?? root).add(bone);
    bone.position.y = -0.2;
  }
  stage.addChain(bones[0], { frequency: 2, dampingRatio: 1 });
  root.position.x = 0.05;
  run(stage, 2);
  assert.ok(bones[0].rotation.z < -0.02, "it trails behind");
  bones[1].rotation.set(0.5, 0, 0);
  run(stage, 300);
  assertNear([bones[0].rotation.z, bones[1].rotation.x], [0, 0.5], 1e-3);
});

test("a rope lands on a mesh collider", (t) => {
  const stage = newStage(t);
  const points = Array.from({ length: 9 }, (_, i) => new THREE.Vector3(i / 8, 1.3, 0));
  const line = new THREE.Line(new THREE.BufferGeometry().setFromPoints(points));
  const table = new THREE.Mesh(new THREE.BoxGeometry(4, 1, 4));
  table.position.y = 0.5;
  stage.addCollider(table);
  const { object } = stage.addSoftBody(line, { material: "rope", thickness: 0.02 });
  run(stage, 60);
  assertNear(object.geometry.attributes.position.getY(4), 1.02, 0.003);
});

test("an add that fails leaves the mesh as it was", (t) => {
  const stage = newStage(t);
  const geometry = new THREE.PlaneGeometry();
  const mesh = new THREE.Mesh(geometry);
  assert.throws(() => stage.addJiggle(mesh, { frequncy: 2 }), /frequncy is not an option/);
  assert.equal(mesh.geometry, geometry);
  run(stage, 1);
});
