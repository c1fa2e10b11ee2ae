// The scene's JSON Schema as it is committed, and ways to read it.
import fs from "node:fs";
import path from "node:path";
import { root } from "../support/supple.mjs";

export const schemaText = fs.readFileSync(path.join(root, "schema/scene.schema.json"), "utf8");
export const schema = JSON.parse(schemaText);

/**
 * The plain forms that `node` allows, with references followed. A definition that has a title is a
 * section of the reference, and comes as `{ section: NAME }`.
 */
export function formsOf(node, { definitions } = schema) {
  const name = node.$ref?.split("/").at(-1);
  if (name && definitions[name].title) return [{ section: name }];
  const parts = name ? [definitions[name]] : (node.allOf ?? (!node.type && node.anyOf));
  return parts ? parts.flatMap((part) => formsOf(part, { definitions })) : [node];
}

/** Each as `[name, node]`. */
export const sectionsOf = (whole) => [
  ["scene", whole],
  ...Object.entries(whole.definitions).filter(([, definition]) => definition.title),
];

export const isKeys = (form) => Boolean(form.properties?.keys);

/** The keys of an object that a `oneOf`, or an `anyOf`, chooses among. */
export const choices = (list = []) => list.map(({ required }) => required[0]);
