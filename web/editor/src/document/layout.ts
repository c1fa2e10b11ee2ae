// Writes new values in the style of the text around them.
import type { Json } from "../scene_document.js";
import { isObject } from "./json.js";

export const lineWidth = 100;
/** A list with more numbers than this was painted, and nobody will read it. */
export const longList = 64;

export interface Style {
  lineEnd: string;
  /** One level of indentation. */
  step: string;
  colon: string;
  /** Just inside the braces of an object on one line. */
  padding: string;
}

export function styleOf(text: string): Style {
  return {
    lineEnd: text.match(/\r\n|\n|\r/)?.[0] ?? "\n",
    step: text.match(/[\r\n]([ \t]+)["{[]/)?.[1] ?? "  ",
    colon: text.match(/"([ \t]*:[ \t]?)/)?.[1] ?? ": ",
    padding: text.includes('{ "') ? " " : "",
  };
}

export const labelOf = (key: string | undefined, style: Style) =>
  key === undefined ? "" : JSON.stringify(key) + style.colon;

export const isPainted = (value: Json | undefined) =>
  Array.isArray(value) && value.length > longList && typeof value[0] === "number";

export function onOneLine(value: Json, style: Style): string {
  if (typeof value === "number" && !Number.isFinite(value))
    throw new RangeError(`a scene cannot hold ${value}`);
  if (isPainted(value) || typeof value !== "object" || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map((item) => onOneLine(item, style)).join(", ")}]`;
  const members = Object.entries(value).map(([k, v]) => labelOf(k, style) + onOneLine(v, style));
  return members.length ? `{${style.padding}${members.join(", ")}${style.padding}}` : "{}";
}

/** On one line if it fits, or else an item to a line. `isSpread` asks for the second. */
export function laidOut(value: Json, style: Style, indent: string, isSpread = false): string {
  const line = onOneLine(value, style);
  const hasParts = isObject(value) || (Array.isArray(value) && value.some(isObject));
  if (!hasParts || line === "{}" || (!isSpread && indent.length + line.length <= lineWidth))
    return line;
  const inner = indent + style.step;
  const parts = Object.entries(value as object).map(
    ([key, item]) =>
      inner + labelOf(isObject(value) ? key : undefined, style) + laidOut(item, style, inner),
  );
  const lines = [line[0], parts.join(`,${style.lineEnd}`), indent + line.at(-1)];
  return lines.join(style.lineEnd);
}
