import { asList, asObject, type JsonObject } from "../../document/json.js";
import type { Editor } from "../../editor.js";
import type { Path } from "../../scene_document.js";
import { Button } from "../../ui/button.js";
import { type Control, Form, type Group } from "../fields/form.js";
import { isNumbers, Select, TextInput } from "../fields/inputs.js";
import { blankMap, isMapped, MappedRows, paint, parameter } from "../fields/maps.js";
import { OverLife } from "../fields/over_life.js";
import {
  Card,
  fileField,
  type Kind,
  KindRows,
  listField,
  nameField,
  withFile,
} from "../fields/pickers.js";
import { Row } from "../fields/row.js";
import { child, type Slot, shown, slotAt } from "../fields/slot.js";
import { choice, type Spec, spec, specOf, toggle } from "../fields/specs.js";
import { field } from "../fields/value_row.js";
import { emitterPresets } from "../scene/additions.js";
import { change } from "../scene/commands.js";
import { asText, freeName, namesOf, titleOf } from "../scene/items.js";
import { findNode, type NodeInfo } from "../scene/nodes.js";
import { referencesOf, removeState, renameState } from "../scene/references.js";
import { emitterRows, layered, spelledOut, writtenPreset } from "./emitter_keys.js";
import { eventsField } from "./events.js";
import * as shared from "./shared.js";
import { groupsFrom, idleUnless, type Layout } from "./table.js";
import { zoneField } from "./zones.js";

const row = (key: string, rest: Partial<Spec> = {}): Spec => ({
  ...specOf("emitter", key),
  ...rest,
});
/** A row of a group, for a form whose slot is that group. */
const member = (key: string, rest: Partial<Spec> = {}) =>
  field(row(key, { key: key.split(".").at(-1), ...rest }));

function shapeField(): Control {
  const from = (...parts: string[]) => member("shape.from", { choices: ["auto", ...parts] });
  const kind = (...controls: Control[]): Kind => ({
    initial: {},
    controls: () => [...controls, member("shape.center")],
  });
  const kinds = {
    point: { initial: {}, controls: () => [idleUnless(false, member("shape.center"))] },
    sphere: kind(member("shape.radius"), from("volume", "surface")),
    disc: kind(member("shape.radius"), member("shape.normal"), from("surface", "edge")),
    box: kind(member("shape.size"), from("volume", "surface")),
    line: kind(member("shape.line.from"), member("shape.line.to")),
    mesh: kind(
      from("volume", "surface", "vertices"),
      shared.meshField("mesh", "What it emits from", "Its node's"),
    ),
  };
  const { help } = row("shape.kind");
  return {
    key: "shape",
    view: (slot) => <KindRows label="Shape" help={help} slot={slot} kinds={kinds} />,
  };
}

/** With a `target`, it can be painted on the mesh that it emits from. */
function overLife(key: string, rest: Partial<Spec>, target: NodeInfo | null = null): Control {
  const own = { ...row(key === "color" ? "color.start.min" : `${key}.start`), key, ...rest };
  function view(slot: Slot) {
    const to = (end: Slot) => <OverLife row={{ ...own, label: "Painted" }} slot={end} />;
    if (isMapped(slot.own) || "image" in asObject(slot.own))
      return <MappedRows spec={own} slot={slot} target={target} to={to} />;
    const start = () => {
      slot.set({ to: shown(slot) ?? own.default ?? 1, map: blankMap });
      paint(child(slot, "map"));
    };
    const tools = target && (
      <Button icon="brush" title={`Paint ${own.label} on the mesh`} onClick={start} />
    );
    return <OverLife row={own} slot={slot} tools={tools} />;
  }
  return { key: key.split(".").at(-1) as string, view };
}

function textureField(): Control {
  const sprites = row("render.sprite").choices;
  const file = fileField("render.texture", "image", "An image", {
    label: "Image",
    absent: "A file's name",
  });
  function view(slot: Slot) {
    const name = asText(shown(slot)) ?? "soft";
    const isSprite = sprites.includes(name);
    const choose = (next: string) => (next ? slot.set(next) : withFile("image", slot.set));
    return (
      <>
        <Row label="Sprite" help="A built-in texture, or your own image" slot={slot}>
          <Select
            label="Sprite"
            value={isSprite ? name : ""}
            options={[...sprites, ["", "An image…"]]}
            onChange={choose}
          />
        </Row>
        {!isSprite && <div class="subform">{file.view(slot)}</div>}
      </>
    );
  }
  return { key: "render.texture", view };
}

function formField(render: JsonObject): Control {
  const control = field(
    row("render.as", { label: "Draw as", default: render.mesh ? "mesh" : "sprite" }),
  );
  const withMesh = (slot: Slot): Slot => ({
    ...slot,
    set(form) {
      const mesh = form === "mesh" ? (render.mesh ?? { box: { size: 1, segments: 1 } }) : undefined;
      const edits = [
        { path: slot.path, value: form },
        { path: [...slot.path.slice(0, -1), "mesh"], value: mesh },
      ];
      if (mesh === render.mesh) slot.set(form);
      else slot.editor.document.edit("change its form", edits);
    },
  });
  return { key: control.key, view: (slot) => control.view(withMesh(slot)) };
}

/** What an emitter and its states both have. `target` is the mesh that it emits from. */
function particleLayouts(slot: Slot, isState: boolean, target: NodeInfo | null): Layout[] {
  const own = asObject(slot.own);
  const render = asObject(layered(slot.inherited, own).render);
  const speed = row(
    "speed",
    target || isMapped(own.speed) ? { flags: [...row("speed").flags, "mapped"] } : {},
  );
  const direction = row("direction");
  const { shape, direction: way } = layered(slot.inherited, own);
  const canGoOut = way === "outward" || !("point" in asObject(shape));
  const orbit = () => [
    member("orbit.speed"),
    overLife("orbit.radius", { label: "Radius", help: "Of its orbit" }),
  ];
  const collide = () =>
    ["restitution", "friction", "radius"].map((key) => member(`collide.${key}`));
  const worldGravity = slot.editor.document.get(["gravity"]) ?? specOf("world", "gravity").default;
  const gravity = row("gravity", { default: worldGravity, help: "In place of the scene's" });
  const open = !isState;
  return [
    {
      title: isState ? "Motion in the state" : "Motion",
      isOpen: open,
      entries: [
        "life",
        parameter(speed, target),
        isState || !canGoOut
          ? field(direction)
          : shared.wordsOr(direction, ["outward"], "A vector"),
        "spread",
        "gravity_scale",
        "drag",
        "turbulence.strength=Turbulence",
      ],
    },
    {
      title: isState ? "Look in the state" : "Look",
      isOpen: open,
      entries: [
        overLife("size", { label: "Size", help: "Its width", min: 0 }, target),
        overLife("color", { label: "Colour", help: "It tints the sprite", type: "color" }, target),
        overLife("alpha", { label: "Opacity", help: "0 is unseen", min: 0, max: 1 }),
        formField(render),
        idleUnless(render.as === "mesh", shared.meshField("render.mesh", "Scaled by its size")),
        idleUnless(render.as !== "mesh", textureField()),
        "render.blend",
      ],
    },
    { title: isState ? "Drawing in the state" : "Drawing", entries: ["render.*"] },
    {
      title: isState ? "Spin in the state" : "Spin",
      entries: [
        isNumbers(own.rotation, 3) ? false : "rotation=Angle at birth",
        overLife("spin", { label: "Spin", help: "Its rate of turn" }),
        shared.wordsOr(row("spin_axis"), ["random"], "A vector"),
        field(row("end_rotation", { default: undefined })),
        "rotation_from_launch",
      ],
    },
    {
      title: isState ? "Forces in the state" : "Forces",
      entries: [
        field(gravity),
        "turbulence.size=Eddy size",
        "turbulence.rate=Eddy rate",
        "radial_acceleration=Radial push",
        "orbit_acceleration=Swirl",
        "tangential_acceleration=Thrust",
        "normal_acceleration=Veer",
        "axis",
        "center",
        shared.optional(
          "orbit",
          "Orbit",
          "They circle the emitter, in place of all free motion",
          true,
          orbit,
        ),
      ],
    },
    {
      title: isState ? "Bounds in the state" : "Collisions and region",
      entries: [
        shared.optional(
          "collide",
          "Collide",
          "Without it they pass through colliders",
          true,
          collide,
        ),
        !isState && shared.collidersField(slot.editor),
        zoneField("region", true),
      ],
    },
  ];
}

function statesField(emitter: Slot, names: string[]): Control {
  const { editor } = emitter;
  const inherited = layered(emitter.inherited, emitter.own);
  function card(states: Slot, name: string) {
    const slot = spelledOut({ ...child(states, name), inherited });
    const events = { entries: [eventsField(names, false)] };
    const groups: Group[] = groupsFrom(emitterRows(true), [
      ...particleLayouts(slot, true, null),
      { title: "Events in the state", ...events },
    ]);
    const rename = (next: string) => {
      if (!next.trim() || names.includes(next.trim()))
        return editor.say("warning", "A state needs a name of its own.");
      change(editor, "rename a state", (draft) =>
        renameState(draft, emitter.path, name, next.trim()),
      );
    };
    const remove = () =>
      change(editor, "remove a state", (draft) => removeState(draft, emitter.path, name));
    return (
      <Card
        key={name}
        slot={slot}
        name={`state ${name}`}
        title={<TextInput label="State's name" value={name} onChange={rename} />}
        onRemove={remove}
      >
        <Form slot={slot} groups={groups} />
      </Card>
    );
  }
  const add = () =>
    change(editor, "add a state", (draft) => {
      const name = freeName("state", names);
      const events = asList(asObject(emitter.own).events);
      draft.set([...emitter.path, "states", name], { color: "#60c0ff" });
      draft.set([...emitter.path, "events", events.length], { when: { age: 0.5 }, go: name });
    });
  const view = (states: Slot) => (
    <>
      {names.slice(1).map((name) => card(states, name))}
      <div class="actions">
        <Button
          icon="add"
          title="Another look and motion, which an event switches a particle to"
          onClick={add}
        >
          Add a state
        </Button>
      </div>
    </>
  );
  return { key: "states", view, nesting: 1 };
}

/** The emitters whose events give birth in this one. */
export function parentsOf(scene: JsonObject, path: Path): Path[] {
  const name = namesOf(scene, "emitters")[path[1] as number];
  const uses = referencesOf(scene).filter(
    (use) => use.path.at(-1) === "emitter" && use.name === name,
  );
  return uses.map((use) => use.path.slice(0, 2)).filter(([, index]) => index !== path[1]);
}

export function EmitterForm({ editor, path }: { editor: Editor; path: Path }) {
  const scene = editor.document.value.value;
  const own = asObject(editor.document.get(path));
  const slot = spelledOut(slotAt(editor, path, writtenPreset(asText(own.preset) ?? "none")));
  const isSpawned = parentsOf(scene, path).length > 0;
  const target = "mesh" in asObject(asObject(slot.own).shape) ? findNode(editor, own.node) : null;
  const states = [titleOf(scene, path), ...Object.keys(asObject(own.states))];
  const rate = row(
    "rate",
    target || isMapped(own.rate) ? { flags: [...row("rate").flags, "mapped"] } : {},
  );
  const bursts = listField(
    "bursts",
    "burst",
    ({ own: list }) => ({ time: asList(list).length / 2, count: 50 }),
    () => [
      field(
        spec("time", "From the emitter's start", {
          unit: "s",
          min: 0,
          default: 0,
          slider: [0, 10],
        }),
      ),
      field(shared.count("count", "Particles", 1, [1, 5000, "log"]), true),
    ],
  );
  const prewarm =
    typeof own.prewarm === "boolean"
      ? field(toggle("prewarm", "It is in full flow from the start"))
      : "prewarm";
  const [motion, look, ...others] = particleLayouts(slot, false, target);
  const remark = "preset" in own && "Events here take the place of the preset's own.";
  const layouts: Layout[] = [
    {
      entries: [
        idleUnless(
          !isSpawned,
          nameField("preset", "An effect that the values below change", emitterPresets(), {
            absent: "None",
          }),
        ),
        idleUnless(!isSpawned, parameter(rate, target)),
        shapeField(),
      ],
    },
    motion,
    look,
    { title: "Events", isOpen: true, entries: [eventsField(states, remark)] },
    { title: "States", isOpen: "states" in own, entries: [statesField(slot, states)] },
    {
      title: "Bursts and timing",
      isIdle: isSpawned,
      entries: [
        bursts,
        "start",
        "duration",
        "loop",
        prewarm,
        "rate_per_metre",
        "emitting",
        "period",
      ],
    },
    {
      title: "Place",
      entries: [
        shared.nodeField(editor, "node", "It moves, turns and scales with this node", "The world"),
        field(shared.vector("position", "In its node's space")),
        isNumbers(own.rotation, 3) &&
          field(shared.vector("rotation", "About X, then Y, then Z", [0, 0, 0], { unit: "°" })),
        field(
          typeof (own.scale ?? 1) === "number"
            ? spec("scale", "Of sizes, speeds and accelerations", {
                default: 1,
                min: 0,
                slider: [0.01, 100, "log"],
              })
            : shared.vector("scale", "", [1, 1, 1], { unit: "" }),
        ),
        "space",
        "inherit_velocity",
        "aim_along_motion",
      ],
    },
    ...others,
    {
      title: "More",
      entries: [
        fileField("file", "effect", "A .psi, .plist or .pex"),
        idleUnless(
          "file" in own,
          field(
            shared.length("pixel_size", "Of the file's pixels", 0.01, { slider: [1e-3, 1, "log"] }),
          ),
        ),
        idleUnless(
          false,
          field(
            choice(
              "render.sprite",
              row("render.sprite").help,
              row("render.sprite").choices,
              "soft",
            ),
          ),
        ),
        shared.layersField,
      ],
    },
  ];
  return <Form slot={slot} groups={groupsFrom(emitterRows(false), layouts)} without={["name"]} />;
}
