// Reads the structs, enums and functions of the public headers, and lays the structs out for wasm32.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const scalarSizes = {
  bool: 1,
  char: 1,
  uint8_t: 1,
  uint16_t: 2,
  int32_t: 4,
  uint32_t: 4,
  size_t: 4,
  float: 4,
  uint64_t: 8,
  double: 8,
};

const withoutComments = (text) => text.replace(/\/\/.*/g, "");

function parseEnum(body) {
  let next = 0;
  const items = withoutComments(body)
    .split(",")
    .filter((item) => item.trim())
    .map((item) => {
      const [name, value] = item.split("=").map((part) => part.trim());
      if (value) next = Number(value);
      return [name, next++];
    })
    .filter(([name]) => !name.includes("_FIRST_")); // a bound, not a choice
  const words = items[0][0].split("_");
  const prefix = () => `${words.join("_")}_`;
  while (!items.every(([name]) => name.startsWith(prefix()))) words.pop();
  return Object.fromEntries(
    items.map(([name, value]) => [name.slice(prefix().length).toLowerCase(), value]),
  );
}

/** The fields of a statement such as "const float *a, *b[4]". */
function parseDeclaration(text) {
  const callback = text.match(/\(\*(\w+)\)/);
  if (callback) return [{ name: callback[1], type: "void", pointers: 1 }];
  const [, type, rest] = text.replace(/\b(const|struct)\b/g, " ").match(/^\s*(\w+)(.*)$/s);
  return rest.split(",").map((part) => {
    const [, name, length] = part.match(/(\w+)(?:\[(\w+)\])?\s*$/);
    return { name, type, length, pointers: part.split("*").length - 1 };
  });
}

/** Takes tokens up to the struct's closing brace. An unnamed struct is called "OUTER.FIELD". */
function parseStruct(tokens, name, structs) {
  const fields = [];
  let [code, comment, latest, inner] = ["", "", [], null];
  for (let token = tokens.shift(); token !== "}"; token = tokens.shift()) {
    if (token.trimStart().startsWith("//")) {
      const words = token.replace(/^\s*\/\/\s*/, "");
      if (token.includes("\n")) comment += ` ${words}`;
      else for (const field of latest) field.comment = `${field.comment} ${words}`.trim();
    } else if (token === "{") {
      inner = `${name}.${tokens[closingBrace(tokens) + 1].match(/\w+/)[0]}`;
      parseStruct(tokens, inner, structs);
      code = "unnamed ";
    } else if (token === ";") {
      latest = parseDeclaration(code).map((field) => ({
        ...field,
        type: inner ?? field.type,
        comment: comment.trim(),
      }));
      fields.push(...latest);
      [code, comment, inner] = ["", "", null];
    } else code += token;
  }
  structs[name] = { fields };
}

function closingBrace(tokens) {
  let depth = 1;
  return tokens.findIndex((token) => {
    depth += (token === "{") - (token === "}");
    return depth === 0;
  });
}

function layOut(api, name) {
  const struct = api.structs[name];
  if (struct.size) return struct;
  const roundUp = (offset, align) => Math.ceil(offset / align) * align;
  let end = 0;
  struct.align = 1;
  for (const field of struct.fields) {
    const scalar = field.pointers || api.enums[field.type] ? 4 : scalarSizes[field.type];
    const { size, align } = scalar ? { size: scalar, align: scalar } : layOut(api, field.type);
    field.length &&= Number(api.constants[field.length] ?? field.length);
    field.offset = roundUp(end, align);
    end = field.offset + size * (field.length ?? 1);
    struct.align = Math.max(struct.align, align);
  }
  struct.size = roundUp(end, struct.align);
  return struct;
}

/** Has the compiler confirm every size and offset. */
function confirmLayouts(api, includes) {
  const claims = Object.entries(api.structs).flatMap(([name, { size, fields }]) => {
    const [outer, ...members] = name.split(".");
    const type = members.length ? `__typeof__(((${outer} *)0)->${members.join(".")})` : name;
    const offsets = fields.map((field) => `offsetof(${type}, ${field.name}) == ${field.offset}`);
    return [`sizeof(${type}) == ${size}`, ...offsets];
  });
  const input = [
    ...includes.map((file) => `#include "${file}"`),
    ...claims.map((claim) => `_Static_assert(${claim}, "");`),
  ].join("\n");
  const flags = ["--target=wasm32", "-ffreestanding", "-fsyntax-only", "-x", "c", "-"];
  execFileSync("clang", flags, { input });
}

export function readHeaders(folder) {
  const includes = fs.readdirSync(folder).map((name) => path.join(folder, name));
  const text = includes.map((file) => fs.readFileSync(file, "utf8")).join("\n");
  const api = { structs: {}, enums: {}, constants: {}, functions: [] };
  for (const [, name, value] of text.matchAll(/^#define (SUP_\w+) (\d+)/gm))
    api.constants[name] = Number(value);
  for (const [, name, body] of text.matchAll(/^typedef enum (\w+) \{(.*?)\} \1;/gms))
    api.enums[name] = parseEnum(body);
  api.flags = parseEnum(text.match(/^enum \{(\s*SUP_PARAM_LIVE.*?)\};/ms)[1]);
  for (const [, name, body] of text.matchAll(/^typedef struct (\w+) \{(.*?\n\}) \1;/gms))
    parseStruct(body.match(/\s*\/\/.*|[{};]|[^{};/]*[^{};/\s]/g), name, api.structs);
  const signature = /^SUP_API ([^(]*)\(([^)]*)\);/gm;
  for (const [, head, list] of withoutComments(text).matchAll(signature)) {
    const parameters = list === "void" ? [] : list.split(",").flatMap(parseDeclaration);
    api.functions.push({ ...parseDeclaration(head)[0], parameters });
  }
  for (const name in api.structs) layOut(api, name);
  confirmLayouts(api, includes);
  return api;
}
