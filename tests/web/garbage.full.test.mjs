// A frame's calls leave nothing for the garbage collector, once they have been compiled.
import assert from "node:assert/strict";
import { test } from "node:test";
import v8 from "node:v8";
import { ChainAsset, ChainGroup, NodeGroup, sheet, topRow, World } from "./package.mjs";

const youngBytes = () =>
  v8.getHeapSpaceStatistics().find((space) => space.space_name === "new_space").space_used_size;

test("stepping, setting and reading", (t) => {
  const world = new World();
  const node = world.createNode();
  const body = world.createSoftBody({ mesh: sheet(3), node, pin: topRow(3) });
  const emitter = world.createEmitter({ rate: 20 });
  const asset = new ChainAsset({
    parents: [-1, 0],
    rest: [{}, { position: [0, 1, 0] }],
    roots: [0],
  });
  const [chains, nodes] = [
    new ChainGroup(world, [world.createChain({ asset })]),
    new NodeGroup(world, [node]),
  ];
  const [three, eight, many] = [3, 8, 900].map((length) => new Float32Array(length));
  const [transform, buffers, query] = [
    { position: three },
    { positions: many },
    { order: "depth" },
  ];

  function frame() {
    node.setTransform(transform);
    nodes.setTransforms(three);
    chains.setTransforms(three);
    body.set("drag", 0.5);
    world.step(1 / 60);
    body.read(many, many);
    chains.read(eight);
    nodes.readTransforms(three);
    emitter.getRender();
    emitter.read(buffers, query);
  }

  const bytesAFrame = () => {
    const before = youngBytes();
    for (let i = 0; i < 1000; i++) frame();
    return (youngBytes() - before) / 1000;
  };
  const latest = Array.from({ length: 60 }, bytesAFrame).slice(-11);
  const median = latest.map(Math.abs).sort((a, b) => a - b)[5];
  t.diagnostic(`${median} bytes a frame, with the measuring itself`);
  assert.ok(median < 8, `a frame makes ${median} bytes of garbage`);
});
