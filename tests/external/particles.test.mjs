// Particles in a GLB, as Khronos's validator and three.js find them.
import assert from "node:assert/strict";
import test from "node:test";
import { AnimationMixer, Color, LoopOnce, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { bakeParticles } from "../support/particle_rows.mjs";
import { assertNear, scratch } from "../support/supple.mjs";
import { assertValid } from "./glb.mjs";
import { assertShown, cubes, FPS, inFours, mean, sceneOf, sprites } from "./particle_scenes.mjs";

/** Returns the CSV's `frames`, the GLB's `json`, and `shownAt(time)`: the meshes that have a size. */
async function play(t, scene, ...args) {
  const folder = scratch(t);
  const { frames } = bakeParticles(folder, scene, "-o", "out.glb", ...args);
  const bytes = folder.bytes("out.glb");
  const json = await assertValid(bytes);
  const withoutImages = () => ({ name: "no images", loadTexture: async () => null });
  const loader = new GLTFLoader().register(withoutImages);
  const gltf = await loader.parseAsync(new Uint8Array(bytes).buffer, "");
  const mixer = new AnimationMixer(gltf.scene);
  const action = gltf.animations[0] && mixer.clipAction(gltf.animations[0]).setLoop(LoopOnce);
  if (action) action.clampWhenFinished = true;
  const shownAt = (time) => {
    action?.reset().play();
    mixer.setTime(time);
    gltf.scene.updateMatrixWorld(true);
    const shown = [];
    gltf.scene.traverse(
      (mesh) => mesh.isMesh && mesh.matrixWorld.determinant() && shown.push(mesh),
    );
    return shown;
  };
  return { frames, json, shownAt, duration: gltf.animations[0]?.duration };
}

function attribute(mesh, name) {
  const values = mesh.geometry.attributes[name];
  return Array.from({ length: values.count }, (_, i) =>
    Array.from({ length: values.itemSize }, (_, c) => values.getComponent(i, c)),
  );
}

const corners = (mesh) =>
  attribute(mesh, "position").map((p) =>
    new Vector3(...p).applyMatrix4(mesh.matrixWorld).toArray(),
  );
const linear = ([r, g, b, a]) => [...new Color(r, g, b).convertSRGBToLinear().toArray(), a];

test("sprites have their place, size, colour and alpha, from the nearest frame", async (t) => {
  const { frames, json, shownAt } = await play(t, sceneOf(sprites));
  assert.equal(json.extensionsRequired, undefined);
  assert.ok(frames[5].length > 3);
  for (const [k, rows] of frames.entries())
    for (const offset of [-0.45, 0, 0.45]) {
      const shown = shownAt(Math.max(k + offset, 0) / FPS);
      const quads = inFours(shown.flatMap(corners));
      const colors = inFours(shown.flatMap((mesh) => attribute(mesh, "color")));
      for (const [row, i] of assertShown(quads, rows, 2).entries()) {
        assertNear(colors[i][3], linear(rows[row].color), 1e-4);
        assert.ok(quads[i].every(([, , z]) => z === quads[i][0][2]));
      }
    }
});

test("sprites face the scene's camera, and are sorted for it", async (t) => {
  const camera = { position: [3, 4, -5], target: [0, 1, 0] };
  const scene = { ...sceneOf({ ...sprites, render: { sort: "depth" } }), camera };
  const quads = inFours((await play(t, scene)).shownAt(0.8).flatMap(corners));
  const nearness = (point) => new Vector3(3, 3, -5).dot(new Vector3(...point));
  assert.ok(quads.length > 3);
  for (const [i, quad] of quads.entries()) {
    assertNear(quad.map(nearness), Array(4).fill(nearness(quad[0])), 1e-4);
    assert.ok(i === 0 || nearness(quad[0]) > nearness(quads[i - 1][0]));
  }
});

test("a 2D effect's sprites are stacked a hair apart, the newest in front", async (t) => {
  const { frames, shownAt } = await play(t, sceneOf({ ...sprites, planar: true, size: 0.5 }));
  const centres = inFours(shownAt(0.8).flatMap(corners)).map(mean);
  assert.ok(centres.length > 3);
  assertNear(
    centres,
    frames[8].map(({ position: [x, y] }, i) => [x, y, i * 1e-4]),
    1e-5,
  );
});

test("meshes take turns at nodes, and none slides to the next particle in view", async (t) => {
  const { frames, json, shownAt } = await play(t, { ...sceneOf(cubes), duration: 6 });
  const births = new Set(frames.flat().map(({ index }) => index)).size;
  assert.ok(json.nodes.length < births && json.meshes.length <= 32);
  for (const [k, rows] of frames.entries()) {
    const shown = shownAt(k / FPS);
    const meshes = assertShown(shown.map(corners), rows, 3).map((i) => shown[i]);
    for (const [i, { material }] of meshes.entries()) {
      const tint = material.color.clone().convertLinearToSRGB();
      assertNear([tint.toArray(), material.opacity], rows[i].color, 0.1);
    }
    for (const side of k > 0 && k + 1 < frames.length ? [-1, 1] : []) {
      assert.equal(shownAt((k + 0.4 * side) / FPS).length, rows.length);
      for (const [i, { index, position }] of rows.entries()) {
        const next = frames[k + side].find((row) => row.index === index)?.position ?? position;
        const between = position.map((x, axis) => x + 0.4 * (next[axis] - x));
        assertNear(mean(corners(meshes[i])), between, 1e-4);
      }
    }
  }
});

test("streaks, ribbons, triangles, points and a sheet's frames", async (t) => {
  const shot = { rate: 10, life: 0.95, speed: 1, direction: [1, 0, 0], gravity_scale: 0 };
  const forms = ["streak", "ribbon", "triangle", "point"].map((as) => ({ as }));
  const renders = [...forms, { as: "sprite", frames: { columns: 2, rows: 2 } }];
  const emitters = renders.map((render) => ({ name: render.as, ...shot, size: 0.02, render }));
  const { frames, shownAt } = await play(t, sceneOf(...emitters));
  const [streak, ribbon, triangle, point, sprite] = shownAt(1);
  const rows = frames.at(-1).filter(({ object }) => object === "point");
  const triangles = [streak, ribbon, triangle, point].map(
    ({ geometry }) => geometry.index.count / 3,
  );
  assert.deepEqual(triangles, [2 * rows.length, 2 * rows.length - 2, rows.length, 2 * rows.length]);
  const xs = inFours(corners(streak))[0].map(([x]) => x);
  assertNear(Math.max(...xs) - Math.min(...xs), 0.02 + 0.05, 1e-5);
  for (const [i, uvs] of inFours(attribute(sprite, "uv")).entries()) {
    const frame = Math.floor((4 * rows[i].age) / 0.95);
    const centre = [0.25 + (frame % 2) / 2, 0.25 + Math.floor(frame / 2) / 2];
    assertNear(mean(uvs).slice(0, 2), centre, 1e-4);
  }
});

test("what adds light is clear where it is black", async (t) => {
  const glow = { ...sprites, color: [0.5, 0.25, 0], alpha: 0.5, render: { blend: "add" } };
  const [mesh] = (await play(t, sceneOf(glow))).shownAt(0.5);
  const [r, g, b, a] = attribute(mesh, "color")[0];
  const light = linear([0.5, 0.25, 0]).slice(0, 3);
  assertNear([r, [r, g, b].map((c) => c * a)], [1, light.map((c) => c * 0.5)], 1e-4);
  assert.equal(mesh.material.userData.blend, "add");
});

test("an effect that ends early keeps the bake's length, and --object leaves out the rest", async (t) => {
  const scene = sceneOf({ ...sprites, duration: 0.2 }, cubes);
  const { json, duration, shownAt } = await play(t, scene, "--object", "sprites");
  assert.ok(json.nodes.every(({ name }) => name.startsWith("sprites")));
  assert.deepEqual([duration, shownAt(1)], [1, []]);
});

test("a single frame is a still model", async (t) => {
  const args = ["--start", 0.5, "--duration", 0];
  const { frames, json, shownAt } = await play(t, sceneOf(sprites, cubes), ...args);
  assert.equal(json.animations, undefined);
  assert.equal(shownAt(0).length, 1 + frames[0].filter(({ object }) => object === "cubes").length);
});

test("more meshes than a GLB has nodes for are refused", (t) => {
  const folder = scratch(t);
  const heap = { ...cubes, rate: 0, bursts: [{ time: 0, count: 50001 }] };
  folder.write("scene.json", { supple: 1, ...sceneOf(heap), duration: 0.1 });
  const { status, stderr } = folder.run("bake", "scene.json", "-o", "out.glb");
  assert.equal(status, 1);
  assert.match(stderr, /out\.glb: with "cubes", particles need more than 50000 nodes/);
});
