import assert from "node:assert/strict";
import path from "node:path";
import test from "node:test";
import { assertNear, root, scratch } from "../support/supple.mjs";
import {
  blend,
  hinged,
  hingeScene,
  plus,
  strip,
  stripGltf,
  stripObj,
  stripX3d,
} from "./bellows_fixtures.mjs";
import { assertMessages, glbJson } from "./fixtures.mjs";

function assertHinged(frames) {
  for (const { time, objects } of frames)
    assertNear(
      objects.Strip,
      strip.map((place) => blend(place, hinged(place, time))),
      1e-5,
    );
}

for (const [file, make] of Object.entries({
  "a.obj": stripObj,
  "a.x3d": stripX3d,
  "a.gltf": stripGltf,
})) {
  test(`${file}: a twin in another order, a little out of place, weighs its mesh and is hidden`, (t) => {
    const folder = scratch(t);
    folder.write(
      file,
      make((place, i) => plus(place, [0, 0, 1e-4], i)),
    );
    const { frames, stderr } = folder.bake(hingeScene(file), "-o", "out.glb");
    assertMessages(stderr, "warning", []);
    assertHinged(frames);
    const glb = glbJson(folder.bytes("out.glb"));
    assert.equal(glb.meshes.length, 1);
    assert.doesNotMatch(JSON.stringify(glb), /@2m_/);

    const { twins, ...info } = JSON.parse(folder.ok("info", file, "--json").stdout);
    assert.deepEqual([info.vertices, info.meshes.length], [8, 1]);
    assert.doesNotMatch(JSON.stringify(info), /@2m_/);
    assert.deepEqual(
      twins.map(({ name, original, mesh }) => [name, original, mesh]),
      [["@2m_Strip", "Strip", 0]],
    );
    assertNear(twins[0].distance, 7e-4, 1e-7);
  });

  test(`${file}: a twin that differs is refused, with its worst vertex`, (t) => {
    const folder = scratch(t);
    folder.write(
      file,
      make((place, i) => plus(place, [0, 0, { 2: 0.01, 5: 0.25 }[i] ?? 0])),
    );
    const { status, stderr } = folder.run("check", folder.write("s.json", hingeScene(file)));
    assert.equal(status, 1);
    assertMessages(stderr, "error", [
      /a\.\w+: the twin "@2m_Strip" differs from "Strip": vertex 5 of the twin, at \[3, 0, 0.25\], is 0.25 m .* 0.0015 m is allowed/,
    ]);
  });

  test(`${file}: baking the model alone asks for a target, in a scene that works`, (t) => {
    const folder = scratch(t);
    const { status, stderr } = folder.run("bake", folder.write(file, make()), "-o", "out.glb");
    assert.equal(status, 1);
    assertMessages(stderr, "error", [/"Strip" has the twin "@2m_Strip", so it needs a target/]);
    if (file !== "a.obj") assert.match(stderr, /perhaps "End"/);
    const advised = folder.write("s.json", stderr.match(/\{.*\}/)[0]);
    assertNear(folder.bake(advised, "--duration", 0).frames[0].objects.Strip, strip, 1e-6);
    const dropped = folder.bake(file, "--material", "silk", "--duration", 0).report;
    assert.equal(Object.values(dropped.objects)[0].vertices, 8);
  });

  test(`${file}: a "mesh" key leaves the twin out and keeps its weights`, (t) => {
    const folder = scratch(t);
    const mesh = folder.write(file, make());
    assertHinged(folder.bake(hingeScene(undefined, {}, [{ name: "Strip", mesh }])).frames);
  });
}

test("a twin may be set aside, or have its origin elsewhere", (t) => {
  const folder = scratch(t);
  for (const gltf of [stripGltf(), stripGltf((place) => plus(place, [0, -5, 0]))]) {
    gltf.nodes[0].translation = [0, 5, 0];
    assertHinged(folder.bake(hingeScene(folder.write("a.gltf", gltf))).frames);
  }
});

test("nodes that share a mesh keep the weights of their own twins", (t) => {
  const folder = scratch(t);
  const gltf = stripGltf();
  gltf.nodes.push({ name: "Other", mesh: 1 }, { name: "@2m_Other", mesh: 1 });
  gltf.scenes[0].nodes.push(3, 4);
  const scene = hingeScene(folder.write("a.gltf", gltf));
  scene.deformers.push({ node: "Other", target: "hinge" });
  const { frames } = folder.bake(scene);
  assertHinged(frames);
  const byHeight = (place) => blend(place, [place[1], hinged(place, 1)[1]]);
  assertNear(frames[4].objects.Other, strip.map(byHeight), 1e-5);
});

test("a twin without UVs is an error, and one without an original a warning", (t) => {
  const folder = scratch(t);
  const [bare, orphan] = [stripGltf(), stripGltf()];
  bare.meshes[0].primitives[0].attributes.TEXCOORD_0 = undefined;
  const { stderr } = folder.run("info", folder.write("a.gltf", bare));
  assertMessages(stderr, "error", [/a.gltf: the twin "@2m_Strip" has no UVs/]);
  orphan.nodes[1].name = "Strip.001";
  const said = folder.ok("info", folder.write("a.gltf", orphan));
  assertMessages(said.stderr, "warning", [/"@2m_Strip" is left out, as no mesh is called "Strip"/]);
  assert.match(said.stdout, /Vertices +8 in the file/);
});

test("the advice for the tram is one scene, which bends both bellows to its clip", (t) => {
  const folder = scratch(t);
  const tram = path.join(root, "examples", "models", "tram.glb");
  const advised = JSON.parse(folder.run("bake", tram, "-o", "out.glb").stderr.match(/\{.*\}/)[0]);
  assert.equal(advised.clip, "Drive");
  const { frames, stderr } = folder.bake(advised, "--fps", 1);
  assert.deepEqual(Object.keys(frames[0].objects), ["Front_bellows", "Rear_bellows"]);
  assertMessages(stderr, "warning", []);

  advised.deformers[0].target = "Front";
  const idle = folder.bake(advised, "--fps", 1).stderr;
  assertMessages(idle, "warning", [/"Front_bellows" never bends, as its target keeps still/]);
});

test("a twin is not taken for its mesh, or offered as a name", (t) => {
  const folder = scratch(t);
  const scene = hingeScene(folder.write("a.gltf", stripGltf()), { node: "@2m_Strip", target: "?" });
  const { stderr } = folder.run("check", folder.write("s.json", scene));
  assertMessages(stderr, "error", [/node: this is a twin/, /target: there is no node/]);
  assert.doesNotMatch(stderr, /@2m_/);
});
