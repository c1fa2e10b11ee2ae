// A scene that an earlier release read still has its keys, and they mean the same.
import assert from "node:assert/strict";
import { test } from "node:test";
import { schema } from "../schema/schema.mjs";
import { assertCompatible, breaks } from "./record.mjs";
import { readSceneKeys } from "./scene_keys.mjs";

const before = readSceneKeys(schema);

/** The breaks that `change` makes, given the top level's keys and the definitions. */
function breaksOf(change) {
  const copy = structuredClone(schema);
  change(copy.properties, copy.definitions);
  return breaks(before, readSceneKeys(copy));
}

const { assign } = Object;
const tearMap = (all) => all.soft_body.properties.tear.anyOf.at(-1).properties;
const keyValue = (all) => all.keys_of_1_from_0_to_10000.properties.keys.items.items[1];
const withoutPath = { not: { required: ["path"] } };

test("the keys of a scene are as recorded", () => {
  assertCompatible("scene-keys.txt", before);
});

test("each kind of break is caught", () => {
  for (const [expected, change] of [
    [/^scene.fps is gone/, (top) => delete top.fps],
    [/^scene.camera.fov is gone/, (top) => delete top.camera.properties.fov],
    [/^map.invert is gone/, (_, all) => delete all.map.properties.invert],
    [/^scene.fps was/, (top) => assign(top.fps, { type: "integer" })],
    [/^scene.fps was/, (top) => assign(top.fps, { minimum: 1 })],
    [/^scene.fps was/, (top) => assign(top.fps, { maximum: 240 })],
    [/^scene.fps was/, (top) => assign(top.fps, { default: 30 })],
    [/^scene.fps was/, (top) => assign(top.fps, { "x-unit": "1/min" })],
    [/^scene.duration was/, (top) => assign(top.duration, { default: 4 })],
    [/^scene.seed was/, (top) => assign(top.seed, { "x-unit": "m" })],
    [/^scene.gravity was/, (top) => top.gravity.anyOf.pop()],
    [/^scene.nodes was/, (top) => assign(top.nodes, { maxItems: 1000 })],
    [/^soft_body.material was/, (_, all) => all.soft_body.properties.material.enum.pop()],
    [/^soft_body.tear.from was/, (_, all) => delete tearMap(all).from.default],
    [/^soft_body.mode was/, (_, all) => all.soft_body.required.push("mode")],
    [/^clip was/, (_, all) => assign(all.clip, { required: ["tempo"] })],
    [/^node.scale was/, (_, { node }) => assign(node.dependencies, { scale: withoutPath })],
    [
      /^emitter.states was/,
      (_, all) => assign(all.emitter.properties.states, { maxProperties: 3 }),
    ],
    [/^mesh was/, (_, all) => all.mesh.anyOf.shift()],
    [/^soft_body.drag was/, (_, all) => assign(keyValue(all), { maximum: 5 })],
  ])
    assert.match(breaksOf(change).join("\n"), new RegExp(expected, "m"), String(change));
});

test("each kind of growth is allowed", () => {
  const found = breaksOf((top, all) => {
    top.weather = { type: "string" };
    top.fps = { ...top.fps, type: undefined, anyOf: [{ type: "number" }, { enum: ["auto"] }] };
    assign(top.preroll, { minimum: -1, maximum: 1e7, description: "In other words." });
    assign(keyValue(all), { maximum: 1e5 });
    all.soft_body.properties.material.enum.push("wool");
    all.collider.properties.cone = { type: "object", properties: {} };
    all.collider.oneOf.push({ required: ["cone"] });
  });
  assert.deepEqual(found, []);
});
