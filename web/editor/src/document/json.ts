// Reading and copying JSON values, which are never changed in place.
import type { Edit, Json, Path } from "../scene_document.js";

export type JsonObject = { [key: string]: Json };

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const asObject = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});
export const asList = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);

export function childOf(value: Json | undefined, step: string | number): Json | undefined {
  if (typeof step === "number") return Array.isArray(value) ? value[step] : undefined;
  return isObject(value) && Object.hasOwn(value, step) ? value[step] : undefined;
}

export const valueAt = (root: Json | undefined, path: Path) =>
  path.reduce<Json | undefined>(childOf, root);

export const startsWith = (path: Path, prefix: Path) =>
  prefix.length <= path.length && prefix.every((step, i) => step === path[i]);

export const isSamePath = (a: Path, b: Path) => a.length === b.length && startsWith(a, b);

/** The order of keys counts. */
export function isSame(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, i) => isSame(item, b[i]));
  return isObject(a) && isObject(b) && isSame(Object.entries(a), Object.entries(b));
}

const holds = (value: Json | undefined, step: string | number) =>
  typeof step === "number" ? Array.isArray(value) : isObject(value);

/** A copy with one value set or removed. It shares all that is not on the path. */
export function withValue(
  root: Json | undefined,
  path: Path,
  value: Json | undefined,
): Json | undefined {
  if (path.length === 0) return value;
  if (value === undefined && valueAt(root, path) === undefined) return root;
  const [step, ...rest] = path;
  const child = withValue(childOf(root, step), rest, value);
  if (typeof step === "number") {
    const list = [...asList(root)];
    if (step > list.length) throw new RangeError(`no item ${step} in a list of ${list.length}`);
    list.splice(step, 1, ...(child === undefined ? [] : [child]));
    return list;
  }
  if (child !== undefined) return { ...asObject(root), [step]: child };
  return Object.fromEntries(Object.entries(asObject(root)).filter(([key]) => key !== step));
}

/** The edit that takes this one back. */
export function inverseOf(root: Json, { path, value }: Edit): Edit {
  let depth = 0;
  while (depth < path.length && holds(valueAt(root, path.slice(0, depth)), path[depth])) depth++;
  const closesGap = value === undefined && typeof path.at(-1) === "number";
  const at = path.slice(0, closesGap ? path.length - 1 : depth);
  return { path: at, value: valueAt(root, at) };
}
