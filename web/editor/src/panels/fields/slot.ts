// A place in the scene that a control shows and changes.
import { asList, asObject, childOf, isObject, valueAt, withValue } from "../../document/json.js";
import type { Editor } from "../../editor.js";
import type { Json, Path } from "../../scene_document.js";
import { Draft, followNames } from "../scene/references.js";

export type Value = Json | undefined;

export interface Slot {
  readonly editor: Editor;
  readonly path: Path;
  /** What the scene says here. */
  readonly own: Value;
  /** What holds if it says nothing: a preset's value, or a state's emitter's. */
  readonly inherited: Value;
  /** Sets the value at `below`, or its own. */
  set(value: Value, isDragging?: boolean, below?: Path): void;
}

export const shown = ({ own, inherited }: Slot) => own ?? inherited;

/** Groups that say nothing once they are empty. A shape's `{}` does. */
const plainGroups = new Set(
  "stretch shear bend shape volume skin air inertia wind camera render frames turbulence inherit states proxy".split(
    " ",
  ),
);

/** `create` is the item to add at `path` on the first change, if there is none yet. */
export function slotAt(editor: Editor, path: Path, inherited?: Value, create?: Json): Slot {
  const { document } = editor;
  function set(value: Value, isDragging = false, below: Path = []) {
    let at = [...path, ...below];
    const isOnlyKey = () =>
      Object.keys(asObject(document.get(at.slice(0, -1)))).join() === at.at(-1);
    const label = `change ${at.filter((step) => typeof step === "string").at(-1)}`;
    while (value === undefined && plainGroups.has(`${at.at(-2)}`) && isOnlyKey())
      at = at.slice(0, -1);
    const isNew = create !== undefined && document.get(path) === undefined;
    const edit = isNew ? { path, value: withValue(create, below, value) } : { path: at, value };
    const draft = new Draft(document.value.peek());
    draft.set(edit.path, edit.value);
    if (at.at(-1) === "node" || at.at(-1) === "preset") followNames(draft, document.value.peek());
    document.edit(label.replaceAll("_", " "), draft.edits, isDragging);
  }
  return { editor, path, own: document.get(path), inherited, set };
}

export const child = (slot: Slot, step: string | number): Slot => ({
  editor: slot.editor,
  path: [...slot.path, step],
  own: childOf(slot.own, step),
  inherited: childOf(slot.inherited, step),
  set: (value, isDragging, below = []) => slot.set(value, isDragging, [step, ...below]),
});

export const slotOf = (slot: Slot, key: string) => key.split(".").reduce(child, slot);

export const items = (slot: Slot) => asList(slot.own).map((_, i) => child(slot, i));

export const append = (slot: Slot, item: Json) => slot.set(item, false, [asList(slot.own).length]);

/** Shows the value as `own`. It is written out in that form only when it is changed. */
export function seenAs(slot: Slot, own: Value): Slot {
  const set: Slot["set"] = (value, isDragging, below = []) =>
    slot.set(withValue(own, below, value), isDragging);
  return own === slot.own ? slot : { ...slot, own, set };
}

/** Spells out short forms below the slot, each by its dotted key. */
export function expanded(slot: Slot, forms: Record<string, (short: Json) => Value>): Slot {
  let result = slot;
  for (const [key, expand] of Object.entries(forms)) {
    const [outer, path] = [result, key.split(".")];
    const short = valueAt(outer.own, path);
    if (short === undefined || (isObject(short) && !("keys" in short))) continue;
    const long = expand(short);
    const set: Slot["set"] = (value, isDragging, below = []) => {
      const isInside = below.length > path.length && path.every((step, i) => step === below[i]);
      if (!isInside) return outer.set(value, isDragging, below);
      outer.set(withValue(long, below.slice(path.length), value), isDragging, path);
    };
    result = { ...outer, own: withValue(outer.own, path, long), set };
  }
  return result;
}
