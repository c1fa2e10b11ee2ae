// Materials and presets: each sets some of a def's parameters, before the options do.
import type { ChainPreset, EmitterPreset, Material } from "./generated/types.js";
import { optionValue, type Parameter, parameters } from "./parameters.js";
import { enumValue } from "./wasm/layout.js";
import { c, check, error, heap } from "./wasm/module.js";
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
