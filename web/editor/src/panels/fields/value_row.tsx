// A row for one value, in any form that a scene may give it: plain, drawn from a range, or keyed.
import type { ComponentChildren } from "preact";
import type { Json } from "../../scene_document.js";
import {
  isKeyed,
  keyIndexAt,
  sample,
  tidy,
  withKey,
  withoutKey,
  wrapped,
} from "../../timeline/keys.js";
import { pauseToKey } from "../../timeline/playhead.js";
import { Button } from "../../ui/button.js";
import type { Control } from "./form.js";
import { ColorInput, hexOf, isNumbers, NumberInput, Select, type Setter } from "./inputs.js";
import { JsonField } from "./json_field.js";
import { Row } from "./row.js";
import { type Slot, shown, type Value } from "./slot.js";
import type { Spec } from "./specs.js";

const isColorPair = (value: Value): value is Json[] =>
  Array.isArray(value) && value.length === 2 && value.every(hexOf);

function numbers(spec: Spec, names: string[], values: number[], set: Setter<Value>) {
  return values.map((value, i) => (
    <NumberInput
      key={names[i]}
      spec={spec}
      label={`${spec.label} ${names[i]}`}
      value={value}
      isNarrow
      onChange={(next = 0, isDragging) =>
        set(
          values.map((old, j) => (j === i ? next : old)),
          isDragging,
        )
      }
    />
  ));
}

function colors({ label }: Spec, value: Value, set: Setter<Value>) {
  const both = isColorPair(value) ? value : [value ?? "#ffffff"];
  if (!both.every(hexOf)) return null;
  return both.map((color, i) => (
    <ColorInput
      key={i ? "second" : "first"}
      label={i ? `Second ${label}` : label}
      value={hexOf(color) as string}
      onChange={(next, isDragging) =>
        set(both.length === 1 ? next : both.map((old, j) => (j === i ? next : old)), isDragging)
      }
    />
  ));
}

/** Null if the value is of no form that they can show. */
export function inputsFor(spec: Spec, value: Value, set: Setter<Value>): ComponentChildren {
  const { type, label } = spec;
  if (type === "color") return colors(spec, value, set);
  if (type === "bool") {
    if (typeof value !== "boolean") return null;
    return (
      <input type="checkbox" aria-label={label} checked={value} onChange={() => set(!value)} />
    );
  }
  if (type === "enum") {
    if (value !== undefined && typeof value !== "string") return null;
    const auto: [string, string][] = spec.default === undefined ? [["", "Automatic"]] : [];
    const pick = (next: string) => set(next || undefined);
    return (
      <Select
        label={label}
        value={value ?? ""}
        options={[...auto, ...spec.choices]}
        onChange={pick}
      />
    );
  }
  if (type === "vec3" || type === "vec2") {
    const names = type === "vec3" ? ["X", "Y", "Z"] : ["U", "V"];
    const parts = typeof value === "number" ? names.map(() => value) : value;
    return isNumbers(parts, names.length) ? numbers(spec, names, parts, set) : null;
  }
  if (type === "range" && isNumbers(value, 2)) return numbers(spec, ["min", "max"], value, set);
  const number = value === "auto" ? undefined : value === "forever" ? Infinity : value;
  if (number !== undefined && typeof number !== "number") return null;
  return <NumberInput spec={spec} value={number} onChange={set} />;
}

/** A preset gives even a single value as a range. */
function narrowed({ type }: Spec, value: Value): Value {
  if (type === "range" && isNumbers(value, 2) && value[0] === value[1]) return value[0];
  return type === "color" && isColorPair(value) && hexOf(value[0]) === hexOf(value[1])
    ? value[0]
    : value;
}

export const heldValue = (spec: Spec, slot: Slot) =>
  slot.own ?? narrowed(spec, shown(slot) ?? spec.default);

function RangeButton({ spec, value, set }: { spec: Spec; value: Value; set: Setter<Value> }) {
  const isPair = isNumbers(value, 2) || isColorPair(value);
  function other(): Value {
    if (isNumbers(value, 2)) return tidy((value[0] + value[1]) / 2);
    if (isColorPair(value)) return value[0];
    if (spec.type === "color") return [hexOf(value) ?? "#ffffff", "#ff8040"];
    const middle = typeof value === "number" ? value : 0;
    const spread = Math.abs(middle) / 4 || (spec.unit.startsWith("°") ? 180 : 1);
    return [tidy(Math.max(middle - spread, spec.min)), tidy(middle + spread)];
  }
  const title = `Random ${spec.label}: each particle draws from a range`;
  return <Button icon="range" title={title} isOn={isPair} onClick={() => set(other())} />;
}

interface ValueRowProps {
  spec: Spec;
  slot: Slot;
  tools?: ComponentChildren;
  isRequired?: boolean;
  /** Colours may be drawn from two. */
  isDrawn?: boolean;
  /** Another input, after its own. */
  beside?: ComponentChildren;
}

export function ValueRow({ spec, slot, tools, isRequired, isDrawn, beside }: ValueRowProps) {
  const { simulation } = slot.editor;
  const held = heldValue(spec, slot);
  const track = isKeyed(held) ? held : null;
  // Only a row that has keys follows the playhead.
  const value = track ? sample(track, simulation.time.value) : held;
  const keyIndex = track ? keyIndexAt(track, wrapped(track, simulation.time.value)) : -1;

  const set: Setter<Value> = (next, isDragging) => {
    if (next === undefined && isRequired) return;
    if (!track || next === undefined) return slot.set(next, isDragging);
    slot.set(withKey(track, pauseToKey(simulation, track), next), isDragging);
  };
  const toggleKey = () => {
    if (track && keyIndex >= 0) return slot.set(withoutKey(track, keyIndex));
    slot.set(withKey(track ?? { keys: [] }, pauseToKey(simulation, track), value as Json));
  };
  const inputs = inputsFor(spec, value, set);
  const canKey = inputs && spec.flags.includes("keyed");
  const limits =
    spec.max < 1e4 && spec.min > -1e4 && spec.type === "float"
      ? ` (${spec.min} to ${spec.max})`
      : "";
  const buttons = (
    <>
      {tools}
      {inputs && (spec.type === "range" || isDrawn) && (
        <RangeButton spec={spec} value={value} set={set} />
      )}
      <span class={`key-tool${track ? " has-keys" : ""}`}>
        {canKey && (
          <Button
            icon="key"
            title={
              keyIndex >= 0
                ? `Remove this key of ${spec.label}`
                : `Key ${spec.label} at the playhead`
            }
            isOn={keyIndex >= 0}
            isDisabled={value === undefined || value === Infinity}
            onClick={toggleKey}
          />
        )}
      </span>
    </>
  );
  const isSplit = Array.isArray(value) || spec.type === "vec3";
  const label = isSplit && spec.unit ? `${spec.label}, ${spec.unit}` : spec.label;
  return (
    <Row
      label={label}
      help={spec.help + limits}
      slot={slot}
      tools={buttons}
      isRequired={isRequired}
    >
      {inputs ?? <JsonField slot={slot} label={spec.label} />}
      {beside}
    </Row>
  );
}

export const field = (spec: Spec, isRequired = false): Control => ({
  key: spec.key,
  view: (slot) => <ValueRow spec={spec} slot={slot} isRequired={isRequired} />,
});
