import { asList, asObject, type JsonObject } from "../../document/json.js";
import type { Editor } from "../../editor.js";
import type { Json } from "../../scene_document.js";
import { isKeyed, sample, tidy } from "../../timeline/keys.js";
import { type Control, Form, Problems } from "../fields/form.js";
import { isNumbers, Select } from "../fields/inputs.js";
import { fileField, listField, nameField } from "../fields/pickers.js";
import { pointsField } from "../fields/points.js";
import { Row } from "../fields/row.js";
import { child, expanded, type Slot, slotAt } from "../fields/slot.js";
import { spec, specsOf, toggle } from "../fields/specs.js";
import { field } from "../fields/value_row.js";
import { degreesOf } from "../scene/measure.js";
import { descendants, type NodeInfo, nodesOf } from "../scene/nodes.js";
import { meshField, optional, vector } from "./shared.js";
import { idleUnless } from "./table.js";

/** A model's own node is listed when it is first changed. */
function nodeSlot(editor: Editor, node: NodeInfo): Slot {
  const rest = editor.simulation.current.value?.scene.nodes[node.index]?.transform;
  const inherited = node.owner &&
    rest && {
      position: rest.position.map((x) => tidy(x)),
      rotation: degreesOf(rest.rotation),
      scale: rest.scale.map((x) => tidy(x)),
    };
  const path = node.path ?? ["nodes", asList(editor.document.get(["nodes"])).length];
  return slotAt(editor, path, inherited ?? undefined, { name: node.name });
}

/** "model" and "clip" may be at the top level. */
const isShortForm = ({ document }: Editor, node: NodeInfo) =>
  node.name === "model" && document.get(["model"]) !== undefined;

export function ClipSelect({ editor, node }: { editor: Editor; node: NodeInfo }) {
  const slot = isShortForm(editor, node)
    ? slotAt(editor, ["clip"])
    : child(nodeSlot(editor, node), "clip");
  const clips = node.source?.clips ?? [];
  if (node.path && editor.document.get([...node.path, "clips"]))
    return <span class="remark">Several clips</span>;
  const index = typeof slot.own === "number" ? slot.own : clips.indexOf(slot.own as string);
  const options = clips.map((name, i): [string, string] => [`${i}`, name || `Clip ${i}`]);
  const choose = (chosen: string) => {
    const name = clips[Number(chosen)];
    const isClear = name && clips.indexOf(name) === Number(chosen);
    slot.set(chosen === "" ? undefined : isClear ? name : Number(chosen));
  };
  const value = `${index >= 0 ? index : (slot.own ?? "")}`;
  return (
    <Select label="Clip" value={value} options={[["", "No clip"], ...options]} onChange={choose} />
  );
}

function clipControls(editor: Editor, node: NodeInfo, entry: JsonObject): Control[] {
  const clips = node.source?.clips ?? [];
  const one: Control = {
    key: "clip",
    isIdle: "clips" in entry,
    view: () => (
      <Row label="Clip" help="Plays in a loop">
        <ClipSelect editor={editor} node={node} />
      </Row>
    ),
  };
  const seconds = (key: string, help: string, initial?: number) =>
    field(spec(key, help, { unit: "s", default: initial, slider: [0, 5] }));
  const several = listField(
    "clips",
    "clip",
    () => ({ clip: clips[0] || 0, fade: 0.2 }),
    () => [
      nameField("clip", "", clips, { absent: "The file's first" }),
      fileField("file", "animation", "A .vrma, or another model that has the clip"),
      seconds("start", "Without one, it follows the clip before"),
      seconds("fade", "Over which it eases in", 0),
      field(spec("speed", "Negative plays it backwards", { default: 1, slider: [-2, 3] })),
      field(toggle("loop", "Otherwise it holds its last pose", true)),
    ],
  );
  return [one, idleUnless(!("clip" in entry) && !isShortForm(editor, node), several)];
}

function pathControl(entry: JsonObject): Control {
  const start: Json = isKeyed(entry.position) ? sample(entry.position, 0) : entry.position;
  const [x, y, z] = isNumbers(start, 3) ? start : [0, 0, 0];
  const corners = [
    [1, 0],
    [0, -1],
    [-1, 0],
    [0, 1],
  ];
  const points = corners.map(([dx, dz]) => [tidy(x + dx), y, tidy(z + dz)]);
  const control = optional(
    "path",
    "Follow a path",
    "A smooth curve, in place of its position",
    { points, closed: true, speed: 2 },
    () => [...specsOf("path").map((row) => field(row)), pointsField("points", 3)],
  );
  // A node cannot have both.
  const replacing = (slot: Slot): Slot => ({
    ...slot,
    set(value, isDragging, below) {
      if (below?.length || !("position" in entry)) return slot.set(value, isDragging, below);
      const position = { path: [...slot.path.slice(0, -1), "position"], value: undefined };
      slot.editor.document.edit("follow a path", [{ path: slot.path, value }, position]);
    },
  });
  return { key: "path", view: (slot) => control.view(replacing(slot)) };
}

export function NodeForm({ editor, node }: { editor: Editor; node: NodeInfo }) {
  const slot = expanded(nodeSlot(editor, node), {
    rotation: (turn) => (isNumbers(turn, 4) ? degreesOf(turn) : turn),
  });
  const entry = asObject(slot.own);
  const keyed = { flags: ["keyed" as const] };
  const below = [node, ...descendants(node)];
  const parents = nodesOf(editor).filter((other) => !below.includes(other));
  const isShort = isShortForm(editor, node);
  const groups = [
    {
      title: "Transform",
      isOpen: true,
      controls: [
        idleUnless(
          !entry.path,
          field(vector("position", "In its parent's space", [0, 0, 0], keyed)),
        ),
        field(vector("rotation", "About X, then Y, then Z", [0, 0, 0], { ...keyed, unit: "°" })),
        field(vector("scale", "", [1, 1, 1], { ...keyed, unit: "" })),
        idleUnless(
          !node.owner,
          nameField(
            "parent",
            "It moves with this",
            parents.map(({ name }) => name),
            { absent: "None" },
          ),
        ),
        pathControl(entry),
      ],
    },
    {
      title: "Animation",
      isOpen: true,
      controls: node.hasModel ? clipControls(editor, node, entry) : [],
    },
    {
      title: "Look",
      isOpen: true,
      controls: [
        idleUnless(false, fileField("model", "model", "Its nodes become this node's children", {})),
        idleUnless(
          !node.hasModel && !node.owner,
          meshField("mesh", "A shape, or a file's meshes as one"),
        ),
        idleUnless(
          node.hasMesh,
          field(spec("color", "Tints its mesh", { type: "color", label: "Colour" })),
        ),
        idleUnless(
          node.hasMesh,
          fileField("texture", "image", "An image", {
            absent: node.owner ? "The model's" : "None",
          }),
        ),
        field(toggle("visible", "Shows its mesh, and those of its model", true)),
      ],
    },
  ];
  const ofShortForm = editor.simulation.problems.value.filter(
    ({ path }) => isShort && ["model", "clip"].includes(`${path[0]}`),
  );
  return (
    <>
      <Problems problems={ofShortForm} />
      <Form slot={slot} groups={groups} without={["name"]} />
    </>
  );
}
