// Changes as little of a scene's text as will make it read as a new value.
import type { Json } from "../scene_document.js";
import { isObject, isSame, type JsonObject } from "./json.js";
import { isPainted, labelOf, laidOut, lineWidth, onOneLine, styleOf } from "./layout.js";
import {
  type Container,
  indentAt,
  lineStart,
  readContainer,
  skipBlanks,
  skipLineComments,
  skipValue,
} from "./spans.js";

const splice = (text: string, from: number, to: number, added = "") =>
  text.slice(0, from) + added + text.slice(to);

const spansLines = (text: string, from: number, to: number) => /[\r\n]/.test(text.slice(from, to));
const startsLine = (text: string, at: number) => text.slice(lineStart(text, at), at).trim() === "";

/** Its items start lines, as against following its bracket. */
const isSpread = (text: string, { items }: Container) =>
  items.length > 0 && startsLine(text, items[0].start);

function cut(text: string, from: number, to: number): string {
  const [after, spaces, lineEnd] = text.slice(to).match(/^([ \t]*)(\r\n|\n|\r)?/) as string[];
  if (lineEnd && startsLine(text, from))
    return splice(text, lineStart(text, from), to + after.length);
  const isLast = lineEnd || "]}".includes(text[to + spaces.length]);
  if (!isLast || startsLine(text, from)) return splice(text, from, to + spaces.length);
  return splice(text, text.slice(0, from).trimEnd().length, to);
}

function remove(text: string, open: number, index: number): string {
  const { items } = readContainer(text, open);
  const { start, end, comma } = items[index];
  const before = items[index - 1];
  const hasGap = comma >= 0 && text.slice(end, comma).trim() !== "";
  let result: string;
  if (comma < 0 && before && /^,\s*$/.test(text.slice(before.comma, start))) {
    const hasRemark = skipLineComments(text, end) > end;
    if (!hasRemark) return splice(text, before.comma, end);
  }
  if (hasGap) result = cut(splice(text, comma, comma + 1), start, end);
  else result = cut(text, start, comma < 0 ? end : comma + 1);
  if (comma < 0 && before) return splice(result, before.comma, before.comma + 1);
  const close = skipBlanks(result, open + 1);
  const isBare = items.length === 1 && result.slice(open + 1, close).trim() === "";
  return isBare ? splice(result, open + 1, close) : result;
}

function insertFirst(text: string, box: Container, key: string | undefined, value: Json): string {
  const style = styleOf(text);
  const { open, close } = box;
  const wantsLines = open === skipBlanks(text, 0) || (key === undefined && isObject(value));
  if (!wantsLines && !spansLines(text, open, close)) {
    const padding = key === undefined || close > open + 1 ? "" : style.padding;
    const added = labelOf(key, style) + onOneLine(value, style);
    return splice(text, open + 1, open + 1, padding + added + padding);
  }
  const outer = indentAt(text, open);
  const indent = outer + style.step;
  const at = open + text.slice(open, close).trimEnd().length;
  const added = indent + labelOf(key, style) + laidOut(value, style, indent);
  return splice(text, at, close, style.lineEnd + added + style.lineEnd + outer);
}

function insert(text: string, open: number, index: number, key: string | undefined, value: Json) {
  const box = readContainer(text, open);
  if (box.items.length === 0) return insertFirst(text, box, key, value);
  const style = styleOf(text);
  const neighbour = box.items[Math.max(index - 1, 0)];
  let added = labelOf(key, style) + onOneLine(value, style);
  let gap = " ";
  if (isSpread(text, box)) {
    const indent = indentAt(text, box.items[0].start);
    const isSceneList = open === skipBlanks(text, 0) && Array.isArray(value);
    const isLikeNeighbour = key === undefined && spansLines(text, neighbour.start, neighbour.end);
    added = labelOf(key, style) + laidOut(value, style, indent, isSceneList || isLikeNeighbour);
    gap = style.lineEnd + indent;
  } else if (key !== undefined || isObject(value)) {
    const first = box.items[0].start;
    const column = first - lineStart(text, first);
    const width = neighbour.end - lineStart(text, neighbour.end) + added.length;
    const indent = indentAt(text, first).padEnd(column);
    if (width > lineWidth && column < lineWidth / 2) gap = style.lineEnd + indent;
  }
  if (index === 0) return splice(text, neighbour.start, neighbour.start, `${added},${gap}`);

  const hasComma = neighbour.comma >= 0;
  const after = hasComma ? neighbour.comma + 1 : neighbour.end;
  // A comment at the end of a line stays with that line.
  const at = gap === " " ? after : skipLineComments(text, after);
  const result = splice(text, at, at, gap + added + (hasComma ? "," : ""));
  return hasComma ? result : splice(result, after, after, ",");
}

function rewriteList(source: string, open: number, old: Json[], next: Json[]): string {
  let text = source;
  let head = 0;
  let tail = 0;
  const shared = Math.min(old.length, next.length);
  while (head < shared && isSame(old[head], next[head])) head++;
  while (head + tail < shared && isSame(old.at(-1 - tail), next.at(-1 - tail))) tail++;
  const paired = shared - tail;
  for (let i = old.length - tail - 1; i >= paired; i--) text = remove(text, open, i);
  for (let i = paired; i < next.length - tail; i++)
    text = insert(text, open, i, undefined, next[i]);
  const { items } = readContainer(text, open);
  for (let i = paired - 1; i >= head; i--)
    text = rewriteAt(text, items[i].valueStart, old[i], next[i]);
  return text;
}

/** A new key goes after the one that it follows in `next`. Old keys never move. */
function rewriteObject(source: string, open: number, old: JsonObject, next: JsonObject): string {
  let text = source;
  const keys = Object.keys(next);
  const added = keys.filter((key) => !Object.hasOwn(old, key));
  const { items } = readContainer(text, open);
  for (let i = items.length - 1; i >= 0; i--) {
    const { key = "", start, valueStart } = items[i];
    if (Object.hasOwn(next, key)) text = rewriteAt(text, valueStart, old[key], next[key]);
    else if (added.includes(keys[i]) && isSame(old[key], next[keys[i]])) {
      text = splice(text, start, skipValue(text, start), JSON.stringify(keys[i]));
      added.splice(added.indexOf(keys[i]), 1);
    } else text = remove(text, open, i);
  }
  for (const key of added) {
    const present = readContainer(text, open).items.map((item) => item.key);
    text = insert(text, open, present.indexOf(keys[keys.indexOf(key) - 1]) + 1, key, next[key]);
  }
  return text;
}

function rewriteAt(text: string, start: number, old: Json, next: Json): string {
  if (isSame(old, next)) return text;
  if (isObject(old) && isObject(next)) return rewriteObject(text, start, old, next);
  if (Array.isArray(old) && Array.isArray(next) && !isPainted(old) && !isPainted(next))
    return rewriteList(text, start, old, next);
  return splice(text, start, skipValue(text, start), onOneLine(next, styleOf(text)));
}

/** `text` must read as `old`. What `next` shares with that is not even looked at. */
export const rewrite = (text: string, old: JsonObject, next: JsonObject): string =>
  rewriteAt(text, skipBlanks(text, 0), old, next);
