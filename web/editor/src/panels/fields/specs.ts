// What a control needs to know of its value: from the library's tables, or given here.
import { type DefKind, type Parameter, type Presets, parameters, presetValues } from "supple";
import { withValue } from "../../document/json.js";
import type { Json } from "../../scene_document.js";
import { worded } from "../scene/items.js";

export interface Spec
  extends Pick<Parameter, "key" | "unit" | "min" | "max" | "choices" | "help" | "flags"> {
  label: string;
  type: Parameter["type"] | "vec2" | "color";
  default: Json | undefined;
  /** Each number of a vector is whole. */
  isWhole?: boolean;
  /** The span of its slider, if not the one that its key suggests. */
  slider?: [min: number, max: number, scale?: "log"];
}

/** For a key that only scenes have. */
export const spec = (key: string, help: string, rest: Partial<Spec> = {}): Spec => ({
  key,
  label: worded(key.split(".").at(-1) as string),
  help,
  type: "float",
  unit: "",
  min: -Infinity,
  max: Infinity,
  default: undefined,
  choices: [],
  flags: [],
  ...rest,
});

export const choice = (key: string, help: string, choices: readonly string[], initial?: string) =>
  spec(key, help, { type: "enum", choices, default: initial });

export const toggle = (key: string, help: string, initial = false) =>
  spec(key, help, { type: "bool", default: initial });

const tables = new Map<DefKind, Spec[]>();

export function specsOf(kind: DefKind): Spec[] {
  const toSpec = ({ key, help, unit, ...row }: Parameter) =>
    spec(key, help.replaceAll("`", ""), {
      ...(row as Partial<Spec>),
      unit: unit.replace("degrees", "°"),
    });
  if (!tables.has(kind)) tables.set(kind, parameters(kind).map(toSpec));
  return tables.get(kind) as Spec[];
}

export const specOf = (kind: DefKind, key: string) =>
  specsOf(kind).find((row) => row.key === key) as Spec;

const presets = new Map<string, Json>();

/** What a preset or a material gives, nested by the table's keys. An unknown one gives the defaults. */
export function presetOf(kind: keyof Presets, name: string, known: readonly string[]) {
  const id = `${kind} ${name}`;
  if (!presets.has(id)) {
    const values = known.includes(name) ? presetValues(kind, name as never) : {};
    const add = (tree: Json, row: Parameter) =>
      withValue(tree, row.key.split("."), (values[row.name] ?? row.default) as Json) as Json;
    presets.set(id, parameters(kind).reduce(add, {}));
  }
  return presets.get(id);
}
