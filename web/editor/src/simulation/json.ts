// Small questions about a scene's values.
import type { Json } from "../scene_document.js";

export type Fields = { [key: string]: Json };
export type Maybe = Json | undefined;

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const fieldsOf = (value: Maybe): Fields => (isFields(value) ? value : {});
export const itemsOf = (value: Maybe): Fields[] => (Array.isArray(value) ? value.map(fieldsOf) : []);
export const hasKeys = (value: Maybe) => isFields(value) && "keys" in value;

/** At a key such as "bend.stiffness". */
export const valueAt = (item: Maybe, key: string): Maybe =>
  key.split(".").reduce<Maybe>((above, part) => fieldsOf(above)[part], item);

export function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a))
    return Array.isArray(b) && a.length === b.length && a.every((each, i) => isSame(each, b[i]));
  return isFields(a) && isFields(b) && changedKeys(a, b).length === 0;
}

export const changedKeys = (a: Fields, b: Fields): string[] =>
  Object.keys({ ...a, ...b }).filter((key) => !isSame(a[key], b[key]));

/** A list of `width` numbers, for which one number may stand. Throws at anything else. */
export function numbersOf(value: Maybe, width: number): number[] {
  if (typeof value === "number") return new Array(width).fill(value);
  if (Array.isArray(value) && value.length === width && value.every((x) => typeof x === "number"))
    return value as number[];
  throw new TypeError(`expected ${width} numbers`);
}
