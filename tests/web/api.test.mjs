// The typed API against closed forms, and its errors, disposal and memory.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear } from "../support/supple.mjs";
import * as supple from "./package.mjs";

const { ChainAsset, ChainGroup, NodeGroup, SoftAsset, World, run, sheet, topRow } = supple;

function newWorld(t, options) {
  const world = new World(options);
  t.after(() => world.dispose());
  return world;
}

const throws = (call, code, message) => assert.throws(call, { name: "SuppleError", code, message });

test("a free sheet falls by half g t squared, and an impulse adds its momentum", (t) => {
  const world = newWorld(t, { gravity: [0, -2, 0] });
  const body = world.createSoftBody({ mesh: sheet(4), material: "none", mass: 2 });
  body.applyImpulse({ x: 6, y: 0, z: 0 });
  run(world, 60);
  const positions = new Float32Array(3 * body.vertexCount);
  body.read(positions);
  assertNear([...positions.subarray(0, 3)], [3, -1, 0], 0.02);
  body.read(positions, undefined, [3, 0, 0]);
  assertNear(positions[0], 0, 0.02);
  assertNear(body.getStats().velocity, [3, -2, 0], 0.02);
});

test("pins follow a node that a clip moves, and a ray and a grab find the cloth", (t) => {
  const world = newWorld(t);
  const node = world.createNode();
  const keys = { times: [0, 1], values: [0, 0, 0, 0, 5, 0] };
  world.createClip({ channels: [{ node, property: "position", keys }], loop: false });
  const body = world.createSoftBody({ mesh: sheet(5), node, pin: topRow(5) });
  run(world, 180);
  assertNear(node.readMatrix(new Array(16).fill(0)).slice(12), [0, 5, 0, 1], 1e-6);
  const hit = world.castRay({ origin: [0.5, 4.05, 2], direction: [0, 0, -1] });
  assert.equal(hit.body, body);
  assert.equal(hit.vertex, 22);
  assertNear(hit.distance, 2, 0.01);
  assert.equal(world.castRay({ origin: [9, 9, 9] }), null);

  const grab = world.createGrab({ body, vertex: hit.vertex, frequency: 0 });
  grab.setTarget([0.5, 4.5, 0.5]);
  run(world, 30);
  const positions = new Float32Array(75);
  body.read(positions);
  assertNear([...positions.subarray(66, 69)], [0.5, 4.5, 0.5], 0.01);
  throws(() => body.dispose(), "in_use", /./);
  grab.dispose();
  body.dispose();
});

test("a rigid body rests on a box, which bears its weight", (t) => {
  const world = newWorld(t, { gravity: [0, -10, 0] });
  const box = world.createCollider({ box: { center: [0, -1, 0], size: [9, 2, 9] } });
  const positions = [0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0];
  const mesh = { positions, indices: [0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2] };
  const asset = new SoftAsset({ mesh, mode: "rigid" });
  assertNear(asset.info.volume, 1 / 6, 1e-6);
  const transform = { position: [2, 0.2, 0] };
  const body = world.createSoftBody({ asset, mass: 3, transform, reportContacts: true });
  asset.dispose();
  run(world, 50);
  const matrix = new Float32Array(16);
  body.readMatrices(matrix);
  assertNear([...matrix.subarray(12)], [2, 0, 0, 1], 0.03);
  const { linear, duration } = box.getImpulse();
  assertNear(linear[1] / duration, -30, 1);
  assert.equal(body.getContacts()[0].collider, box);
  assert.deepEqual(box.getGeometry().box.size, [9, 2, 9]);
});

test("keys and constants change live parameters", (t) => {
  const world = newWorld(t, { gravity: [0, 0, 0] });
  const body = world.createSoftBody({ mesh: sheet(3), material: "none", canSleep: false });
  const field = world.createForceField({ direction: [1, 0, 0], strength: 0, radius: 0 });
  field.set("strength", { times: [0, 1], values: [0, 4] });
  world.set("gravity", [0, 0, 3]);
  body.set("gravityScale", 2);
  run(world, 60);
  assertNear(body.getStats().velocity, [2, 0, 6], 0.05);
});

test("particles fly as thrown, as instances and as vertices", (t) => {
  const world = newWorld(t, { gravity: [0, -10, 0] });
  const launch = { speed: 4, direction: [1, 0, 0], spread: 0, life: [5, 6], drag: 0 };
  const emitter = world.createEmitter({ ...launch, bursts: [{ count: 100 }], gravity: [0, 2, 0] });
  run(world, 60);
  const buffers = { positions: new Float32Array(300), births: new Uint32Array(100) };
  assert.equal(emitter.read(buffers, { order: "birth" }), 100);
  assertNear([...buffers.positions.subarray(297)], [4, 1, 0], 1e-3);
  assert.equal(buffers.births[99], 99);
  assert.equal(emitter.read({ sizes: new Float32Array(7) }), 7);
  const vertices = { positions: new Float32Array(1200), indices: new Uint32Array(600) };
  emitter.readVertices(vertices);
  assert.deepEqual([vertices.vertexCount, vertices.indexCount], [400, 600]);
  assert.equal(Math.max(...vertices.indices), 399);
});

test("a state takes the parameters that it names, and a preset's parts go with it", (t) => {
  const world = newWorld(t);
  const emitter = world.createEmitter({
    bursts: [{ count: 1 }],
    life: 9,
    states: [{ params: ["render", "gravityScale"], def: { render: { as: "streak" } } }],
    events: [{ when: "age", value: 0.1, go: 1 }],
  });
  run(world, 12);
  const states = new Uint32Array(1);
  emitter.read({ states });
  assert.deepEqual([states[0], emitter.getRender(1).as], [1, "streak"]);

  const fireworks = world.createEmitter({ preset: "fireworks" });
  const [part] = fireworks.getSpawned();
  fireworks.dispose();
  assert.ok(part.isDisposed);
});

test("a group of chains gives what each does alone", (t) => {
  const rest = [{}, { position: [0, -0.2, 0] }, { position: [0, -0.2, 0] }];
  const asset = new ChainAsset({ parents: [-1, 0, 1], rest, roots: [0] });
  const [alone, together] = [newWorld(t), newWorld(t)];
  const crowd = (world) => [0, 1].map(() => world.createChain({ asset, preset: "tail" }));
  const [chains, group] = [crowd(alone), new ChainGroup(together, crowd(together))];
  for (let frame = 1; frame <= 10; frame++) {
    const places = [frame / 50, 0, 0, 0, 0, frame / 20];
    group.setTransforms(places);
    chains[0].setTransform({ position: places.slice(0, 3) });
    chains[1].setTransform({ position: places.slice(3) });
    for (const world of [alone, together]) world.step(1 / 60);
  }
  const [each, all] = [new Float32Array(24), new Float32Array(24)];
  chains[0].read(each);
  chains[1].read(each.subarray(12));
  group.read(all);
  assert.deepEqual(all, each);
  assert.ok(Math.abs(all[2]) > 0.01 && Math.abs(all[12]) > 0.01, "they swing");
  assert.equal(alone.hash(), together.hash());
});

test("a deformer blends between nodes that a group has set", (t) => {
  const world = newWorld(t);
  const target = world.createNode();
  const weights = { values: [0, 0.5, 1, 1] };
  const deformer = world.createDeformer({ mesh: sheet(2), target, weights, method: "linear" });
  new NodeGroup(world, [null, target]).setTransforms([9, 9, 9, 0, 0, 2]);
  world.step(1 / 60);
  const positions = new Float32Array(12);
  deformer.read(positions);
  assertNear([positions[2], positions[5], positions[8]], [0, 1, 2], 1e-6);
});

test("a jiggle sags by g over omega squared, in its offsets and in their texture", (t) => {
  const world = newWorld(t, { gravity: [0, -10, 0] });
  const spring = { frequency: 2, dampingRatio: 1, keepLength: 0, gravityScale: 1 };
  const jiggle = world.createJiggle({ mesh: sheet(2), ...spring });
  run(world, 120);
  const layout = new supple.TextureLayout({ vertexCount: 4 });
  const [offsets, texels] = [new Float32Array(12), new Float32Array(16)];
  jiggle.readOffsets(offsets);
  jiggle.readTexture({ layout, offsets: texels });
  const sag = -10 / (4 * Math.PI) ** 2;
  assertNear([offsets[10], texels[13]], [sag, sag], 1e-4);
  layout.dispose();
});

test("bad options name the key at fault", (t) => {
  const world = newWorld(t);
  const mesh = sheet(3);
  const body = (options) => () => world.createSoftBody({ mesh, ...options });
  throws(body({ bend: { stiffness: -2 } }), "out_of_range", /^bend.stiffness is -2; expected 0 to/);
  const cases = [
    [{ bend: { stifness: 1 } }, /^bend.stifness is not an option; expected one of stiffness/],
    [{ transform: { place: [0, 0, 0] } }, /^transform.place is not an option/],
    [{ material: "wool" }, /^material is "wool"; expected one of none, silk/],
    [{ mass: "3" }, /^mass is "3"; expected a number/],
    [{ substeps: 1.5 }, /^substeps is 1.5; expected a whole number/],
    [{ velocity: [1, 2] }, /^velocity is \[1,2\]; expected 3 numbers/],
    [{ mesh: { ...mesh, normals: [0, 0, 1] } }, /^mesh.normals has a length of 3; expected 27/],
    [{ mesh: { ...mesh, indices: [0, 1, 2] } }, /^mesh.indices has a length of 3/],
    [{ node: newWorld(t).createNode() }, /^node belongs to another world/],
    [{ node: world.createCollider() }, /^node is a Collider; expected a node/],
    [
      { bindings: [{ param: "drag", to: { times: [0, 1], values: [1] } }] },
      /length of 1; expected 2/,
    ],
  ];
  for (const [options, message] of cases) throws(body(options), "invalid_argument", message);
  throws(() => body()().set("rest_length", 1), "invalid_argument", /write "restLength"/);
  throws(() => body()().read(new Float32Array(3)), "invalid_argument", /room for 3 numbers/);
});

test("disposing twice does nothing, and use afterwards throws", () => {
  const world = new World();
  const asset = new SoftAsset({ mesh: sheet(3) });
  const [gone, kept] = [0, 1].map(() => world.createSoftBody({ asset }));
  for (const each of [gone, gone, asset, asset]) each.dispose();
  throws(() => gone.reset(), "stale_handle", /soft body was disposed/);
  throws(() => world.createSoftBody({ asset }), "stale_handle", /soft asset was disposed/);
  run(world, 2);
  assert.equal(kept.getStats().vertices, 9);
  for (const each of [world, world, kept]) each.dispose();
  throws(() => world.step(1), "stale_handle", /world was disposed/);
  throws(() => kept.wake(), "stale_handle", /disposed/);
});

test("reads are the same after the memory has grown", (t) => {
  const world = newWorld(t);
  const body = world.createSoftBody({ mesh: sheet(3) });
  const [before, after] = [new Float32Array(27), new Float32Array(27)];
  body.read(before);
  newWorld(t).createEmitter({ maxParticles: 2_000_000 });
  body.read(after);
  assert.deepEqual(after, before);
  assertNear([...after], sheet(3).positions, 1e-6);
});

test("every row of every table is an option, which takes its default", (t) => {
  const world = newWorld(t);
  const makers = {
    world: (options) => new World(options),
    soft_body: (options) => world.createSoftBody({ mesh: sheet(2), ...options }),
    jiggle: (options) => world.createJiggle({ mesh: sheet(2), ...options }),
    emitter: (options) => world.createEmitter(options),
    collider: (options) => world.createCollider(options),
    force_field: (options) => world.createForceField(options),
  };
  for (const [kind, make] of Object.entries(makers)) {
    for (const row of supple
      .parameters(kind)
      .filter(({ name }) => !name.startsWith("heightfield"))) {
      const options = row.name
        .split(".")
        .reduceRight((inner, key) => ({ [key]: inner }), row.default);
      const object = make(options);
      if (row.flags.includes("live")) object.set(row.name, row.default);
      object.dispose();
    }
  }
  const density = (material) => supple.presetValues("soft_body", material).density;
  assert.ok(density("silk") < density("denim"));
});

test("the words of enums are those of the parameter tables", () => {
  const enums = supple
    .choices("def_kind")
    .flatMap(supple.parameters)
    .filter((row) => row.type === "enum");
  assert.ok(enums.length > 10);
  assert.deepEqual(
    supple.choices("sprite"),
    enums.find((row) => row.name === "render.sprite").choices,
  );
});

test("one size, alpha or colour holds for a whole life, in place of a preset's", (t) => {
  const world = newWorld(t);
  const options = { preset: "smoke", size: [0.25, 0.5], alpha: 0.75, color: [0, 0.5, 1] };
  const smoke = world.createEmitter(options);
  run(world, 30);
  const sizes = new Float32Array(smoke.capacity);
  const colors = new Float32Array(4 * smoke.capacity);
  const count = smoke.read({ sizes, colors });
  assert.ok(new Set(sizes.subarray(0, count)).size > 20);
  for (let i = 0; i < count; i++) {
    assertNear(sizes[i], 0.375, 0.125);
    assertNear([...colors.subarray(4 * i, 4 * i + 4)], [0, 0.5, 1, 0.75], 1e-6);
  }
  throws(() => world.createEmitter({ color: "#3070ff" }), "invalid_argument", /\[r, g, b\]/);
});
