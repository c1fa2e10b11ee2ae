// The npm package keeps every export, member and option of its type declarations.
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { root } from "../support/supple.mjs";
import { assertCompatible } from "./record.mjs";

const folder = path.join(root, "web/package");
const withoutComments = (file) => fs.readFileSync(file, "utf8").replace(/\/\*\*.*?\*\//gs, "");

/** tsc writes one declaration to a line, and indents members. Each is `[[OUTER, …, NAME], rest]`. */
function declarationsIn(file) {
  const keywords =
    /^(?:(?:export|declare|abstract|readonly|static|class|interface|type|const|function|get) )*/;
  const outer = [];
  return withoutComments(file)
    .split("\n")
    .flatMap((line) => {
      const [, indent, text] = line.match(/^( *)(.*?)[;{ ]*$/);
      const [, name, rest] = text.replace(keywords, "").match(/^((?:set )?\w+)(.*)/) ?? [];
      if (!name || /^(import|private|protected) /.test(text)) return [];
      outer.splice(indent.length / 4, Infinity, name);
      return [[[...outer], rest.replace(/^( =|:)? /, "")]];
    });
}

/** What an entry file exports, with the classes that those extend. */
function exportsOf(entry) {
  const lines = withoutComments(entry).matchAll(/^export (?:type )?(\*|\{.*\}) from "(.*)\.js"/gm);
  return [...lines].flatMap(([, names, module]) => {
    const all = declarationsIn(path.join(path.dirname(entry), `${module}.d.ts`));
    return all.filter(([[name]]) => names === "*" || names.match(/\w+/g).includes(name));
  });
}

test("exports and their members are as recorded", () => {
  const { exports } = JSON.parse(fs.readFileSync(path.join(folder, "package.json")));
  const entries = new Map(Object.keys(exports).map((name) => [`entry ${name}`, ""]));
  const inherited = declarationsIn(path.join(folder, "dist/tuning.d.ts")).filter(
    ([[name]]) => name === "Tunable",
  );
  for (const [prefix, declarations] of [
    ["", [...exportsOf(path.join(folder, "dist/index.d.ts")), ...inherited]],
    ["three/", exportsOf(path.join(folder, "dist/three/index.d.ts"))],
  ])
    for (const [names, rest] of declarations) {
      const name = prefix + names.join(".");
      entries.set(name, entries.has(name) ? `${entries.get(name)} | ${rest}` : rest); // an overload
    }
  assertCompatible("npm-api.txt", entries);
});
