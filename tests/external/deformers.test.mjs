import assert from "node:assert/strict";
import path from "node:path";
import test from "node:test";
import { hingeScene, strip, stripGltf, weightsAt } from "../cli/bellows_fixtures.mjs";
import { assertNear, root, scratch } from "../support/supple.mjs";
import { bakeBends } from "./bends.mjs";
import { nearest } from "./blender.mjs";
import { loadFigure } from "./figure.mjs";
import { assertValid } from "./glb.mjs";
import { readMesh } from "./glb_contents.mjs";

const corners = (triangles) =>
  triangles.flatMap(({ a, b, c }) => [a, b, c]).map((p) => p.toArray());

test("three.js plays a deformer as the CSV has it, as a skin where one can show it", async (t) => {
  const folder = scratch(t);
  for (const { file, frames, isSkin } of bakeBends(folder))
    await t.test(file, async () => {
      const glb = await assertValid(folder.bytes(file));
      assert.equal(glb.skins?.length, isSkin ? 1 : undefined);
      assert.equal(glb.meshes[0].primitives[0].targets === undefined, isSkin);
      const trianglesAt = await loadFigure(folder.bytes(file));
      const order = readMesh(folder.bytes(file), "Strip").triangles.flat();
      for (const { time, objects } of frames)
        assertNear(
          corners(trianglesAt(time, "Strip")),
          order.map((v) => objects.Strip[v]),
          1e-5,
        );
    });
});

test("a skin that is baked from --start is still bound at time 0", async (t) => {
  const folder = scratch(t);
  const scene = hingeScene(folder.write("a.gltf", stripGltf()));
  const last = folder.bake(scene).frames.at(-1);
  folder.bake(scene, "--start", last.time / 2, "--duration", last.time / 2, "-o", "out.glb");
  const trianglesAt = await loadFigure(folder.bytes("out.glb"));
  const order = readMesh(folder.bytes("out.glb"), "Strip").triangles.flat();
  assert.equal((await assertValid(folder.bytes("out.glb"))).skins.length, 1);
  assertNear(
    corners(trianglesAt(last.time / 2, "Strip")),
    order.map((v) => last.objects.Strip[v]),
    1e-5,
  );
});

test("the skin has weights of its own, tangents, and both UV sets", (t) => {
  const folder = scratch(t);
  const model = folder.write("a.gltf", stripGltf());
  folder.bake(hingeScene(model, {}, [{ name: "Strip", scale: [1, -2, 1] }]), "-o", "out.glb");
  const mesh = readMesh(folder.bytes("out.glb"), "Strip");
  assertNear(
    mesh.TEXCOORD_1,
    strip.map(([x]) => [0.25, x / 8]),
    0,
  );
  const toTarget = mesh.WEIGHTS_0.map((weights, v) => weights[mesh.JOINTS_0[v].indexOf(1)] ?? 0);
  assertNear(
    toTarget,
    strip.map((place) => weightsAt(place)[0]),
    1e-6,
  );
  // u rises along the mirrored Y, and the image's top is toward -X, which is -(normal × tangent).
  assertNear(
    mesh.NORMAL,
    strip.map(() => [0, 0, 1]),
    1e-6,
  );
  assertNear(
    mesh.TANGENT,
    strip.map(() => [0, -1, 0, -1]),
    1e-6,
  );
});

test("a glTF's own tangents are kept, and turn and mirror with the mesh", async (t) => {
  const folder = scratch(t);
  const gltf = stripGltf(undefined, { NORMAL: () => [0, 0, 1], TANGENT: () => [0.6, 0.8, 0, -1] });
  const model = folder.write("a.gltf", gltf);
  Object.assign(gltf.nodes[1], { scale: [1, -1, 1], translation: [5, 0, 0] });
  const mirrored = folder.write("mirrored.gltf", gltf);
  const [asGiven, asMirrored] = [
    [0.6, 0.8, 0, -1],
    [0.6, -0.8, 0, 1],
  ];
  const { model: _, ...flattened } = hingeScene(model, {}, [{ name: "Strip", mesh: mirrored }]);
  for (const [scene, tangent] of [
    [hingeScene(model), asGiven],
    [hingeScene(mirrored), asMirrored],
    [flattened, asMirrored],
    [{ supple: 1, duration: 0.1, model }, asGiven],
  ]) {
    folder.ok("bake", folder.write("scene.json", scene), "-o", "out.glb");
    await assertValid(folder.bytes("out.glb"));
    assertNear(
      readMesh(folder.bytes("out.glb"), "Strip").TANGENT,
      strip.map(() => tangent),
      1e-6,
    );
  }
});

test("the tram's bellows share a material, and stay on its cars through the bend", async (t) => {
  const folder = scratch(t);
  folder.ok("bake", path.join(root, "examples", "tram.json"), "--fps", 2, "-o", "out.glb");
  const { nodes, meshes } = await assertValid(folder.bytes("out.glb"));
  const skinned = nodes.filter(({ skin }) => skin !== undefined);
  const materials = skinned.map(({ mesh }) => meshes[mesh].primitives[0].material);
  assert.deepEqual(materials, [materials[0], materials[0]]);
  const trianglesAt = await loadFigure(folder.bytes("out.glb"));
  // How far the first and the last face of a bellows are from the cars that they touch.
  const gaps = (time) =>
    [
      ["Front", "Front_bellows", "Middle"],
      ["Middle", "Rear_bellows", "Rear"],
    ].flatMap(([ahead, name, behind]) => {
      const places = corners(trianglesAt(time, name));
      return [
        [ahead, places[0]],
        [behind, places.at(-1)],
      ].map(([car, place]) =>
        Math.hypot(...nearest(corners(trianglesAt(time, car)), place).map((x, k) => x - place[k])),
      );
    });
  assert.ok(Math.max(...gaps(0)) < 0.2);
  for (const time of [2, 3, 4]) assertNear(gaps(time), gaps(0), 1e-4);
});
