// Changing the parameters of a running object.
import { invalid } from "./error.js";
import type { BindingOptions, DefKind } from "./generated/types.js";
import { Handle } from "./handle.js";
import { findParameter, type Parameter } from "./parameters.js";
import type { Value } from "./values.js";
import { check, error } from "./wasm/module.js";
import { writing } from "./wasm/write.js";
import type { World } from "./world.js";

/** Without a `map` the parameter is `to`. With one it is `from` at weight 0, and `to` at 1. */
export type Binding = Omit<BindingOptions, "param">;

export type SetCall = (world: number, id: bigint, name: number, value: number, e: number) => number;

/** @internal Turns a choice or a switch into C's number for it. */
export function toValue(row: Parameter, value: unknown): Value {
  if (typeof value === "boolean" && row.type === "bool") return Number(value);
  if (row.type !== "enum") return value as Value;
  const index = row.choices.indexOf(value as string);
  if (index >= 0) return index;
  throw invalid(`${row.name} is "${value}"; expected one of ${row.choices.join(", ")}`);
}

/** @internal */
export function bindWith(
  world: World,
  kind: DefKind,
  binding: BindingOptions,
  call: (binding: number) => number,
) {
  writing((writer) => check(call(writer.struct("sup_binding", binding))), world, kind);
}

export abstract class Tunable<Params> extends Handle {
  /** @internal */
  abstract readonly kind: DefKind;
  /** @internal */
  abstract readonly setCall: SetCall;
  /** @internal */
  abstract bindCall(binding: number): number;

  /** Changes a live parameter to a constant or to keys, and keeps the motion. */
  set<Name extends keyof Params & string>(name: Name, value: Params[Name]) {
    const row = findParameter(this.kind, name);
    const to = toValue(row, value);
    if (typeof to === "number" && row.type !== "vec3")
      check(this.setCall(this.world.address, this.id, row.address, to, error));
    else this.bind(name, { to });
  }

  /** Drives a live parameter by keys, by a map, or both. */
  bind(name: keyof Params & string, binding: Binding) {
    bindWith(this.world, this.kind, { ...binding, param: name }, (at) => this.bindCall(at));
  }
}
