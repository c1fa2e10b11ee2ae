import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import type { Json } from "../scene_document.js";

function toValue({ type, children = [], value }: Node): Json {
  if (type === "array") return children.map(toValue);
  if (type !== "object") return value;
  const members = children.map((member) => member.children as [Node, Node]);
  return Object.fromEntries(members.map(([key, item]) => [key.value, toValue(item)]));
}

/** No-break spaces come with text pasted from a web page. Those in strings stay. */
function withPlainSpaces(text: string) {
  if (!text.includes("\u00A0")) return text;
  const parts = /"(?:[^"\\\n]|\\.)*"|\/\/.*|\/\*[\s\S]*?\*\/|\u00A0/g;
  return text.replace(parts, (part) => (part === "\u00A0" ? " " : part));
}

/** Reads JSON with comments and trailing commas. Its error gives the line and the cause. */
export function parse(text: string): Json {
  const errors: ParseError[] = [];
  const plain = withPlainSpaces(text.replace(/^\uFEFF/, " "));
  const tree = parseTree(plain, errors, { allowTrailingComma: true });
  if (tree && errors.length === 0) return toValue(tree);
  const line = text.slice(0, errors[0].offset).split(/\r\n|\n|\r/).length;
  const cause = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&");
  throw new SyntaxError(`line ${line}: ${cause.toLowerCase()}`);
}
