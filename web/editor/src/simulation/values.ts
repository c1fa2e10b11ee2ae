// Turns a scene's values into the library's. What only the cooker can resolve throws.
import type { KeysOptions, MapOptions, Vector } from "supple";
import { Euler, MathUtils, Quaternion } from "three";
import { asObject, type JsonObject } from "../document/json.js";
import { hasKeys, itemsOf, type Maybe, numbersOf } from "./reading.js";

/** `start` is the world's time in frame 0. A constant becomes one key. */
export function toKeys(value: Maybe, width: number, start: number): KeysOptions {
  if (!hasKeys(value)) return { times: [0], values: numbersOf(value, width) };
  const { keys, ...options } = value as JsonObject;
  const pairs = keys as [number, Maybe][];
  return {
    ...options,
    times: pairs.map(([time]) => time + start),
    values: pairs.flatMap(([, each]) => numbersOf(each, width)),
  };
}

export function toValue(value: Maybe, width: number, start: number) {
  if (hasKeys(value)) return toKeys(value, width, start);
  const numbers = numbersOf(value, width);
  return width === 1 ? numbers[0] : numbers;
}

/** `spread` gives a weight for each vertex from those of the file's. */
export function toMap(value: Maybe, spread: (values: number[]) => Float32Array): MapOptions {
  const map = asObject(value);
  const invert = map.invert === true;
  const point = (kind: string, key: string) => numbersOf(asObject(map[kind])[key] ?? 0, 3);
  if (map.values) return { invert, kind: "values", values: spread(map.values as number[]) };
  if (map.box) return { invert, kind: "box", from: point("box", "min"), to: point("box", "max") };
  if (map.gradient)
    return {
      invert,
      kind: "gradient",
      from: point("gradient", "from"),
      to: point("gradient", "to"),
    };
  if (map.sphere) {
    const radius = asObject(map.sphere).radius as number;
    return { invert, kind: "sphere", from: point("sphere", "center"), radius };
  }
  if (map.depth) return { invert, kind: "depth", curve: (map.depth as number[][]).flat() };
  const kind = map.multiply ? "multiply" : "max";
  if (!map[kind]) throw new TypeError("this kind of map needs the cooker");
  return { invert, kind, maps: itemsOf(map[kind]).map((each) => toMap(each, spread)) };
}

/** The value itself, or that of its first key. */
export const firstOf = (value: Maybe): Maybe =>
  hasKeys(value) ? ((value as JsonObject).keys as Maybe[][])[0][1] : value;

/** A scene turns about X, then Y, then Z, which three.js calls ZYX. */
export function toQuaternion(value: Maybe): Quaternion {
  if (Array.isArray(value) && value.length === 4)
    return new Quaternion().fromArray(numbersOf(value, 4)).normalize();
  const [x, y, z] = numbersOf(value ?? 0, 3).map(MathUtils.degToRad);
  return new Quaternion().setFromEuler(new Euler(x, y, z, "ZYX"));
}

export const toTransform = ({ position, rotation, scale }: JsonObject) => ({
  position: numbersOf(firstOf(position) ?? 0, 3) as Vector,
  quaternion: toQuaternion(firstOf(rotation)),
  scale: numbersOf(firstOf(scale) ?? 1, 3) as Vector,
});
