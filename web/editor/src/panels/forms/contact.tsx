// Colliders and connectors.
import { asObject, isObject } from "../../document/json.js";
import type { Editor } from "../../editor.js";
import type { Path } from "../../scene_document.js";
import { type Control, Form, Subform } from "../fields/form.js";
import { Select } from "../fields/inputs.js";
import { mapField } from "../fields/maps.js";
import { fileField, nameField, namesField, nodeNames } from "../fields/pickers.js";
import { Row } from "../fields/row.js";
import { type Slot, slotAt } from "../fields/slot.js";
import { specsOf, toggle } from "../fields/specs.js";
import { field } from "../fields/value_row.js";
import { colliderShapes, itemsOf, namesOf } from "../scene/items.js";
import { descendants, findNode } from "../scene/nodes.js";
import { layersField, nodeField } from "./shared.js";
import { groupsFrom } from "./table.js";

interface Props {
  editor: Editor;
  path: Path;
}

export function ColliderForm({ editor, path }: Props) {
  const slot = slotAt(editor, path);
  const collider = asObject(slot.own);
  const kind = colliderShapes.find((name) => name in collider) ?? "";
  const node = findNode(editor, collider.node);
  const fitRows = specsOf("capsule_fit").map((row) => ({ ...row, key: `fit.${row.key}` }));
  const rows = [...specsOf("collider"), ...fitRows].filter(
    ({ key }) => !key.includes(".") || key.startsWith(`${kind}.`),
  );
  const choose = (next: string) =>
    editor.document.edit("change shape", [
      { path: [...path, next], value: {} },
      { path: [...path, kind], value: undefined },
    ]);
  const shape = (
    <Row
      label="Shape"
      help="A mesh or a convex hull is that of its node; a fit is capsules on a model's bones"
    >
      <Select label="Shape" value={kind} options={colliderShapes} onChange={choose} />
    </Row>
  );
  const parts = node ? descendants(node).map(({ name }) => name) : [];
  const hasKeys = kind !== "mesh" && kind !== "convex";
  const groups = groupsFrom(rows, [
    {
      entries: [
        { key: hasKeys ? "" : kind, view: () => shape },
        nodeField(editor, "node", "It is in this node's space, and moves with it", "The world"),
        kind === "heightfield" &&
          fileField("heightfield.image", "image", "Black is low and white is high", {}),
        kind === "fit" &&
          namesField("fit.joints", "The bones that get capsules", parts, { absent: "All" }),
        kind === "fit" &&
          namesField("fit.without", "Meshes and bones to ignore, such as a hat", parts, {
            absent: "Nothing",
          }),
        `${kind}.*`,
      ],
    },
    {
      title: "Surface",
      isOpen: true,
      entries: [
        "friction",
        "restitution=Bounce",
        "inside",
        field(
          toggle(
            "visible",
            "Whether it is drawn",
            !node?.hasMesh && !node?.hasModel && !node?.owner,
          ),
        ),
      ],
    },
    { title: "More", entries: ["layer", layersField] },
  ]);
  return <Form slot={slot} groups={groups} without={["name"]} />;
}

export function ConnectorForm({ editor, path }: Props) {
  const scene = editor.document.value.value;
  const bodies = namesOf(scene, "soft_bodies");
  const vertices = (body: unknown) => {
    const target = findNode(
      editor,
      itemsOf(scene, "soft_bodies")[bodies.indexOf(body as string)]?.node,
    );
    return mapField("vertices", {
      label: "Vertices",
      help: "Those that are tied",
      target,
      absent: "All",
      canvas: { vertices: [] },
    });
  };
  function otherEnd(slot: Slot) {
    const { body } = asObject(slot.own);
    const option = (kind: string, name = ""): [string, string][] =>
      name ? [[`${kind}:${name}`, `${name} (${kind})`]] : [];
    const options: [string, string][] = [
      ["", "The world"],
      ...bodies.flatMap((name) => option("body", name)),
      ...nodeNames(editor).flatMap((name) => option("node", name)),
    ];
    const choose = (chosen: string) => {
      const name = chosen.slice(chosen.indexOf(":") + 1);
      slot.set(chosen.startsWith("body") ? { body: name } : name || undefined);
    };
    const value =
      slot.own === undefined ? "" : isObject(slot.own) ? `body:${body}` : `node:${slot.own}`;
    return (
      <>
        <Row label="To" help="What it is tied to" slot={slot}>
          <Select label="To" value={value} options={options} onChange={choose} />
        </Row>
        {isObject(slot.own) && (
          <Subform slot={slot} controls={[vertices(body)]} without={["body"]} />
        )}
      </>
    );
  }
  const to: Control = { key: "to", view: otherEnd };
  const groups = groupsFrom(specsOf("connector"), [
    {
      entries: [
        nameField("body", "The soft body that is tied", bodies),
        vertices(editor.document.get([...path, "body"])),
        to,
      ],
    },
    {
      title: "Tie",
      isOpen: true,
      entries: ["frequency", "damping_ratio", "break_force", "release", "collide_connected"],
    },
  ]);
  return <Form slot={slotAt(editor, path)} groups={groups} without={["name"]} />;
}
