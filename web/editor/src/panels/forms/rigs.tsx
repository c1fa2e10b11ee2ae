// Chains, jiggles and deformers.
import { choices } from "supple";
import { asObject } from "../../document/json.js";
import type { Editor } from "../../editor.js";
import type { Path } from "../../scene_document.js";
import { type Control, Form } from "../fields/form.js";
import { blankMap, mapField, parameter } from "../fields/maps.js";
import { namesField, nodeNames } from "../fields/pickers.js";
import { slotAt } from "../fields/slot.js";
import { choice, presetOf, specOf, specsOf, toggle } from "../fields/specs.js";
import { field } from "../fields/value_row.js";
import { asText } from "../scene/items.js";
import { findNode } from "../scene/nodes.js";
import { collidersField, inertiaLayout, layersField, meshNodeField, nodeField } from "./shared.js";
import { groupsFrom, idleUnless } from "./table.js";

interface Props {
  editor: Editor;
  path: Path;
}

export function ChainForm({ editor, path }: Props) {
  const chain = asObject(editor.document.get(path));
  const presets = choices("chain_preset");
  const slot = slotAt(editor, path, presetOf("chain", asText(chain.preset) ?? "hair", presets));
  const all = [...specsOf("chain"), ...specsOf("chain_asset")];
  const vrm = idleUnless(
    false,
    field({ ...toggle("vrm", "Plays the avatar's own spring bones"), label: "VRM springs" }),
  );
  const model = nodeField(
    editor,
    "node",
    "Looks for its bones only below this node",
    "Anywhere",
    "Model",
  );
  const groups = chain.vrm
    ? groupsFrom(
        all.filter(({ key }) => key === "weight" || key.startsWith("inertia.")),
        [{ entries: [vrm, model, "weight"] }, { ...inertiaLayout(editor), isOpen: true }],
        "bones",
      )
    : groupsFrom(
        all,
        [
          {
            entries: [
              field(choice("preset", "Gives the values below", presets, "hair")),
              namesField(
                "roots",
                "Each stays in place and turns, and all below it swing",
                nodeNames(editor),
                {},
              ),
            ],
          },
          {
            title: "Swing",
            isOpen: true,
            entries: [
              "frequency=Springiness",
              "damping_ratio=Damping",
              "drag",
              "gravity_scale",
              "wind",
              "angle_limit",
              "weight",
            ],
          },
          { title: "Bones", entries: ["tail=Last bone", "links", "link_stretch", model, vrm] },
          {
            title: "Contact",
            entries: ["radius", "friction", collidersField(editor), "layer", layersField],
          },
          inertiaLayout(editor),
        ],
        "bones",
      );
  return <Form slot={slot} groups={groups} without={["name"]} />;
}

export function JiggleForm({ editor, path }: Props) {
  const jiggle = asObject(editor.document.get(path));
  const node = findNode(editor, jiggle.node);
  const pivotNode = nodeField(
    editor,
    "pivot",
    "What the vertices swing about",
    "A point",
    "Pivot node",
  );
  const pivot: Control = {
    key: "pivot",
    view: (slot) =>
      typeof slot.own === "string" ? (
        pivotNode.view(slot)
      ) : (
        <>
          {pivotNode.view({ ...slot, own: undefined })}
          {field(specOf("jiggle", "pivot")).view(slot)}
        </>
      ),
  };
  const mask = specOf("jiggle", "mask");
  const maskControl =
    jiggle.mask === undefined
      ? mapField("mask", { ...mask, target: node, absent: "All", canvas: blankMap })
      : parameter(mask, node);
  const layouts = [
    { entries: [meshNodeField(editor), maskControl] },
    {
      title: "Wobble",
      isOpen: true,
      entries: [
        "frequency=Tightness",
        "damping_ratio=Damping",
        "keep_length",
        "max_offset",
        "gravity_scale",
        pivot,
      ],
    },
    inertiaLayout(editor),
  ];
  return (
    <Form
      slot={slotAt(editor, path)}
      groups={groupsFrom(specsOf("jiggle"), layouts, node)}
      without={["name"]}
    />
  );
}

export function DeformerForm({ editor, path }: Props) {
  const deformer = asObject(editor.document.get(path));
  const weights = (key: string, label: string) =>
    mapField(key, {
      label,
      help: "How far each vertex follows the target",
      target: findNode(editor, deformer.node),
      absent: "twin",
    });
  const entries = [
    meshNodeField(editor),
    nodeField(editor, "target", "The mesh bends to follow this node"),
    weights("weights", "Weights"),
    nodeField(editor, "second_target", "Another node that it follows", "None"),
    idleUnless("second_target" in deformer, weights("second_weights", "Second weights")),
    "method",
    field(
      choice(
        "bind",
        "The pose in which it is not bent: the first frame's, or the model file's",
        ["start", "rest"],
        "start",
      ),
    ),
  ];
  return (
    <Form
      slot={slotAt(editor, path)}
      groups={groupsFrom(specsOf("deformer"), [{ entries }])}
      without={["name"]}
    />
  );
}
