// The lists of a scene, and what their items are called.
import { asList, asObject, type JsonObject } from "../../document/json.js";
import type { Json, Path } from "../../scene_document.js";

export const objectLists = [
  "soft_bodies",
  "chains",
  "jiggles",
  "deformers",
  "emitters",
  "colliders",
  "connectors",
] as const;

export type ObjectList = (typeof objectLists)[number];
export type List = ObjectList | "nodes";

export const asText = (value: Json | undefined) => (typeof value === "string" ? value : undefined);

export const itemsOf = (scene: JsonObject, list: List) => asList(scene[list]).map(asObject);

export const stemOf = (file: string) => file.replace(/^.*[\\/]|\.[^.]*$/g, "");

/** "gravity_scale" as "Gravity scale", spelt as the manual is. */
export function worded(key: string): string {
  if (/^[xyz]{2}$/.test(key)) return key.toUpperCase();
  const words = key.replaceAll("_", " ").replace("center", "centre").replace("color", "colour");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function freeName(wanted: string, taken: Iterable<string | undefined>): string {
  const names = new Set(taken);
  let name = wanted;
  for (let n = 2; names.has(name); n++) name = `${wanted}_${n}`;
  return name;
}

/** By which other items refer to each, given or by default. */
export function namesOf(scene: JsonObject, list: List): (string | undefined)[] {
  const items = itemsOf(scene, list);
  if (list !== "emitters")
    return items.map((item) => asText(item.name ?? asList(item.roots)[0] ?? item.node));
  const names = items.map((item) => asText(item.name));
  items.forEach((item, i) => {
    const wanted = asText(item.node ?? item.preset) ?? stemOf(asText(item.file) ?? "emitter");
    names[i] ??= freeName(wanted, names);
  });
  return names;
}

export const objectNames = (scene: JsonObject) =>
  objectLists.flatMap((list) => namesOf(scene, list));

export const colliderShapes = [
  "plane",
  "sphere",
  "capsule",
  "box",
  "mesh",
  "convex",
  "heightfield",
  "fit",
];

/** What to show for an item, which may have no name. */
export function titleOf(scene: JsonObject, [key, index]: Path): string {
  const list = key as List;
  const item = itemsOf(scene, list)[index as number] ?? {};
  const name = namesOf(scene, list)[index as number];
  if (list === "colliders" && !item.name) {
    const shape = colliderShapes.find((kind) => kind in item) ?? "collider";
    return name ? `${name} ${shape}` : shape;
  }
  if (name) return name;
  if (list === "connectors")
    return `${asText(item.body)} to ${asText(item.to) ?? asText(asObject(item.to).body) ?? "world"}`;
  if (list === "chains") return "spring bones";
  const mesh = asText(item.mesh) ?? asText(asObject(item.mesh).file);
  return mesh ? stemOf(mesh) : (Object.keys(asObject(item.mesh))[0] ?? "unnamed");
}
