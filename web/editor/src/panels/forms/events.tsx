// An emitter's events: when something happens to a particle, it spawns others, changes or dies.
import { asList, asObject, type JsonObject } from "../../document/json.js";
import type { Json } from "../../scene_document.js";
import { Button } from "../../ui/button.js";
import { type Control, Form, Subform } from "../fields/form.js";
import { Select } from "../fields/inputs.js";
import { Card, jsonField, nameField } from "../fields/pickers.js";
import { Row } from "../fields/row.js";
import { child, expanded, items, type Slot } from "../fields/slot.js";
import { spec, toggle } from "../fields/specs.js";
import { field } from "../fields/value_row.js";
import { change, select } from "../scene/commands.js";
import { asText, namesOf } from "../scene/items.js";
import { addOffspring } from "../scene/offspring.js";
import { count } from "./shared.js";
import { idleUnless } from "./table.js";
import { zoneField, zones } from "./zones.js";

const speed = (key: string) =>
  field(spec(key, "", { label: "Speed", unit: "m/s", min: 0, slider: [0.1, 50, "log"] }), true);

const tests: Record<string, { label: string; initial: Json; control?: Control }> = {
  death: { label: "When it dies", initial: true },
  age: {
    label: "At an age",
    initial: 0.5,
    control: field(
      spec("age", "Since its birth", { unit: "s", min: 0, slider: [0.05, 20, "log"] }),
      true,
    ),
  },
  speed_below: { label: "When it is slower than", initial: 2, control: speed("speed_below") },
  speed_above: { label: "When it is faster than", initial: 5, control: speed("speed_above") },
  collision: { label: "When it hits a collider", initial: true },
  inside: {
    label: "When it enters a zone",
    initial: { sphere: zones.sphere },
    control: zoneField("inside", false),
  },
  outside: {
    label: "When it leaves a zone",
    initial: { sphere: zones.sphere },
    control: zoneField("outside", false),
  },
};

function spawnRows(slot: Slot) {
  const { editor } = slot;
  const names = namesOf(editor.document.value.value, "emitters");
  const spawn = asObject(slot.own);
  const index = names.indexOf(asText(spawn.emitter));
  const options = names.map((name = ""): [string, string] => [name, name]);
  const choose = (emitter: string) => slot.set(emitter ? { ...spawn, emitter } : undefined);
  const isFlow = "rate" in spawn;
  const switchKind = (kind: string) => {
    const { count: _, rate: __, ...rest } = spawn;
    slot.set({ ...rest, [kind]: 30 });
  };
  const share = (key: string, label: string) =>
    field(
      spec(key, "The share of the parent's that it takes", { label, default: 0, slider: [0, 1] }),
    );
  const asShare = (value: Json) => (typeof value === "boolean" ? Number(value) : value);
  const controls = [
    idleUnless(!isFlow, field(count("count", "Particles each time", 1, [1, 1000, "log"]))),
    idleUnless(
      isFlow,
      field(
        spec("rate", "Particles a second, while the test holds", { unit: "1/s", min: 0 }),
        true,
      ),
    ),
    share("inherit.velocity", "Takes velocity"),
    share("inherit.color", "Takes colour"),
  ];
  const open = () => select(editor, { kind: "item", path: ["emitters", index] });
  return (
    <>
      <Row
        label="Spawn"
        help="Gives birth in another emitter"
        tools={
          <Button
            icon="right"
            title={`Edit ${spawn.emitter}`}
            isDisabled={index < 0}
            onClick={open}
          />
        }
      >
        <Select
          label="Spawn"
          value={asText(spawn.emitter) ?? ""}
          options={[["", "Nothing"], ...options]}
          onChange={choose}
        />
        {slot.own !== undefined && (
          <Select
            label="How it spawns"
            value={isFlow ? "rate" : "count"}
            options={[
              ["count", "At once"],
              ["rate", "Steadily"],
            ]}
            onChange={switchKind}
          />
        )}
      </Row>
      {slot.own !== undefined && (
        <Subform
          slot={expanded(slot, { "inherit.velocity": asShare, "inherit.color": asShare })}
          controls={controls}
          without={["emitter"]}
        />
      )}
    </>
  );
}

function EventCard({ slot, states }: { slot: Slot; states: string[] }) {
  const when = child(slot, "when");
  const test = Object.keys(asObject(when.own))[0] ?? "";
  const options = Object.entries(tests).map(([key, { label }]): [string, string] => [key, label]);
  // Only a trail needs no test.
  const { count: _, ...spawn } = asObject(child(slot, "spawn").own);
  if (spawn.emitter || !test) options.unshift(["", "All its life"]);
  const choose = (next: string) =>
    next ? when.set({ [next]: tests[next].initial }) : slot.set({ spawn: { rate: 30, ...spawn } });
  const control = tests[test]?.control;
  const controls = [
    { key: `when.${test}`, view: control?.view ?? (() => null) },
    { key: "spawn", view: spawnRows },
    idleUnless(
      states.length > 1,
      nameField("go", "The state that it enters", states, { label: "Go to state", absent: "Stay" }),
    ),
    field(toggle("kill", "Ends the particle")),
  ];
  const title = <Select label="When" value={test} options={options} onChange={choose} />;
  return (
    <Card slot={slot} name={`event ${Number(slot.path.at(-1)) + 1}`} title={title}>
      <Form slot={slot} groups={[{ controls }]} />
    </Card>
  );
}

/** `states` starts with the emitter's name, which stands for its own. */
export function eventsField(states: string[], remark: string | false): Control {
  function view(slot: Slot) {
    if (slot.own !== undefined && !Array.isArray(slot.own))
      return jsonField("events", "").view(slot);
    const action: JsonObject =
      states.length > 1 ? { go: states[states.length - 1] } : { kill: true };
    const spawn = (kind: "burst" | "trail") =>
      change(slot.editor, `add a ${kind}`, (draft) => addOffspring(draft, slot.path, kind));
    const addOther = () =>
      slot.set({ when: { age: 0.5 }, ...action }, false, [asList(slot.own).length]);
    return (
      <>
        {items(slot).map((item) => (
          <EventCard key={item.path.at(-1)} slot={item} states={states} />
        ))}
        <div class="actions">
          <Button
            icon="add"
            title="Each particle bursts into others as it dies"
            onClick={() => spawn("burst")}
          >
            Burst at death
          </Button>
          <Button
            icon="add"
            title="Each particle leaves others behind it"
            onClick={() => spawn("trail")}
          >
            Trail
          </Button>
          <Button icon="add" onClick={addOther}>
            Other event
          </Button>
        </div>
        {remark && (
          <p class="remark">
            {remark}
            {slot.own !== undefined && (
              <Button icon="reset" title="Take those again" onClick={() => slot.set(undefined)} />
            )}
          </p>
        )}
      </>
    );
  }
  return { key: "events", view, nesting: 1 };
}
