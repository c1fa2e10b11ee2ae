// Finds values in well-formed JSON with comments. It leaps over lists of numbers, so that a
// painted map costs an edit beside it next to nothing.

export interface Item {
  /** Undefined in a list. */
  key?: string;
  /** Of its key, if it has one. */
  start: number;
  valueStart: number;
  end: number;
  /** The place of the comma after it, or -1. */
  comma: number;
}

export interface Container {
  open: number;
  close: number;
  items: Item[];
}

const string = String.raw`"(?:[^"\\]|\\.)*"`;
const comment = String.raw`//[^\r\n]*|/\*[\s\S]*?\*/`;
const blank = new RegExp(String.raw`(?:\s+|${comment})*`, "y");
const scalar = new RegExp(String.raw`${string}|[^\s,\]}/]+`, "y");
const landmark = new RegExp(String.raw`${string}|${comment}|[[\]{}]`, "g");
const lineRest = /(?:[ \t]*(?:\/\/[^\r\n]*|\/\*[\s\S]*?\*\/))*/y;

function skip(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  if (!pattern.test(text)) throw new SyntaxError("the scene's text ends too soon");
  return pattern.lastIndex;
}

export const skipBlanks = (text: string, at: number) => skip(blank, text, at);
export const skipLineComments = (text: string, at: number) => skip(lineRest, text, at);

export function skipValue(text: string, start: number): number {
  if (!"[{".includes(text[start])) return skip(scalar, text, start);
  let depth = 0;
  landmark.lastIndex = start;
  for (let found = landmark.exec(text); found; found = landmark.exec(text)) {
    if (found[0] === "[" || found[0] === "{") depth++;
    else if ((found[0] === "]" || found[0] === "}") && --depth === 0) return landmark.lastIndex;
  }
  throw new SyntaxError("the scene's text ends too soon");
}

export function readContainer(text: string, open: number): Container {
  const items: Item[] = [];
  let at = skipBlanks(text, open + 1);
  while (text[at] !== "]" && text[at] !== "}") {
    const item: Item = { start: at, valueStart: at, end: at, comma: -1 };
    if (text[open] === "{") {
      const keyEnd = skipValue(text, at);
      item.key = JSON.parse(text.slice(at, keyEnd));
      item.valueStart = skipBlanks(text, skipBlanks(text, keyEnd) + 1);
    }
    item.end = skipValue(text, item.valueStart);
    at = skipBlanks(text, item.end);
    if (text[at] === ",") {
      item.comma = at;
      at = skipBlanks(text, at + 1);
    }
    items.push(item);
  }
  return { open, close: at, items };
}

export const commentsOf = (text: string): string[] =>
  (text.match(new RegExp(`${string}|${comment}`, "g")) ?? []).filter((found) => found[0] === "/");

export function lineStart(text: string, at: number): number {
  let start = at;
  while (start > 0 && text[start - 1] !== "\n" && text[start - 1] !== "\r") start--;
  return start;
}

export const indentAt = (text: string, at: number) =>
  text.slice(lineStart(text, at), at).match(/^[ \t]*/)?.[0] ?? "";
