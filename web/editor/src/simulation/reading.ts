// Small questions about a scene's values.
import { asList, asObject, isObject, isSame, type JsonObject } from "../document/json.js";
import type { Json } from "../scene_document.js";

export type Maybe = Json | undefined;

export const itemsOf = (value: Maybe): JsonObject[] => asList(value).map(asObject);
export const hasKeys = (value: Maybe) => isObject(value) && "keys" in value;

export const changedKeys = (a: JsonObject, b: JsonObject): string[] =>
  Object.keys({ ...a, ...b }).filter((key) => !isSame(a[key], b[key]));

/** A list of `width` numbers, for which one number may stand. Throws at anything else. */
export function numbersOf(value: Maybe, width: number): number[] {
  if (typeof value === "number") return new Array(width).fill(value);
  if (Array.isArray(value) && value.length === width && value.every((x) => typeof x === "number"))
    return value as number[];
  throw new TypeError(`expected ${width} numbers`);
}
