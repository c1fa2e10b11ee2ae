// The public headers as clang reads them for a 64-bit processor.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

function clang(folder, input, ...flags) {
  const machine = ["--target=x86_64-linux-gnu", "-ffreestanding", "-std=c17", `-I${folder}`];
  const options = { input, encoding: "utf8", maxBuffer: 1 << 28 };
  return execFileSync("clang", [...machine, ...flags, "-x", "c", "-"], options);
}

const declarations = (folder, source) =>
  JSON.parse(clang(folder, source, "-fsyntax-only", "-Xclang", "-ast-dump=json")).inner;

/** Each as `{ path, type }`. Those of an unnamed struct within it are "OUTER.INNER". */
function fieldsOf(record) {
  return record.inner.flatMap(({ kind, name, type }, i) => {
    if (kind !== "FieldDecl") return [];
    if (!type.qualType.includes("unnamed")) return { path: name, type: type.qualType };
    const inner = record.inner.slice(0, i).findLast(({ kind }) => kind === "RecordDecl");
    return fieldsOf(inner).map((field) => ({ ...field, path: `${name}.${field.path}` }));
  });
}

// Programs only read these, one at a time through a pointer, so they grow without a size.
const ownedByLibrary = new Set(["sup_param", "sup_particle_arrays"]);

// Each gives `[name, value]`, or `[name, words, C expression]` for a value that ends in a number.
const readers = {
  FunctionDecl: ({ name, type }) => [[`function ${name}`, type.qualType]],
  TypedefDecl: ({ name, type }) => [[`type ${name}`, type.qualType]],
  EnumDecl: ({ inner }) =>
    inner.flatMap(({ name }) => (name?.startsWith("SUP_") ? [[`constant ${name}`, "", name]] : [])),
  RecordDecl(record) {
    if (!record.completeDefinition) return [];
    const { name } = record;
    const fields = fieldsOf(record);
    // One that starts with its own size may grow at its end.
    const grows = /^size(_of_def)?$/.test(fields[0].path) || ownedByLibrary.has(name);
    const size = [`size of ${name}`, grows ? "up to " : "", `sizeof(${name})`];
    const place = ({ path, type }) => [
      ...(/\breserved$/.test(path)
        ? [`room in ${name}`, "up to "]
        : [`field ${name}.${path}`, `${type} at `]),
      `offsetof(${name}, ${path})`,
    ];
    return [size, ...fields.map(place)];
  },
};

function macros(folder, source) {
  const numbers = clang(folder, source, "-E", "-dM").matchAll(/^#define (SUP_\w+) (\d|UINT)/gm);
  return [...numbers]
    .filter(([, name]) => !name.startsWith("SUP_VERSION_"))
    .map(([, name]) => [`constant ${name}`, /_MAX_|_FORMAT$/.test(name) ? "up to " : "", name]);
}

function evaluate(folder, source, expressions) {
  const items = expressions.map((expression, i) => `value_${i} = (long long)(${expression})`);
  const { inner } = declarations(folder, `${source}enum { ${items.join(",")} };`).at(-1);
  const valueIn = (node) => (node.kind === "ConstantExpr" ? node.value : valueIn(node.inner[0]));
  return inner.map(valueIn);
}

/** New fields that lie in what was padding, where a program built earlier leaves any bytes. */
export function fieldsInPadding(recorded, now) {
  const number = (text) => Number(text?.match(/\d+$/)[0] ?? Infinity);
  return [...now.keys()].filter((name) => {
    const struct = name.match(/^field (\w+)/)?.[1];
    if (recorded.has(name) || !recorded.has(`size of ${struct}`)) return false;
    const starts = ["size of", "room in"].map((what) => number(recorded.get(`${what} ${struct}`)));
    return number(now.get(name)) < Math.min(...starts);
  });
}

/** `folder` holds supple/. */
export function readCApi(folder) {
  const source = "#include <supple/supple.h>\n";
  const entries = declarations(folder, source)
    .filter(({ kind, name }) => name?.startsWith("sup_") || kind === "EnumDecl")
    .flatMap((each) => readers[each.kind](each))
    .concat(macros(folder, source));
  const numbered = entries.filter(([, , expression]) => expression);
  const expressions = numbered.map(([, , expression]) => expression);
  for (const [i, value] of evaluate(folder, source, expressions).entries()) numbered[i][1] += value;
  const headers = fs.readdirSync(path.join(folder, "supple")).map((name) => [`header ${name}`, ""]);
  return new Map([...entries, ...headers]);
}
