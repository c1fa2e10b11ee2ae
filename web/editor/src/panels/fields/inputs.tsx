// The inputs that rows are made of. Each shows a value and reports a new one.
import { useRef, useState } from "preact/hooks";
import type { Json } from "../../scene_document.js";
import { clamp, followDrag } from "../../ui/drag.js";
import { worded } from "../scene/items.js";
import { scaleOf } from "./scale.js";
import type { Spec } from "./specs.js";

export type Setter<T> = (value: T, isDragging?: boolean) => void;

/** Holds what is being typed, which Enter or leaving the field commits and Escape drops. */
export function useTyping(text: string, commit: (typed: string) => void) {
  const [typed, setTyped] = useState<string | null>(null);
  const pending = useRef<string | null>(null);
  const hold = (next: string | null) => {
    pending.current = next;
    setTyped(next);
  };
  return {
    value: typed ?? text,
    spellcheck: false,
    onInput: (event: Event) => hold((event.currentTarget as HTMLInputElement).value),
    onBlur() {
      const last = pending.current;
      hold(null);
      if (last !== null && last !== text) commit(last);
    },
    onKeyDown(event: KeyboardEvent) {
      if (event.key === "Escape") hold(null);
      if (event.key === "Escape" || event.key === "Enter") (event.target as HTMLElement).blur();
    },
  };
}

interface TextProps {
  label: string;
  value: string;
  placeholder?: string;
  onChange(text: string): void;
}

export function TextInput({ label, value, placeholder, onChange }: TextProps) {
  return <input aria-label={label} placeholder={placeholder} {...useTyping(value, onChange)} />;
}

function numberText(value: number, isNarrow = false): string {
  const short = Number(value.toPrecision(!isNarrow ? 6 : Math.abs(value) < 1 ? 3 : 4));
  const size = Math.abs(short);
  return size >= 1e6 || (size > 0 && size < 1e-4)
    ? short.toExponential().replace("+", "")
    : `${short}`;
}

interface NumberProps {
  spec: Spec;
  label?: string;
  value: number | undefined;
  /** Leaves out the unit, where several share a row. */
  isNarrow?: boolean;
  /** Emptying the field gives undefined. */
  onChange: Setter<number | undefined>;
}

/** Drag it like a slider, or click it and type. */
export function NumberInput({ spec, label = spec.label, value, isNarrow, onChange }: NumberProps) {
  const [isWrong, setWrong] = useState(false);
  const scale = scaleOf(spec);
  const isAuto = value === undefined || (value === 0 && spec.flags.includes("zero_auto"));
  const isEndless =
    value !== undefined && (value === Infinity || (value >= 1e9 && value === spec.default));
  const typing = useTyping(isAuto || isEndless ? "" : numberText(value, isNarrow), (text) => {
    const number = Number(text.trim().replace(",", "."));
    setWrong(!Number.isFinite(number));
    if (Number.isFinite(number)) onChange(text.trim() ? number : undefined);
  });

  function press(event: PointerEvent) {
    const input = event.currentTarget as HTMLInputElement;
    if (event.button !== 0 || document.activeElement === input) return;
    event.preventDefault();
    (document.activeElement as HTMLElement | null)?.blur();
    const width = Math.max(input.offsetWidth, 160);
    let [pixels, lastX, last] = [0, event.clientX, value ?? 0];
    const move = ({ clientX, shiftKey }: PointerEvent) => {
      pixels += (clientX - lastX) * (shiftKey ? 0.1 : 1);
      lastX = clientX;
      last = scale.dragged(value ?? 0, pixels, width);
      onChange(last, true);
    };
    followDrag(event, move, (hasMoved) => {
      if (hasMoved) return onChange(last);
      input.focus();
      input.select();
    });
  }

  function nudge(event: KeyboardEvent) {
    const pixels = { ArrowUp: 5, ArrowDown: -5 }[event.key];
    if (!pixels) return typing.onKeyDown(event);
    event.preventDefault();
    onChange(scale.dragged(value ?? 0, pixels, 160));
  }

  const share = isAuto || isEndless ? 0 : (scale.shareOf(value) ?? 0);
  return (
    <span class="number" style={{ "--share": `${100 * share}%` }}>
      <input
        {...typing}
        aria-label={label}
        aria-invalid={isWrong}
        title={isWrong ? "That was not a number" : undefined}
        placeholder={isEndless ? "∞" : "auto"}
        inputMode="decimal"
        onFocus={() => setWrong(false)}
        onPointerDown={press}
        onKeyDown={nudge}
      />
      {!isNarrow && spec.unit && <small>{spec.unit}</small>}
    </span>
  );
}

interface SelectProps {
  label: string;
  value: string;
  /** Values, or values with what to show for them. */
  options: readonly (string | [value: string, text: string])[];
  onChange(value: string): void;
}

export function Select({ label, value, options, onChange }: SelectProps) {
  const pairs = options.map((option) =>
    Array.isArray(option) ? option : [option, worded(option)],
  );
  if (!pairs.some(([known]) => known === value)) pairs.push([value, value]);
  const pick = ({ currentTarget: list }: { currentTarget: HTMLSelectElement }) => {
    const chosen = list.value;
    list.value = value; // until the scene has taken it
    onChange(chosen);
  };
  return (
    <select aria-label={label} value={value} onChange={pick}>
      {pairs.map(([known, text]) => (
        <option key={known} value={known}>
          {text}
        </option>
      ))}
    </select>
  );
}

export const isNumbers = (value: unknown, count: number): value is number[] =>
  Array.isArray(value) && value.length === count && value.every((x) => typeof x === "number");

/** As "#rrggbb", or null if it is no colour. */
export function hexOf(color: Json | undefined): string | null {
  if (typeof color === "string") return /^#[\da-f]{6}$/i.test(color) ? color.toLowerCase() : null;
  if (!isNumbers(color, 3)) return null;
  const levels = color.map((x) => Math.round(255 * clamp(x, 0, 1)));
  return `#${levels.map((level) => level.toString(16).padStart(2, "0")).join("")}`;
}

export function ColorInput(props: { label: string; value: string; onChange: Setter<string> }) {
  return (
    <input
      type="color"
      aria-label={props.label}
      value={props.value}
      onInput={(event) => props.onChange(event.currentTarget.value, true)}
      onChange={(event) => props.onChange(event.currentTarget.value)}
    />
  );
}
