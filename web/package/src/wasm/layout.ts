// The shape of the generated descriptions of C's structs.
import { invalid } from "../error.js";
import { enums, handleTypes, layouts } from "../generated/layouts.js";
import * as at from "../generated/offsets.js";

export interface Field {
  key: string;
  offset: number;
  type: string;
  /** Of an array within the struct. */
  length?: number;
  isPointer?: boolean;
  /** It points to `width` times the product of these fields. Without any, a rule gives that. */
  array?: { width: number; counts: string[] };
}

export interface Layout {
  size: number;
  /** It starts with its own size. */
  isSized: boolean;
  /** Of a def that has a parameter table. */
  kind?: string;
  fields: Field[];
}

export const typedArrays = {
  float: Float32Array,
  uint32_t: Uint32Array,
  int32_t: Int32Array,
  uint16_t: Uint16Array,
  bool: Uint8Array,
} as const;

export const isNumeric = (type: string): type is keyof typeof typedArrays => type in typedArrays;

const plainSizes: Record<string, number> = {
  char: 4, // only ever a pointer
  sup_vec3: at.sup_vec3.sizeof,
  sup_dvec3: at.sup_dvec3.sizeof,
  sup_quat: at.sup_quat.sizeof,
  sup_matrix: at.sup_matrix.sizeof,
  sup_transform: at.sup_transform.sizeof,
};

export function sizeOf(type: string): number {
  if (isNumeric(type)) return typedArrays[type].BYTES_PER_ELEMENT;
  return handleTypes.has(type) ? 8 : (plainSizes[type] ?? layouts[type].size);
}

export function enumValue(type: string, name: unknown, path: string): number {
  const items = enums[type];
  if (typeof name === "string" && Object.hasOwn(items, name)) return items[name];
  throw invalid(`${path} is "${name}"; expected one of ${Object.keys(items).join(", ")}`);
}

export const enumName = (type: string, value: number) =>
  Object.keys(enums[type]).find((name) => enums[type][name] === value);
