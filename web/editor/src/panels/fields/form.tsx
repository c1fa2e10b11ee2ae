// Lays controls out in sections. What none of them shows, be it a key or a problem, still appears.
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { asObject, isObject, startsWith } from "../../document/json.js";
import type { Problem } from "../../server.js";
import { Icon } from "../../ui/icon.js";
import { JsonField } from "./json_field.js";
import { Row } from "./row.js";
import { type Slot, slotOf } from "./slot.js";

export interface Control {
  /** Dotted, from the form's slot. */
  key: string;
  /** Other keys that it looks after. */
  also?: string[];
  view(slot: Slot): ComponentChildren;
  /** It does not apply, and is shown only if the scene sets it. */
  isIdle?: boolean;
  /** It holds forms, which show the problems of the items at this depth below it. */
  nesting?: number;
}

export interface Group {
  /** Without one it is always open. */
  title?: string;
  isOpen?: boolean;
  controls: (Control | false | null | undefined)[];
}

const folds = signal<Record<string, boolean>>({});

export function Problems({ problems }: { problems: readonly Problem[] }) {
  return problems.map(({ severity, message }) => (
    <p key={message} class={`problem ${severity}`} role="alert">
      <Icon name={severity} />
      {message}
    </p>
  ));
}

interface SectionProps {
  title: string;
  isOpen?: boolean;
  isSet?: boolean;
  problem?: Problem;
  children(): ComponentChildren;
}

export function Section({ title, isOpen = false, isSet, problem, children }: SectionProps) {
  const isShown = problem?.severity === "error" || (folds.value[title] ?? (isOpen || !!problem));
  const fold = () => {
    folds.value = { ...folds.value, [title]: !isShown };
  };
  return (
    <section class="section">
      <button type="button" class="section-title" aria-expanded={isShown} onClick={fold}>
        <Icon name={isShown ? "down" : "right"} />
        {title}
        {!isShown && (problem ? <Icon name={problem.severity} /> : isSet && <i class="dot" />)}
      </button>
      {isShown && <div class="section-body">{children()}</div>}
    </section>
  );
}

export const worstOf = (problems: readonly Problem[]) =>
  problems.find(({ severity }) => severity === "error") ?? problems[0];

/** The paths below the slot that no key leads to or through. */
function strayPaths(value: unknown, keys: string[][]): string[][] {
  if (keys.some((key) => key.length === 0)) return [];
  if (keys.length === 0 || !isObject(value)) return [[]];
  return Object.entries(value).flatMap(([name, item]) => {
    const below = keys.filter((key) => key[0] === name).map((key) => key.slice(1));
    return strayPaths(item, below).map((path) => [name, ...path]);
  });
}

interface FormProps {
  slot: Slot;
  groups: Group[];
  /** Keys that are shown elsewhere. */
  without?: string[];
  /** The form around it shows its problems. */
  isQuiet?: boolean;
}

export function Form({ slot, groups, without = [], isQuiet }: FormProps) {
  const keysOf = ({ key, also = [] }: Control) => [key, ...also].map((name) => name.split("."));
  const isSet = ({ key, also = [] }: Control) =>
    [key, ...also].some((name) => slotOf(slot, name).own !== undefined);
  const visible = groups.map(({ controls }) =>
    controls.filter(
      (control): control is Control => !!control && (!control.isIdle || isSet(control)),
    ),
  );
  const known = [...visible.flat().flatMap(keysOf), ...without.map((key) => [key])];
  const strays = slot.own === undefined ? [] : strayPaths(slot.own, known);

  const elsewhere = ({ path }: Problem) => slot.path.length === 0 && without.includes(`${path[0]}`);
  let left = slot.editor.simulation.problems.value.filter(
    (problem) => !isQuiet && startsWith(problem.path, slot.path) && !elsewhere(problem),
  );
  function claim(keys: string[][]): Problem[] {
    const isOwn = ({ path }: Problem) =>
      keys.some((key) => startsWith(path, [...slot.path, ...key]));
    const own = left.filter(isOwn);
    left = left.filter((problem) => !isOwn(problem));
    return own;
  }
  const claimed = visible.map((controls) => controls.map((control) => claim(keysOf(control))));

  const show = (group: number) =>
    visible[group].map((control, i) => {
      const own = slotOf(slot, control.key);
      const depth = own.path.length + (control.nesting ?? Infinity);
      const problems = claimed[group][i].filter(({ path }) => path.length < depth);
      return (
        <div
          key={control.key}
          class={`control ${worstOf(problems)?.severity ?? ""}`}
          data-key={control.key}
        >
          {control.view(own)}
          <Problems problems={problems} />
        </div>
      );
    });
  const strayRows = strays.map((path) => {
    const label = path.join(".") || "Value";
    const set: Slot["set"] = (value) => slot.set(value, false, path);
    const own = { ...slot, own: path.reduce((value, key) => asObject(value)[key], slot.own), set };
    return (
      <div key={label} class="control" data-key={label}>
        <Row label={label} slot={own}>
          <JsonField slot={own} label={label} />
        </Row>
        <Problems problems={claim([path])} />
      </div>
    );
  });
  return (
    <>
      {left.length + strays.length > 0 && (
        <div class="section-body">
          <Problems problems={left} />
          {strayRows}
        </div>
      )}
      {groups.map(({ title, isOpen }, i) => {
        if (visible[i].length === 0) return null;
        if (!title)
          return (
            <div key={visible[i][0].key} class="section-body">
              {show(i)}
            </div>
          );
        const problem = worstOf(claimed[i].flat());
        return (
          <Section
            key={title}
            title={title}
            isOpen={isOpen}
            isSet={visible[i].some(isSet)}
            problem={problem}
          >
            {() => show(i)}
          </Section>
        );
      })}
    </>
  );
}

/** Rows that belong to the control above them. */
export function Subform({
  slot,
  controls,
  without,
}: Pick<FormProps, "slot" | "without"> & Pick<Group, "controls">) {
  return (
    <div class="subform">
      <Form slot={slot} groups={[{ controls }]} without={without} isQuiet />
    </div>
  );
}
