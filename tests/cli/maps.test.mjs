// Each kind of map must move a body as the weights that it stands for do, listed as `values`.
import assert from "node:assert/strict";
import test from "node:test";
import { assertNear, scratch } from "../support/supple.mjs";
import {
  armGltf,
  assertMessages,
  clothScene,
  grid,
  gridVertices,
  sleeve,
  tga,
} from "./fixtures.mjs";

/** Pins loose vertices by each map and by its weights; each then falls as its weight lets it. */
function assertWeights(folder, mesh, cases) {
  const pins = cases.flatMap(([map, values]) => [map, { values }]);
  const { frames } = folder.bake({
    duration: 0.25,
    fps: 4,
    nodes: pins.map((_, i) => ({ name: `n${i}`, mesh })),
    soft_bodies: pins.map((pin, i) => ({
      node: `n${i}`,
      material: "none",
      body_collision: false,
      pin,
    })),
  });
  cases.forEach(([map, values], i) => {
    const [start, byMap, byValues] = [
      frames[0].objects[`n${2 * i}`],
      frames[1].objects[`n${2 * i}`],
      frames[1].objects[`n${2 * i + 1}`],
    ];
    assertNear(byMap, byValues, 1e-5);
    values.forEach((weight, v) => {
      const fall = start[v][1] - byMap[v][1];
      assert.equal(fall > 1e-6, weight < 1, `${JSON.stringify(map)}: vertex ${v} fell ${fall} m`);
    });
  });
}

test("maps of places, lists and their combinations", (t) => {
  const weights = (weigh) => gridVertices.map(([x, , z], v) => Number(weigh(x, z, v)));
  const left = { box: { min: [-1, -1, -1], max: [-0.5, 1, 1] } };
  const ramp = { gradient: { from: [0, 0, -1], to: [0, 0, 3] } };
  assertWeights(scratch(t), grid, [
    [{ vertices: [3, 7] }, weights((_x, _z, v) => v === 3 || v === 7)],
    [left, weights((x) => x < 0)],
    [{ ...left, invert: true }, weights((x) => x >= 0)],
    [{ sphere: { center: [1, 0, 1], radius: 1.1 } }, weights((x, z) => x + z >= 1)],
    [ramp, weights((_, z) => (z + 1) / 4)],
    [{ multiply: [left, ramp] }, weights((x, z) => (x < 0 ? (z + 1) / 4 : 0))],
    [{ max: [left, ramp] }, weights((x, z) => (x < 0 ? 1 : (z + 1) / 4))],
  ]);
});

test("maps of what a glTF holds, and of an image", (t) => {
  const folder = scratch(t);
  const green = [255, 0, 51, 102].map((g) => [0, g, 0]);
  const image = folder.write("mask.tga", tga([green.slice(0, 2), green.slice(2)]));
  assertWeights(folder, folder.write("arm.gltf", armGltf()), [
    [{ color: "g" }, sleeve.COLOR_0.map(([, g]) => g)],
    [{ uv: "v" }, sleeve.TEXCOORD_0.map(([, v]) => 1 - v)],
    [{ uv: "u", set: 1 }, sleeve.TEXCOORD_1.map(([u]) => u)],
    [{ attribute: "_SOFT" }, sleeve._SOFT.flat()],
    [{ joint: "hand" }, sleeve.WEIGHTS_0.map(([, hand]) => hand)],
    [{ image, channel: "g" }, [1, 0.2, 0.4, 0.5]],
  ]);
});

test("maps of an OBJ's groups and materials, across a UV seam", (t) => {
  const folder = scratch(t);
  folder.write("strip.mtl", "newmtl lace\nKd 1 1 1\n");
  const vertices = [0, 1, 2].map((x) => `v ${x} 0 0\nv ${x} 0 1\n`).join("");
  const faces = "g collar top\nf 1/1 2/1 4/1 3/1\ng hem\nusemtl lace\nf 3/2 4/2 6/2 5/2\n";
  const obj = `mtllib strip.mtl\n${vertices}vt 0 0\nvt 1 1\n${faces}`;
  assertWeights(folder, folder.write("strip.obj", obj), [
    [{ group: "top" }, [1, 1, 1, 1, 0, 0]],
    [{ group: "lace" }, [0, 0, 1, 1, 1, 1]],
    [{ group: "top", invert: true }, [0, 0, 0, 0, 1, 1]],
    [{ vertices: [2], invert: true }, [1, 1, 0, 1, 1, 1]],
  ]);
});

test("a depth map runs from the pins to the farthest vertex", (t) => {
  const mesh = { grid: { size: [0.1, 2], vertices: [2, 3] } };
  const hang = (map) => {
    const stretch = { stiffness: { from: 5, to: 50, map } };
    const body = { pin: { vertices: [0, 1] }, stretch };
    return scratch(t)
      .bake(clothScene({ node: { mesh }, body }))
      .frames.at(-1).objects.cloth;
  };
  const depth = [0, 1].map((d) => [d, 1 - 0.8 * d]);
  assertNear(hang({ depth }), hang({ values: [1, 1, 0.6, 0.6, 0.2, 0.2] }), 1e-3);
});

test("a map that the mesh cannot give says what it has", (t) => {
  const folder = scratch(t);
  const mesh = folder.write("arm.gltf", armGltf());
  const cases = [
    [{ joint: "hnad" }, /no joint called "hnad"; did you mean "hand"/],
    [{ attribute: "_HARD" }, /no attribute called "_HARD"; expected "_SOFT"/],
    [{ uv: "u", set: 2 }, /no UV set 2/],
    [{ values: [1] }, /a list of 4 numbers, one for each vertex, not a list of 1/],
    [{ values: [0, 0, 2, 0] }, /values\[2\]: must be from 0 to 1/],
    [{ image: "arm.gltf" }, /image: arm.gltf: /],
    [{ color: "r", set: 1 }, /set: unknown key/],
    [{ box: { min: [1, 0, 0], max: [0, 1, 1] } }, /"min" must not be above "max"/],
  ];
  const pin = { max: [...cases.map(([map]) => map), { sphere: { center: [0, 9, 0], radius: 1 } }] };
  const scene = clothScene({ node: { mesh }, body: { pin } });
  const { stderr } = folder.run("check", folder.write("s.json", scene));
  assertMessages(
    stderr,
    "error",
    cases.map(([, expected]) => expected),
  );
  assertMessages(stderr, "warning", [/holds no vertex; .* from \[0, 0, 0\] to \[1, 0, 1\]/]);
});
