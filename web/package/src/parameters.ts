// The parameter tables, for panels and for changing a running object.
import { invalid } from "./error.js";
import { enums, flags } from "./generated/layouts.js";
import { sup_param } from "./generated/offsets.js";
import type { DefKind, Param, ParamType } from "./generated/types.js";
import { enumValue } from "./wasm/layout.js";
import { c, heap, wordAt } from "./wasm/module.js";
import { read } from "./wasm/read.js";

export interface Parameter {
  /** As options and `set` spell it: "stretch.maxStrain". */
  readonly name: string;
  /** As C and scene files do: "stretch.max_strain". */
  readonly key: string;
  readonly type: ParamType;
  readonly unit: string;
  readonly min: number;
  readonly max: number;
  readonly default: number | boolean | string | readonly number[];
  readonly choices: readonly string[];
  readonly help: string;
  readonly flags: readonly (keyof typeof flags)[];
  /** @internal Of its key, in the module's memory. */
  readonly address: number;
  /** @internal */
  readonly offset: number;
}

export const snakeCase = (name: string) => name.replace(/[A-Z]/g, (c) => `_${c.toLowerCase()}`);
const camelCase = (key: string) => key.replace(/_(\w)/g, (_, letter) => letter.toUpperCase());

/** The shortest decimal that gives the same float. */
function tidy(float: number): number {
  for (let digits = 1; digits < 9; digits++) {
    const short = Number(float.toPrecision(digits));
    if (Math.fround(short) === float) return short;
  }
  return float;
}

/** @internal A parameter's value as options give it. */
export function optionValue(
  { type, choices }: Pick<Param, "type"> & Pick<Parameter, "choices">,
  numbers: number[],
) {
  if (type === "bool") return numbers[0] !== 0;
  if (type === "enum") return choices[numbers[0]];
  if (type === "uint") return numbers[0];
  return type === "float" ? tidy(numbers[0]) : numbers.slice(0, type === "vec3" ? 3 : 2).map(tidy);
}

function readParameter(address: number): Parameter {
  const row = read<Param>("sup_param", address);
  const { type, unit, choices, help, offset } = row;
  return Object.freeze({
    name: camelCase(row.name),
    key: row.name,
    type,
    unit,
    min: tidy(row.min),
    max: tidy(row.max),
    default: optionValue(row, row.initial),
    choices,
    help,
    flags: (Object.keys(flags) as (keyof typeof flags)[]).filter((name) => row.flags & flags[name]),
    address: wordAt(address + sup_param.name),
    offset,
  });
}

const tables = new Map<DefKind, Map<string, Parameter>>();

function tableOf(kind: DefKind): Map<string, Parameter> {
  let table = tables.get(kind);
  if (table) return table;
  heap();
  table = new Map();
  const index = enumValue("sup_def_kind", kind, "kind");
  while (c.sup_param_at(index, table.size)) {
    const row = readParameter(c.sup_param_at(index, table.size));
    table.set(row.name, row);
  }
  tables.set(kind, table);
  return table;
}

/** Every parameter of a kind of object, in the manual's order. */
export const parameters = (kind: DefKind): Parameter[] => [...tableOf(kind).values()];

/** @internal */
export function findParameter(kind: DefKind, name: string): Parameter {
  const row = tableOf(kind).get(name);
  if (row) return row;
  const hint = tableOf(kind).has(camelCase(name)) ? `; write "${camelCase(name)}"` : "";
  const article = /^[aeiou]/.test(kind) ? "an" : "a";
  throw invalid(`"${name}" is not a parameter of ${article} ${kind.replaceAll("_", " ")}${hint}`);
}

/** The words that one of C's enums takes, such as "material" or "sprite". */
export function choices(name: string): string[] {
  if (!Object.hasOwn(enums, `sup_${name}`)) throw invalid(`"${name}" is not an enum`);
  return Object.keys(enums[`sup_${name}`]);
}
