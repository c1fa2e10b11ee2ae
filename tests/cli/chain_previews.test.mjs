import assert from "node:assert/strict";
import test from "node:test";
import { newAvatar } from "../support/avatars.mjs";
import { readPng } from "../support/png.mjs";
import { scratch } from "../support/supple.mjs";
import { chainScene, traveller } from "./chain_fixtures.mjs";
import { clothScene } from "./fixtures.mjs";

function draw(folder, scene, ...args) {
  folder.write("s.json", { ...scene, duration: 0 });
  folder.ok("bake", "s.json", "-o", "a.png", "--preview-size", "200x200", ...args);
  return readPng(folder.bytes("a.png")).pixels;
}

const isRed = ([r, g, b]) => r > g + 50 && r > b + 50;
const hues = {
  colliders: ([r, g, b]) => g > r + 25 && g > b + 15,
  bones: ([r, g, b]) => b > r + 60 && g > r + 30, // its links
  centers: ([r, g, b]) => r > g + 80 && b > g + 40,
};

test("a chain that moves no mesh is drawn, as thick as its radius", (t) => {
  const folder = scratch(t);
  const camera = { position: [0, 0.85, 2], target: [0, 0.85, 0] };
  const [thin, thick] = [0.02, 0.04].map(
    (radius) => draw(folder, chainScene({ chain: { radius }, camera })).filter(isRed).length,
  );
  const outline = (radius) => 2 * radius * 0.3 + Math.PI * radius ** 2;
  assert.ok(Math.abs(thick / thin / (outline(0.04) / outline(0.02)) - 1) < 0.15, `${thick / thin}`);
});

const figure = (chain) => ({
  supple: 1,
  model: traveller,
  colliders: [{ node: "Chest", sphere: { center: [0, 0.1, 0], radius: 0.07 } }],
  chains: [{ roots: ["Skirt_*"], links: "loop", ...chain }],
});

test("a skin shows its chain's swing, and not its bones", (t) => {
  const folder = scratch(t);
  const blown = { preroll: 0.5, gravity: [30, 0, 0] };
  const plain = draw(folder, { ...figure(), chains: [] });
  const changed = (scene) =>
    draw(folder, scene).filter((rgb, i) => rgb.some((x, k) => Math.abs(x - plain[i][k]) > 20));
  assert.equal(changed({ ...figure({ weight: 0 }), ...blown }).length, 0);
  assert.ok(changed({ ...figure(), ...blown }).length > 200);
});

test("--show draws each thing that it names, through the mesh round it", (t) => {
  const folder = scratch(t);
  for (const shown of ["colliders", "bones,centers"]) {
    const pixels = draw(folder, figure(), "--show", shown);
    for (const [name, hasHue] of Object.entries(hues))
      assert.equal(pixels.filter(hasHue).length > 3, shown.includes(name), `${name} in ${shown}`);
  }
});

test("--show colliders draws a VRM's capsule as a scene's own, at any scale", (t) => {
  const folder = scratch(t);
  const avatar = newAvatar();
  const { offset, tail, radius } = avatar.extensions.VRMC_springBone.colliders[0].shape.capsule;
  const scene = {
    supple: 1,
    nodes: [{ name: "anna", model: folder.write("a.gltf", avatar), scale: 2 }],
    camera: { position: [0, 2.4, -3], target: [0, 2.4, 0] },
  };
  const area = (keys) => {
    const plain = draw(folder, { ...scene, ...keys });
    const shown = draw(folder, { ...scene, ...keys }, "--show", "colliders");
    return shown.filter((rgb, i) => String(rgb) !== String(plain[i])).length;
  };
  const own = area({ colliders: [{ node: "hips", capsule: { from: offset, to: tail, radius } }] });
  const ratio = area({ chains: [{ vrm: true }] }) / own;
  assert.ok(own > 1000 && Math.abs(ratio - 1) < 0.02, `${ratio} of ${own}`);
});

test("--show centers marks a body's pins, if it has any", (t) => {
  const folder = scratch(t);
  const isMarked = (body) =>
    draw(folder, clothScene({ body }), "--show", "centers").some(hues.centers);
  assert.ok(isMarked({ pin: { vertices: [0, 2] } }));
  assert.ok(!isMarked({}));
});
