// Materials and presets: each sets some of a def's parameters, before the options do.
import { sup_color_over_life, sup_emitter_def, sup_over_life } from "./generated/offsets.js";
import type { ChainPreset, EmitterPreset, Material } from "./generated/types.js";
import { optionValue, type Parameter, parameters } from "./parameters.js";
import { enumValue } from "./wasm/layout.js";
import { c, check, error, heap, wordAt } from "./wasm/module.js";
import { writing } from "./wasm/write.js";

export interface Presets {
  soft_body: Material;
  chain: ChainPreset;
  emitter: EmitterPreset;
}

const appliers = {
  soft_body: (def: number, name: string) =>
    c.sup_soft_body_def_material(def, enumValue("sup_material", name, "material"), error),
  chain: (def: number, name: string) =>
    c.sup_chain_def_preset(def, enumValue("sup_chain_preset", name, "preset"), error),
  emitter: (def: number, name: string) =>
    c.sup_emitter_def_preset(def, enumValue("sup_emitter_preset", name, "preset"), error),
};

/** @internal */
export const applyPreset = (kind: keyof Presets, name?: string) => (def: number) => {
  if (name !== undefined) check(appliers[kind](def, name));
};

/** The value of each parameter under a material or a preset, by its name. */
export function presetValues<Kind extends keyof Presets>(
  kind: Kind,
  name: Presets[Kind],
): Record<string, Parameter["default"]> {
  const rows = parameters(kind);
  return writing((writer) => {
    const def = writer.struct(`sup_${kind}_def`, {}, "", applyPreset(kind, name));
    const { u8, u32, f32 } = heap();
    const numbersOf = ({ type, offset }: Parameter) => {
      const word = (def + offset) >>> 2;
      if (type === "bool") return [u8[def + offset]];
      return type === "uint" || type === "enum" ? [u32[word]] : [...f32.subarray(word, word + 3)];
    };
    return Object.fromEntries(rows.map((row) => [row.name, optionValue(row, numbersOf(row))]));
  });
}

/** The `curve` of each of an emitter preset's "size", "alpha" and "color" that has one. */
export function presetCurves(name: EmitterPreset): Record<string, Float32Array> {
  return writing((writer) => {
    const def = writer.struct("sup_emitter_def", {}, "", applyPreset("emitter", name));
    const curves: Record<string, Float32Array> = {};
    for (const key of ["size", "alpha", "color"] as const) {
      const [layout, width] = key === "color" ? [sup_color_over_life, 4] : [sup_over_life, 2];
      const at = def + sup_emitter_def[key];
      const first = wordAt(at + layout.curve) >>> 2;
      const length = width * wordAt(at + layout.pointCount);
      if (length) curves[key] = heap().f32.slice(first, first + length);
    }
    return curves;
  });
}
