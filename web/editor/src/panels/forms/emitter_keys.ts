// Where a scene's keys for an emitter differ from the rows of the library's table.
import { type EmitterPreset, presetCurves } from "supple";
import { asObject, isObject, type JsonObject, valueAt, withValue } from "../../document/json.js";
import type { Json } from "../../scene_document.js";
import { isKeyed } from "../../timeline/keys.js";
import { isNumbers } from "../fields/inputs.js";
import { writtenCurve, writtenEnds } from "../fields/over_life.js";
import { expanded, type Slot } from "../fields/slot.js";
import { presetOf, specsOf } from "../fields/specs.js";
import { emitterPresets } from "../scene/additions.js";

/** Rows that a scene sets by giving another key, or by a form of its value. */
const implied = /^(has_.*|region_kills|random_spin_axis|from\..*|outward|render\.sprite)$/;

export const emitterRows = (isState: boolean) =>
  specsOf("emitter").filter(
    ({ key, flags }) => !implied.test(key) && (!isState || flags.includes("of_state")),
  );

const written = new WeakMap<JsonObject, JsonObject>();

/** A preset's values, as a scene would write them. */
export function writtenPreset(name: string): JsonObject {
  const table = asObject(presetOf("emitter", name, emitterPresets()));
  if (written.has(table)) return written.get(table) as JsonObject;
  let keys: Json | undefined = table;
  const put = (key: string, value: Json | undefined) => {
    keys = withValue(keys, key.split("."), value);
  };
  for (const key of ["size", "alpha", "spin", "color", "orbit.radius"])
    put(key, writtenEnds(valueAt(table, key.split("."))));
  const isKnown = emitterPresets().includes(name);
  for (const [key, curve] of Object.entries(isKnown ? presetCurves(name as EmitterPreset) : {}))
    put(key, writtenCurve(table[key], [...curve], key === "color"));
  const { kind, line, ...shape } = asObject(table.shape);
  put("shape", {
    [`${kind ?? "point"}`]: kind === "line" ? { ...shape, ...asObject(line) } : shape,
  });
  put("render.texture", asObject(table.render).sprite);
  if (table.outward) put("direction", "outward");
  if (table.random_spin_axis) put("spin_axis", "random");
  if (!table.has_gravity) put("gravity", undefined);
  if (!table.has_end_rotation) put("end_rotation", undefined);
  written.set(table, asObject(keys));
  return asObject(keys);
}

/** What a state takes from its emitter, or that from its preset. */
export function layered(below: Json | undefined, above: Json | undefined): JsonObject {
  const merged = { ...asObject(below), ...asObject(above) };
  for (const key of ["render", "turbulence", "collide", "orbit"]) {
    const own = asObject(above)[key];
    if (isObject(own) || own === true)
      merged[key] = { ...asObject(asObject(below)[key]), enabled: true, ...asObject(own) };
  }
  // A map weighs births, which a state has none of.
  for (const key of ["speed", "size", "color"]) {
    const { to, image } = asObject(merged[key]);
    if (to !== undefined || image) merged[key] = to ?? "#ffffff";
  }
  for (const key of ["events", "region"]) delete merged[key];
  return merged;
}

function sheetOf(frames: Json): Json {
  if (isNumbers(frames, 2)) return { columns: frames[0], rows: frames[1] };
  if (typeof frames !== "number") return frames;
  const columns = Math.ceil(Math.sqrt(frames));
  return { columns, rows: Math.ceil(frames / columns), count: frames };
}

export const spelledOut = (slot: Slot) =>
  expanded(slot, {
    shape: (kind) => (typeof kind === "string" ? { [kind]: {} } : kind),
    turbulence: (strength) =>
      typeof strength === "number" || isKeyed(strength) ? { strength } : strength,
    "render.frames": sheetOf,
    "render.sort": (sort) => (typeof sort === "boolean" ? (sort ? "depth" : "none") : sort),
  });
