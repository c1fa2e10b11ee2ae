// Writes what the package needs to run: offsets, the fields of structs, enums and signatures.
import { camel, isHandle } from "./model.mjs";

const json = JSON.stringify;

export function writeOffsets(api) {
  return Object.entries(api.structs)
    .filter(([name, struct]) => !name.includes(".") && !isHandle(struct))
    .map(([name, { size, fields }]) => {
      const offsets = fields.map((field) => `${camel(field.name)}: ${field.offset}`);
      return `export const ${name} = { sizeof: ${size}, ${offsets.join(", ")} } as const;`;
    });
}

export function writeLayouts(api, { structs }) {
  const field = ({ key, offset, type, length, pointers, array }) => ({
    key,
    offset,
    type,
    length,
    isPointer: pointers > 0 || undefined,
    array: array && { width: array.width, counts: array.counts.map(camel) },
  });
  const layout = ({ size, isSized, kind, fields }) =>
    json({ size, isSized, kind, fields: fields.map(field) });
  const handles = Object.keys(api.structs).filter((name) => isHandle(api.structs[name]));
  return [
    'import type { Layout } from "../wasm/layout.js";',
    `export const enums: Record<string, Record<string, number>> = ${json(api.enums)};`,
    `export const flags = ${json(api.flags)} as const;`,
    `export const handleTypes = new Set(${json(handles)});`,
    "export const layouts: Record<string, Layout> = {",
    ...Object.entries(structs).map(([name, struct]) => `  ${json(name)}: ${layout(struct)},`),
    "};",
  ];
}

/** Wasm takes a struct by its address, and returns one through a first argument; but not a handle. */
export function writeExports(api) {
  const isWide = ({ type, pointers }) =>
    !pointers && (type === "uint64_t" || isHandle(api.structs[type]));
  const typeOf = (value) => (isWide(value) ? "bigint" : "number");
  const signatures = api.functions.map((call) => {
    const list = call.parameters.map((each) => `${camel(each.name)}: ${typeOf(each)}`);
    const returnsStruct = !call.pointers && api.structs[call.type] && !isWide(call);
    if (returnsStruct) list.unshift("result: number");
    const isVoid = returnsStruct || (call.type === "void" && !call.pointers);
    return `  ${call.name}(${list.join(", ")}): ${isVoid ? "void" : typeOf(call)};`;
  });
  return [
    "export interface Exports {",
    "  memory: WebAssembly.Memory;",
    "  _initialize(): void;",
    "  malloc(size: number): number;",
    "  free(address: number): void;",
    ...signatures,
    "}",
  ];
}
