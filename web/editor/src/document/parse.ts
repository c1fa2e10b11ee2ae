import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import type { Json } from "../scene_document.js";

function toValue({ type, children = [], value }: Node): Json {
  if (type === "array") return children.map(toValue);
  if (type !== "object") return value;
  const members = children.map((member) => member.children as [Node, Node]);
  return Object.fromEntries(members.map(([key, item]) => [key.value, toValue(item)]));
}

/** Reads JSON with comments and trailing commas. Its error gives the line and the cause. */
export function parse(text: string): Json {
  const errors: ParseError[] = [];
  const tree = parseTree(text.replace(/^\uFEFF/, " "), errors, { allowTrailingComma: true });
  if (tree && errors.length === 0) return toValue(tree);
  const line = text.slice(0, errors[0].offset).split(/\r\n|\n|\r/).length;
  const cause = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&");
  throw new SyntaxError(`line ${line}: ${cause.toLowerCase()}`);
}
