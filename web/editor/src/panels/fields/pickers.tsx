// Controls for names, files, lists and choices between kinds.
import type { ComponentChildren } from "preact";
import { asList, asObject, isObject, type JsonObject } from "../../document/json.js";
import type { Editor } from "../../editor.js";
import { type PickedKind, pickFile } from "../../files/pick_file.js";
import type { Json } from "../../scene_document.js";
import { Button } from "../../ui/button.js";
import { asText, worded } from "../scene/items.js";
import { nodesOf } from "../scene/nodes.js";
import { type Control, Form, Subform } from "./form.js";
import { Select, TextInput } from "./inputs.js";
import { JsonField } from "./json_field.js";
import { Row } from "./row.js";
import { append, child, items, type Slot, shown } from "./slot.js";

const labelOf = (key: string) => worded(key.split(".").at(-1) as string);
const verbatim = (names: readonly (string | undefined)[]) =>
  [...new Set(names)].flatMap((name): [string, string][] => (name ? [[name, name]] : []));

export const nodeNames = (editor: Editor) => nodesOf(editor).map(({ name }) => name);

interface Wording {
  label?: string;
  /** What it means to give none. Without this, one is needed. */
  absent?: string;
}

/** A row whose inputs show a string. Any other value appears as JSON. */
function textual(
  key: string,
  help: string,
  wording: Wording,
  inputs: (slot: Slot, label: string) => ComponentChildren,
): Control {
  const { label = labelOf(key), absent } = wording;
  const view = (slot: Slot) => (
    <Row label={label} help={help} slot={slot} isRequired={!absent}>
      {typeof (slot.own ?? "") === "string" ? (
        inputs(slot, label)
      ) : (
        <JsonField slot={slot} label={label} />
      )}
    </Row>
  );
  return { key, view };
}

export const nameField = (
  key: string,
  help: string,
  names: readonly (string | undefined)[],
  wording: Wording = {},
) =>
  textual(key, help, wording, (slot, label) => (
    <Select
      label={label}
      value={asText(shown(slot)) ?? ""}
      options={[
        ...(wording.absent ? [["", wording.absent] as [string, string]] : []),
        ...verbatim(names),
      ]}
      onChange={(name) => slot.set(name || undefined)}
    />
  ));

const typed = (slot: Slot, label: string, placeholder?: string) => (
  <TextInput
    label={label}
    value={asText(slot.own) ?? ""}
    placeholder={placeholder}
    onChange={(text) => slot.set(text.trim() || undefined)}
  />
);

export const textField = (key: string, help: string, wording: Wording = { absent: "None" }) =>
  textual(key, help, wording, (slot, label) => typed(slot, label, wording.absent));

/** Asks for a file, and if one is chosen gives its path to `take`. */
export async function withFile(kind: PickedKind, take: (file: string) => void) {
  const file = await pickFile(kind);
  if (file) take(file);
}

export const fileField = (
  key: string,
  kind: PickedKind,
  help: string,
  wording: Wording = { absent: "None" },
) =>
  textual(key, help, wording, (slot, label) => (
    <>
      {typed(slot, label, wording.absent)}
      <Button
        icon="folder"
        title={`Choose the ${label.toLowerCase()}`}
        onClick={() => withFile(kind, slot.set)}
      />
    </>
  ));

export function jsonField(key: string, help: string, label = labelOf(key)): Control {
  const view = (slot: Slot) => (
    <Row label={label} help={help} slot={slot}>
      <JsonField slot={slot} label={label} />
    </Row>
  );
  return { key, view };
}

/** A list of whole numbers, typed on one line. Any other word gets an error that names it. */
export function numbersField(
  key: string,
  help: string,
  { label = labelOf(key), absent }: Wording,
): Control {
  function view(slot: Slot) {
    if (!Array.isArray(slot.own ?? [])) return jsonField(key, help, label).view(slot);
    const take = (text: string) => {
      const words = text.match(/[^\s,]+/g) ?? (absent ? undefined : []);
      slot.set(words?.map((word) => (/^\d+$/.test(word) ? Number(word) : word)));
    };
    return (
      <Row label={label} help={help} slot={slot} isRequired={!absent}>
        <TextInput
          label={label}
          value={asList(slot.own).join(", ")}
          placeholder={slot.own ? "None" : absent}
          onChange={take}
        />
      </Row>
    );
  }
  return { key, view };
}

/** A list of names, each of which can be taken out. */
export function namesField(
  key: string,
  help: string,
  names: readonly (string | undefined)[],
  wording: Wording,
): Control {
  const { label = labelOf(key), absent } = wording;
  function view(slot: Slot) {
    const list = asList(slot.own);
    if (slot.own !== undefined && !Array.isArray(slot.own))
      return jsonField(key, help, label).view(slot);
    const rest = verbatim(names).filter(([name]) => !list.includes(name));
    const prompt = slot.own === undefined && absent ? absent : "Add…";
    return (
      <Row label={label} help={help} slot={slot} isRequired={!absent}>
        <div class="chips">
          {items(slot).map((item) => (
            <span key={`${item.own}`} class="chip">
              <span>{`${item.own}`}</span>
              <Button
                icon="close"
                title={`Remove ${item.own}`}
                onClick={() => item.set(undefined)}
              />
            </span>
          ))}
          <Select
            label={label}
            value=""
            options={[["", prompt], ...rest]}
            onChange={(name) => append(slot, name)}
          />
        </div>
      </Row>
    );
  }
  return { key, view };
}

export interface Kind {
  label?: string;
  /** What it starts as. */
  initial: Json;
  controls(slot: Slot): (Control | false)[];
}

interface KindProps extends Wording {
  label: string;
  help: string;
  /** The object that has one of the kinds as a key. */
  slot: Slot;
  kinds: Record<string, Kind>;
  /** Offers a file as well. */
  onFile?(): void;
}

/** A choice such as a shape, and then the controls of the one chosen. */
export function KindRows({ label, help, slot, kinds, absent, onFile }: KindProps) {
  const kindIn = (value: Json | undefined) =>
    Object.keys(kinds).find((key) => key in asObject(value));
  const kind = kindIn(slot.own) ?? kindIn(slot.inherited) ?? "";
  const options = Object.entries(kinds).map(([key, { label }]): [string, string] => [
    key,
    label ?? worded(key),
  ]);
  if (onFile) options.push(["file", "A file…"]);
  function choose(next: string) {
    if (next === "file") return onFile?.();
    const others = Object.entries(asObject(slot.own)).filter(([key]) => key !== kind);
    slot.set(next ? { ...Object.fromEntries(others), [next]: kinds[next].initial } : undefined);
  }
  const own = child(slot, kind);
  return (
    <>
      <Row label={label} help={help} slot={slot} isRequired={!absent}>
        <Select
          label={label}
          value={kind}
          options={absent ? [["", absent], ...options] : options}
          onChange={choose}
        />
      </Row>
      {kind && (isObject(own.own) || own.own === undefined) && (
        <Subform slot={own} controls={kinds[kind].controls(own)} />
      )}
    </>
  );
}

interface CardProps {
  slot: Slot;
  title: ComponentChildren;
  /** For the remove button. */
  name: string;
  onRemove?(): void;
  children: ComponentChildren;
}

export function Card({ slot, title, name, onRemove, children }: CardProps) {
  return (
    <fieldset class="card" aria-label={name}>
      <header>
        {title}
        <Button
          icon="trash"
          title={`Remove ${name}`}
          onClick={onRemove ?? (() => slot.set(undefined))}
        />
      </header>
      {children}
    </fieldset>
  );
}

/** A list of objects, each on a card. */
export function listField(
  key: string,
  noun: string,
  initial: (slot: Slot) => JsonObject,
  controls: (item: Slot) => (Control | false)[],
): Control {
  const view = (slot: Slot) => {
    if (slot.own !== undefined && !Array.isArray(slot.own)) return jsonField(key, "").view(slot);
    return (
      <>
        {items(slot).map((item, i) => (
          <Card
            key={item.path.at(-1)}
            slot={asList(slot.own).length > 1 ? item : slot}
            name={`${noun} ${i + 1}`}
            title={<b>{`${worded(noun)} ${i + 1}`}</b>}
          >
            <Form slot={item} groups={[{ controls: controls(item) }]} isQuiet />
          </Card>
        ))}
        <div class="actions">
          <Button icon="add" onClick={() => append(slot, initial(slot))}>{`Add a ${noun}`}</Button>
        </div>
      </>
    );
  };
  return { key, view };
}
