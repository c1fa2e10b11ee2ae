// A small file cannot ask for unbounded time or memory, and no node is its own ancestor.
import assert from "node:assert/strict";
import test from "node:test";
import { assertMessages } from "../cli/fixtures.mjs";
import { scratch } from "../support/supple.mjs";
import { runCapped } from "./capped.mjs";
import { times, triangleGltf, x3d } from "./crowds.mjs";
import { small, testEach } from "./excesses.mjs";

testEach(small);

test("a ring of nodes is an error in any file", (t) => {
  const folder = scratch(t);
  const next = (i) => (i + 1) % 1000;
  folder.write(
    "m.gltf",
    triangleGltf(() => ({ nodes: [{ name: "inner" }] })),
  );
  const node = (i) => `<node id="n${i}"><instance_node url="#n${1 - i}"/></node>`;
  for (const [name, content, expected] of [
    [
      "a.json",
      { nodes: times(1000, (i) => ({ name: `n${i}`, parent: `n${next(i)}` })) },
      /^a.json:\d+: nodes\[\d+\].parent: .* own ancestor/,
    ],
    [
      "b.json",
      { nodes: [{ model: "m.gltf", name: "outer", parent: "inner" }] },
      /^b.json:\d+: nodes\[0\].parent: "outer" would be its own ancestor/,
    ],
    [
      "a.gltf",
      triangleGltf(() => ({ nodes: times(1000, (i) => ({ children: [next(i)] })) })),
      /^a.gltf: nodes\[\d+\]: is its own ancestor/,
    ],
    [
      "a.x3d",
      x3d('<Group DEF="a"><Group><Group USE="a"/></Group></Group>'),
      /^a.x3d:\d+: .*"a".* own ancestor/,
    ],
    [
      "a.dae",
      `<COLLADA version="1.4.1"><library_nodes>${node(0)}${node(1)}</library_nodes><library_visual_scenes><visual_scene id="s"><node><instance_node url="#n0"/></node></visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>`,
      /^a.dae: /,
    ],
  ]) {
    const { status, stderr } = runCapped(folder, `check ${folder.write(name, content)}`);
    assert.equal(status, 1);
    assertMessages(stderr, "error", [expected]);
  }
});
