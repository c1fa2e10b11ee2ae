// Scenes and cooked files that a release stored open whole. Each format has a folder in compat/,
// whose files are never written again.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { root, scratch } from "../support/supple.mjs";
import { Scene } from "../web/package.mjs";
import { assertCompatible } from "./record.mjs";

const compat = path.join(root, "compat");
const formats = fs.readdirSync(compat).filter((name) => name.startsWith("format-"));

/** Enough of each part of a scene to tell that none is lost or misread. */
function contentsOf(bytes) {
  const { view, nodes, meshes, skins, materials, textures, objects } = new Scene(bytes);
  const sum = (numbers) =>
    numbers.reduce((total, each) => total + Math.abs(each), 0).toPrecision(5);
  const list = (kind, items, describe) =>
    items.map((item, i) => [`${kind} ${i}`, describe(item).join(" ")]);
  return [
    ["view", `${view.prerollSteps} ${view.duration} ${view.fps}`],
    ...list("node", nodes, ({ name, parent, mesh, skin }) => [name, parent, mesh, skin]),
    ...list("mesh", meshes, (m) => [
      m.name,
      m.vertexCount,
      m.faceCount,
      m.lineCount,
      sum(m.positions),
    ]),
    ...list("skin", skins, ({ name, jointCount }) => [name, jointCount]),
    ...list("material", materials, ({ name, color }) => [name, sum(color)]),
    ...list("texture", textures, ({ file }) => [file]),
    ...list("object", objects, ({ kind, name, node, jointCount }) => [
      kind,
      name,
      node,
      jointCount,
    ]),
  ];
}

test("the format that is written now has stored files", (t) => {
  const files = scratch(t);
  files.ok(
    "cook",
    files.write("scene.json", { supple: 1, emitters: [{ rate: 1 }] }),
    "-o",
    "a.sup",
  );
  assert.ok(formats.includes(`format-${files.bytes("a.sup").readUInt32LE(8)}`));
});

for (const format of formats) {
  const stored = (name) => path.join(compat, format, name);
  const names = fs.readdirSync(stored("")).flatMap((name) => name.match(/.*(?=\.sup$)/) ?? []);

  test(`${format}: the cooked files hold what they held`, () => {
    const entries = names.flatMap((name) =>
      contentsOf(fs.readFileSync(stored(`${name}.sup`))).map(([part, text]) => [
        `${name} ${part}`,
        text.trim(),
      ]),
    );
    assertCompatible(`${format}/contents.txt`, new Map(entries));
  });

  // The solver may change, so no hash is stored.
  for (const name of names)
    test(`${format}: ${name}.json and ${name}.sup bake alike, without a warning`, (t) => {
      const files = scratch(t);
      const [scene, cooked] = ["json", "sup"].map((extension) => {
        const { stdout, stderr } = files.ok(
          "bake",
          stored(`${name}.${extension}`),
          "--report",
          "-",
        );
        assert.doesNotMatch(stderr, /warning/i);
        return { ...JSON.parse(stdout), ms_per_frame: 0 };
      });
      assert.ok(Object.keys(scene.objects).length >= 7);
      assert.deepEqual(cooked, scene);
    });
}
