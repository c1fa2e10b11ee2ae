// Controls that several kinds of item have.
import { asObject, isObject } from "../../document/json.js";
import type { Editor } from "../../editor.js";
import { type Control, Subform } from "../fields/form.js";
import { hexOf, Select } from "../fields/inputs.js";
import {
  fileField,
  type Kind,
  KindRows,
  nameField,
  namesField,
  nodeNames,
  numbersField,
  textField,
  withFile,
} from "../fields/pickers.js";
import { pointsField } from "../fields/points.js";
import { Row } from "../fields/row.js";
import { type Slot, seenAs } from "../fields/slot.js";
import { type Spec, spec, toggle } from "../fields/specs.js";
import { field } from "../fields/value_row.js";
import { meshShapes } from "../scene/additions.js";
import { namesOf, worded } from "../scene/items.js";
import { nodesOf } from "../scene/nodes.js";
import type { Layout } from "./table.js";

export const length = (key: string, help: string, initial?: number, rest: Partial<Spec> = {}) =>
  spec(key, help, { unit: "m", min: 0, default: initial, slider: [0.01, 10, "log"], ...rest });

export const count = (
  key: string,
  help: string,
  initial: number | undefined,
  slider: Spec["slider"],
  rest: Partial<Spec> = {},
) => spec(key, help, { type: "uint", min: slider?.[0] ?? 0, default: initial, slider, ...rest });

export const vector = (
  key: string,
  help: string,
  initial: number[] = [0, 0, 0],
  rest: Partial<Spec> = {},
) =>
  spec(key, help, {
    type: initial.length === 2 ? "vec2" : "vec3",
    unit: "m",
    default: initial,
    ...rest,
  });

export const counts = (key: string, help: string, initial: number[]) =>
  vector(key, help, initial, { unit: "", min: 1, isWhole: true });

export const nodeField = (
  editor: Editor,
  key: string,
  help: string,
  absent?: string,
  label?: string,
) => nameField(key, help, nodeNames(editor), { absent, label });

export const meshNodeField = (editor: Editor) =>
  nameField(
    "node",
    "The node whose mesh it takes",
    nodesOf(editor)
      .filter(({ hasMesh }) => hasMesh)
      .map(({ name }) => name),
  );

export const inertiaLayout = (editor: Editor): Layout => ({
  title: "Inertia",
  entries: [
    "inertia.world=World motion",
    "inertia.local=Animation",
    "inertia.speed_limit",
    "inertia.smoothing",
    nodeField(
      editor,
      "inertia.root",
      "The character, whose motion is the world's part",
      "Topmost node",
    ),
    nodeField(editor, "inertia.anchor", "A vehicle or a platform that carries it", "None"),
    "inertia.*",
  ],
});

export const layersField = numbersField(
  "collides_with",
  "The layers that it touches, such as 0, 2",
  { absent: "All layers" },
);

export const collidersField = ({ document }: Editor) =>
  namesField(
    "colliders",
    "The only colliders that it touches",
    namesOf(document.value.value, "colliders"),
    { absent: "All" },
  );

const shapeControls: Record<string, Control[]> = {
  grid: [
    field(vector("size", "Along X and Z", [1, 1], { min: 0 })),
    field(counts("vertices", "Along X and Z", [32, 32])),
  ],
  icosphere: [
    field(length("radius", "", 0.5)),
    field(count("subdivisions", "Each makes four times the faces", 3, [0, 6])),
  ],
  box: [
    field(vector("size", "", [1, 1, 1], { min: 0 })),
    field(counts("segments", "Quads along each axis", [8, 8, 8])),
  ],
  tube: [
    field(length("radius", "", 0.25)),
    field(length("length", "Along Y", 1)),
    field(counts("vertices", "Around and along", [32, 20])),
  ],
  torus: [
    field(length("radius", "", 0.4)),
    field(length("tube_radius", "", 0.15)),
    field(counts("vertices", "Around Y and around the tube", [40, 16])),
  ],
  line: [
    pointsField("points", 3, false),
    field(count("vertices", "Spread evenly along it", undefined, [2, 200])),
    field(toggle("smooth", "A spline through the points")),
  ],
};

const meshKinds: Record<string, Kind> = Object.fromEntries(
  Object.entries(shapeControls).map(([kind, controls]) => [
    kind,
    { initial: meshShapes[kind], controls: () => controls },
  ]),
);

export function meshField(key: string, help: string, absent = "None"): Control {
  function view(slot: Slot) {
    const file = typeof slot.own === "string" ? { file: slot.own } : asObject(slot.own);
    const onFile = () => withFile("mesh", slot.set);
    if (!("file" in file))
      return (
        <KindRows
          label="Mesh"
          help={help}
          slot={slot}
          kinds={meshKinds}
          absent={absent}
          onFile={onFile}
        />
      );
    const choose = (kind: string) => slot.set({ [kind]: meshShapes[kind] });
    const controls = [
      fileField("file", "mesh", "A model", {}),
      textField("name", "One mesh of the file", { label: "Only", absent: "All its meshes" }),
      field(length("fit", "Scales it until its longest side is this long")),
    ];
    return (
      <>
        <Row label="Mesh" help={help} slot={slot}>
          <Select
            label="Mesh"
            value="file"
            options={[...Object.keys(meshShapes), "file"]}
            onChange={choose}
          />
        </Row>
        <Subform slot={seenAs(slot, isObject(slot.own) ? slot.own : file)} controls={controls} />
      </>
    );
  }
  return { key, view };
}

/** A control that gives way to a choice when the value is one of a few words. */
export function wordsOr(row: Spec, words: string[], other: string, initial = row.default): Control {
  function view(slot: Slot) {
    const value = slot.own ?? slot.inherited ?? row.default;
    const isWord = typeof value === "string" && !hexOf(value);
    const options = [
      ...words.map((word): [string, string] => [word, worded(word)]),
      ["", other] as [string, string],
    ];
    const choose = (word: string) => slot.set(word || initial);
    return (
      <>
        <Row label={row.label} help={row.help} slot={slot}>
          <Select
            label={`${row.label} kind`}
            value={isWord ? value : ""}
            options={options}
            onChange={choose}
          />
        </Row>
        {!isWord && <div class="subform">{field(row).view(slot)}</div>}
      </>
    );
  }
  return { key: row.key, view };
}

/** A box that adds a group of keys or takes it away, and then that group's controls. */
export function optional(
  key: string,
  label: string,
  help: string,
  initial: Slot["own"],
  controls: (slot: Slot) => (Control | false)[],
): Control {
  function view(slot: Slot) {
    const isInherited = !!slot.inherited && asObject(slot.inherited).enabled !== false;
    const isOn = slot.own === undefined ? isInherited : slot.own !== false;
    const flip = () => slot.set(isOn === isInherited ? (isOn ? false : initial) : undefined);
    const own = slot.own === true ? seenAs(slot, {}) : slot;
    return (
      <>
        <Row label={label} help={help} slot={slot}>
          <input type="checkbox" aria-label={label} checked={isOn} onChange={flip} />
        </Row>
        {isOn && <Subform slot={own} controls={controls(own)} />}
      </>
    );
  }
  return { key, view };
}
