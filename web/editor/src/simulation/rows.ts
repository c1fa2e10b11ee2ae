// Lays an item of a scene out by the rows of its parameter table, whatever form it is written in.
import { type DefKind, type Parameter, type Presets, parameters, presetValues } from "supple";
import { asObject, isObject, type JsonObject } from "../document/json.js";
import type { Json } from "../scene_document.js";
import { hasKeys, type Maybe } from "./reading.js";

const tables = new Map<DefKind, Map<string, Parameter>>();

export function liveRows(kind: DefKind): Map<string, Parameter> {
  const live = () => parameters(kind).filter(({ flags }) => flags.includes("live"));
  const table = tables.get(kind) ?? new Map(live().map((row) => [row.key, row]));
  tables.set(kind, table);
  return table;
}

// That one of these is there at all chooses a shape, or turns something on.
const telling = /^(plane|sphere|capsule|box|mesh|convex|heightfield|fit|orbit|collide|region)$/;

/** Gives {"bend.stiffness": 1} for {"bend": {"stiffness": 1}}. Other keys stay as they are. */
function flatten(kind: DefKind, item: JsonObject, prefix = "", flat: JsonObject = {}): JsonObject {
  const keys = [...liveRows(kind).keys()];
  for (const [name, value] of Object.entries(item)) {
    const key = prefix + name;
    if (isObject(value) && keys.some((each) => each.startsWith(`${key}.`))) {
      if (telling.test(key)) flat[key] = true;
      flatten(kind, value, `${key}.`, flat);
    } else flat[key] = value;
  }
  return flat;
}

function presetRows(kind: keyof Presets, name: string): JsonObject {
  const values = presetValues(kind, name as never);
  const rows = [...liveRows(kind).values()].filter(({ flags }) => flags.includes("preset"));
  return Object.fromEntries(rows.map((row) => [row.key, values[row.name] as Json]));
}

function bodyRows({ material, ...item }: JsonObject): JsonObject {
  // Without a material the cooker picks one by the mesh.
  const base = typeof material === "string" ? presetRows("soft_body", material) : {};
  if (item.clones || item.mode === "clones") base["shape.frequency"] = 0;
  if (item.tear) Object.assign(base, { "stretch.max_strain": 0, "can tear": true });
  return { ...base, ...flatten("soft_body", item) };
}

function toColor(value: Json): Json {
  if (typeof value !== "string") return value;
  return [1, 3, 5].map((at) => Number.parseInt(value.slice(at, at + 2), 16) / 255);
}

function colorRange(value: Json): Json {
  const [min, max] = Array.isArray(value) && value.length === 2 ? value : [value, value];
  return { min: toColor(min), max: toColor(max) };
}

/** A whole value and a lone `start` stand for both ends of a life. */
function overLife(value: Json, toRange: (end: Json) => Json = (end) => end): Json {
  const { start, end, ...rest } = isObject(value) && !hasKeys(value) ? value : { start: value };
  if (start === undefined || "map" in rest) return value;
  return { linked: end === undefined, ...rest, start: toRange(start), end: toRange(end ?? start) };
}

function shapeRows(shape: JsonObject): Json {
  const [[kind, given] = ["point", {}]] = Object.entries(shape);
  if (kind !== "line") return { kind, ...asObject(given) };
  const { center, ...line } = asObject(given);
  return { kind, line, ...(center === undefined ? {} : { center }) };
}

function emitterRows(item: JsonObject): JsonObject {
  const own = { ...item };
  for (const key of ["size", "alpha", "spin"]) if (key in own) own[key] = overLife(own[key]);
  if ("color" in own) own.color = overLife(own.color, colorRange);
  if (isObject(own.shape)) own.shape = shapeRows(own.shape);
  if (typeof own.turbulence === "number" || hasKeys(own.turbulence))
    own.turbulence = { strength: own.turbulence };
  if ("gravity" in own) own.has_gravity = true;
  if (Array.isArray(own.direction)) own.outward = false;
  if (Array.isArray(own.spin_axis)) own.random_spin_axis = false;
  if (Array.isArray(own.rotation) && own.rotation.length > 2) {
    own.quaternion = own.rotation;
    delete own.rotation;
  }
  return flatten("emitter", own);
}

/** Keys that are no live row are kept, so that a change to any of them is seen. */
export function rowsOf(kind: DefKind, item: JsonObject): JsonObject {
  if (kind === "soft_body") return bodyRows(item);
  if (kind === "emitter") return emitterRows(item);
  if (kind !== "chain" || item.vrm) return flatten(kind, item);
  const { preset = "hair", ...own } = item;
  return { ...presetRows(kind, String(preset)), ...flatten(kind, own) };
}

/** Of a row that the scene has stopped giving; undefined if only the cooker knows. */
export function fallback(kind: DefKind, row: Parameter): Maybe {
  const isChosen = kind === "emitter" || row.flags.includes("preset") || row.key === "thickness";
  return isChosen ? undefined : (row.default as Json);
}
