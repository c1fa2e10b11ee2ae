// Values that change with time: {"keys": [[time, value], …]}.
import { isObject, type JsonObject } from "../document/json.js";
import type { Json, Path } from "../scene_document.js";

export type Key = [time: number, value: Json];
export type Keyed = JsonObject & { keys: Key[] };

const isKey = (key: Json) => Array.isArray(key) && key.length === 2 && typeof key[0] === "number";

export const isKeyed = (value: Json | undefined): value is Keyed =>
  isObject(value) && Array.isArray(value.keys) && value.keys.length > 0 && value.keys.every(isKey);

export const tidy = (value: number, digits = 4) => Number(value.toFixed(digits));

/** Keys that are this close in seconds are one. */
const slack = 2e-3;

export const keyIndexAt = ({ keys }: Keyed, time: number) =>
  keys.findIndex(([other]) => Math.abs(other - time) < slack);

export function withKey(track: Keyed, time: number, value: Json): Keyed {
  const index = keyIndexAt(track, time);
  const keys: Key[] = [...track.keys];
  if (index >= 0) keys[index] = [keys[index][0], value];
  else keys.push([tidy(time, 3), value]);
  return { ...track, keys: keys.sort((a, b) => a[0] - b[0]) };
}

/** The last key leaves its value behind. */
export const withoutKey = (track: Keyed, index: number): Json =>
  track.keys.length === 1
    ? track.keys[0][1]
    : { ...track, keys: track.keys.filter((_, i) => i !== index) };

/** It may pass other keys, but not land on one. */
export function withKeyMoved(track: Keyed, index: number, time: number): Keyed | null {
  const others = { ...track, keys: track.keys.filter((_, i) => i !== index) };
  return keyIndexAt(others, time) >= 0 ? null : withKey(others, time, track.keys[index][1]);
}

// As the core's: a weighted harmonic mean of the slopes on both sides.
function slope(times: number[], values: number[], i: number): number {
  const [riseIn, riseOut] = [values[i] - values[i - 1], values[i + 1] - values[i]];
  if (!(riseIn * riseOut > 0)) return 0;
  const [spanIn, spanOut] = [times[i] - times[i - 1], times[i + 1] - times[i]];
  const [weightIn, weightOut] = [spanIn + 2 * spanOut, 2 * spanIn + spanOut];
  return (weightIn + weightOut) / ((weightIn * spanIn) / riseIn + (weightOut * spanOut) / riseOut);
}

/** The time among its keys that stands for `time`, if it loops. */
export function wrapped({ keys, loop }: Keyed, time: number): number {
  const [first, last] = [keys[0][0], keys[keys.length - 1][0]];
  const isOutside = loop === true && last > first && (time < first || time > last + slack);
  return isOutside ? time - (last - first) * Math.floor((time - first) / (last - first)) : time;
}

export function sample(track: Keyed, at: number): Json {
  const { keys, interpolation } = track;
  const times = keys.map(([time]) => time);
  const time = wrapped(track, at);
  const i = times.filter((other) => other < time + slack).length - 1;
  if (i < 0) return keys[0][1];
  if (i === keys.length - 1 || interpolation === "step" || time - times[i] < slack)
    return keys[i][1];

  const span = times[i + 1] - times[i];
  const t = (time - times[i]) / span;
  function blend(values: Json[]): Json {
    const wide = [values[i], values[i + 1]].find(Array.isArray);
    if (wide) return wide.map((_, c) => blend(values.map((v) => (Array.isArray(v) ? v[c] : v))));
    const [from, to] = [values[i], values[i + 1]];
    if (typeof from !== "number" || typeof to !== "number") return from;
    if (interpolation !== "smooth") return Number((from + (to - from) * t).toPrecision(5));
    const [leave, arrive] = [i, i + 1].map((key) => slope(times, values as number[], key));
    const bow = span * t * (1 - t) * (leave * (1 - t) - arrive * t);
    return Number((from + (to - from) * t * t * (3 - 2 * t) + bow).toPrecision(5));
  }
  return blend(keys.map(([, value]) => value));
}

/** Every keyed value in or below `value`, whose place is `path`. */
export function findTracks(value: Json | undefined, path: Path): { path: Path; track: Keyed }[] {
  if (isKeyed(value)) return [{ path, track: value }];
  if (isObject(value))
    return Object.entries(value).flatMap(([key, item]) => findTracks(item, [...path, key]));
  if (!Array.isArray(value) || !isObject(value[0])) return [];
  return value.flatMap((item, i) => findTracks(item, [...path, i]));
}
