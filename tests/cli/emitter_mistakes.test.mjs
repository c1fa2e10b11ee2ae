// What `check` says of mistakes in emitters.
import assert from "node:assert/strict";
import { test } from "node:test";
import { scratch } from "../support/supple.mjs";
import { burst, pairs, ramp } from "./emitter_fixtures.mjs";
import { assertMessages, grid } from "./fixtures.mjs";

const event = (keys) => ({ events: [keys] });
const onMesh = { node: "sheet", shape: "mesh" };
const spawn = (emitter, keys) => event({ when: "death", spawn: { emitter, ...keys } });

/** Each case is an emitter's keys, and then its messages from where they name the key. */
function check(t, kind, cases) {
  const folder = scratch(t);
  const emitters = cases.map(([keys], i) => ({ name: `e${i}`, rate: 1, ...keys }));
  const scene = { nodes: [{ name: "sheet", mesh: grid }], emitters };
  const { status, stderr } = folder.run("check", folder.write("scene.json", scene));
  const patterns = cases.flatMap(([, ...said], i) =>
    said.map(({ source }) => new RegExp(`^scene.json:\\d+: emitters\\[${i}\\]\\.?${source}`)),
  );
  assertMessages(stderr, kind, patterns);
  assert.equal(status, kind === "error" ? 1 : 0);
}

test("errors give the line, the key and the cause", (t) =>
  check(t, "error", [
    [{ lifetime: 2 }, /lifetime: unknown key; did you mean "life"/],
    [{ blend: "add" }, /blend: .* did you mean "render": \{"blend"/],
    [{ path: {} }, /path: .* give it to a node/],
    [{ rate: -1 }, /rate: must be from 0 /],
    [{ rate: [1, 2] }, /rate: must be a number/],
    [{ life: -1 }, /life: must be from 0 /],
    [{ size: { start: 1, end: -1 } }, /size.end: must be from 0 /],
    [{ size: {} }, /size: needs "start" and "end", or a "curve"/],
    [{ size: { curve: pairs(1, 0, 0, 1) } }, /size.curve\[1\]: fractions of life must not fall/],
    [{ alpha: 50 }, /alpha: must be from 0 to 1, not 50/],
    [{ color: [255, 0, 0] }, /color\[0\]: must be from 0 to 1, not 255/],
    [{ direction: [0, 0, 0] }, /direction: must point somewhere/],
    [{ axis: [0, 0, 0] }, /axis: must point somewhere/],
    [{ duration: 0 }, /duration: must be a number of seconds above 0/],
    [{ ...burst(1, 2), duration: 1 }, /: burst 0 is at 2 s; expected 0 to 1 s/],
    [{ position: ramp([0, 0, 0], [1, 0, 0]) }, /position: cannot have keys here/],
    [{ node: "shet" }, /node: .* did you mean "sheet"/],
    [{ preset: "fyre" }, /preset: .* did you mean "fire"/],
    [{ file: "lost.psi" }, /file: lost.psi: cannot read it/],
    [{ pixel_size: 1 }, /pixel_size: scales a "file"/],
    [{ shape: "mesh" }, /shape: needs a mesh/],
    [{ shape: { sphere: { from: "vertices" } } }, /shape.sphere.from: must be .* "surface"/],
    [{ ...onMesh, shape: { mesh: { from: "volume" } } }, /: the mesh is open or flat/],
    [{ rate: { to: 1, map: { uv: "u" } } }, /rate: a map needs a mesh/],
    [{ ...onMesh, drag: { to: 1, map: { uv: "u" } } }, /drag: cannot have this map/],
    [{ ...onMesh, size: { to: 1, map: { image: "lost.png" } } }, /size.map.image: lost.png/],
    [{ region: { polygon: pairs(0, 0, 1, 1) } }, /region.polygon: must have from 3 /],
    [{ states: { a: { rate: 1 } } }, /states.a.rate: a state cannot have its own/],
    [event({ when: { age: 1 }, go: "a" }), /events\[0\].go: .* has no "states"/],
    [
      { states: { fall: {} }, ...event({ when: { age: 1 }, go: "fal" }) },
      /events\[0\].go: .* did you mean "fall"/,
    ],
    [
      { states: { a: {} }, ...event({ when: "death", go: "a" }) },
      /events\[0\].go: .* has a "life"/,
    ],
    [event({ when: { age: 1 } }), /events\[0\]: needs something to do/],
    [event({ kill: true }), /events\[0\]: the key "when" is missing/],
    [event({ when: { inside: true }, kill: true }), /events\[0\].when: there is no "region"/],
    [
      event({ when: { collision: "floor" }, kill: true }),
      /events\[0\].when.collision: .* "colliders"/,
    ],
    [spawn("nobody"), /events\[0\].spawn.emitter: there is no emitter called "nobody"/],
    [spawn("e0", { count: 1, rate: 1 }), /events\[0\].spawn.rate: give either/],
    [{ render: { as: "quad" } }, /render.as: there is no form called "quad"; expected "sprite"/],
    [{ render: { as: "mesh" } }, /render.as: needs a "mesh"/],
    [{ render: { frames: { columns: 2, first: 2 } } }, /render.frames: .* has no frame 2/],
  ]));

test("what can have no effect gets a warning", (t) =>
  check(t, "warning", [
    [spawn("e0"), /rate: changes nothing: .* does not emit by itself/, /: never emits: nor does/],
    [{ rate: 0 }, /: never emits: give it a "rate"/],
    [{ rate: 0, rate_per_metre: 1 }, /: never emits: .* needs a "node"/],
    [{ life: 0 }, /: never shows/],
    [{ life: [-1, 1], alpha: [0.5, 1.5] }],
    [{ orbit: {}, speed: 2 }, /speed: changes nothing: "orbit"/],
    [{ collides_with: [1] }, /collides_with: changes nothing without "collide"/],
    [{ states: { a: {} } }, /states.a: no particle reaches this state/],
    [event({ when: "collision", kill: true }), /events\[0\]: never happens: without "collide"/],
    [event({ when: { age: 2 }, kill: true }), /events\[0\]: never happens: "life" is 1 s/],
    [{ render: { texture: "smok" } }, /render.texture: .* stands in; did you mean "smoke"/],
  ]));
