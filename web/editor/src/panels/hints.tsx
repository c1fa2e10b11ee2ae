// The step that an artist most likely wants next, as a button.
import { asList, asObject } from "../document/json.js";
import type { Editor } from "../editor.js";
import type { Path } from "../scene_document.js";
import { Button } from "../ui/button.js";
import type { IconName } from "../ui/icon.js";
import { paint } from "./fields/maps.js";
import { slotAt } from "./fields/slot.js";
import { parentsOf } from "./forms/emitter.js";
import { ClipSelect } from "./forms/node.js";
import { natureOf } from "./forms/soft_body.js";
import { breeze } from "./scene/additions.js";
import { change, listed, select } from "./scene/commands.js";
import { itemsOf, type ObjectList, objectLists, titleOf } from "./scene/items.js";
import { recipesFor } from "./scene/make.js";
import { boundsOf, rounded, worldMatrix } from "./scene/measure.js";
import {
  descendants,
  findNode,
  lineage,
  modelAtHand,
  type NodeInfo,
  nodesOf,
  selectedNode,
} from "./scene/nodes.js";
import { makeFirework } from "./scene/offspring.js";

const action = (label: string, icon: IconName, run: () => void) => (
  <Button icon={icon} look="primary" onClick={run}>
    {label}
  </Button>
);

function isMoving({ document }: Editor, node: NodeInfo | null): boolean {
  return lineage(node).some(({ path, name }) => {
    const entry = asObject(path ? document.get(path) : undefined);
    const hasClip = name === "model" && document.get(["clip"]) !== undefined;
    const hasKeys = ["position", "rotation", "scale"].some((key) => asObject(entry[key]).keys);
    return hasClip || hasKeys || ["clip", "clips", "path"].some((key) => key in entry);
  });
}

function shake(editor: Editor, node: NodeInfo) {
  const { min, max } = boundsOf(editor, node).applyMatrix4(worldMatrix(editor, node));
  change(editor, "add a shake", (draft) => {
    const path = listed(draft, node);
    const given = asList(editor.document.get([...path, "position"])) as number[];
    const [x, y, z] = given.length ? given : [0, 0, 0];
    const far = [rounded(x + 0.6 * (max.x - min.x || 1)), y, z];
    const keys = [
      [0, [x, y, z]],
      [0.3, far],
      [1, far],
      [1.3, [x, y, z]],
      [2, [x, y, z]],
    ];
    draft.set([...path, "position"], { keys, interpolation: "smooth", loop: true });
  });
}

function stillHint(editor: Editor, node: NodeInfo | null) {
  if (!node || isMoving(editor, node)) return null;
  const model = modelAtHand(editor);
  const text = "It shows only when something moves it.";
  if (model?.source?.clips.length)
    return [text, <ClipSelect key="clip" editor={editor} node={model} />];
  const top = lineage(node).at(-1) as NodeInfo;
  return [text, action("Shake it", "jiggle", () => shake(editor, top))];
}

function bodyHint(editor: Editor, path: Path) {
  const { body, mode, isSolid } = natureOf(editor, path);
  const scene = editor.document.value.value;
  const name = titleOf(scene, path);
  const isTied = itemsOf(scene, "connectors").some((tie) => tie.body === name);
  if (isSolid || mode === "rigid" || isTied) return null;
  if (!body.pin && !body.mass_map)
    return [
      "Nothing holds it yet, so it falls.",
      action("Paint pins", "brush", () => paint(slotAt(editor, [...path, "pin"]))),
    ];
  if (scene.wind) return null;
  return [
    "The air is still.",
    action("Add wind", "jiggle", () => slotAt(editor, ["wind"]).set(breeze)),
  ];
}

function emitterHint(editor: Editor, path: Path) {
  const scene = editor.document.value.value;
  const emitter = asObject(editor.document.get(path));
  const [parent] = parentsOf(scene, path);
  if (parent) {
    const name = titleOf(scene, parent);
    return [
      `It is born from the particles of ${name}.`,
      action("Go to it", "back", () => select(editor, { kind: "item", path: parent })),
    ];
  }
  if (emitter.events || emitter.preset || emitter.file) return null;
  const launch = () => change(editor, "make a firework", (draft) => makeFirework(draft, path));
  return ["Events can give it trails and bursts.", action("Make a firework", "emitter", launch)];
}

const likelyParts: [pattern: RegExp, recipe: string, action: string][] = [
  [/(?<!de)tail|hair|braid/i, "Chain", "Make it swing"],
  [/cape|cloak|scarf|flag/i, "Cloth", "Make it cloth"],
];

/** A part of a model whose name says what it wants to be. */
function partHint(editor: Editor, parts: NodeInfo[]) {
  for (const [pattern, label, text] of likelyParts)
    for (const part of parts.filter(({ name }) => pattern.test(name))) {
      const recipe = recipesFor(editor, part).find((one) => one.label === label);
      if (recipe)
        return [`There is a part called ${part.title}.`, action(text, recipe.icon, recipe.run)];
    }
  return null;
}

function hintFor(editor: Editor, path: Path | null) {
  const scene = editor.document.value.value;
  const node = selectedNode(editor);
  if (node?.hasModel)
    return (
      partHint(editor, node.source?.has_spring_bones ? [] : descendants(node)) ?? [
        "Pick one of its meshes or bones, in the list or the view, to make it move.",
      ]
    );
  if (node || !path) return null;
  const item = asObject(editor.document.get(path));
  const [list] = path;
  if (list === "soft_bodies") return bodyHint(editor, path);
  if (list === "emitters") return emitterHint(editor, path);
  if (list === "jiggles") return stillHint(editor, findNode(editor, item.node));
  if (list === "chains")
    return stillHint(editor, findNode(editor, asList(item.roots)[0] ?? item.node));
  const target = list === "deformers" && findNode(editor, item.target);
  if (target)
    return [
      `It bends as ${target.title} moves.`,
      action("Select it", "node", () => select(editor, target.selection)),
    ];
  const isSimulated = (name: ObjectList) => name !== "colliders" && itemsOf(scene, name).length > 0;
  if (path.length > 0 || objectLists.some(isSimulated)) return null;
  return nodesOf(editor).length > 0
    ? (partHint(editor, nodesOf(editor)) ?? [
        "Pick a mesh or a bone, and make it cloth, a soft body or a chain.",
      ])
    : ["The scene is empty. Use Add, in the top bar, or drop a model on the page."];
}

export function Hint({ editor, path }: { editor: Editor; path: Path | null }) {
  const [text, control] = hintFor(editor, path) ?? [];
  if (!text) return null;
  return (
    <div class="hint">
      <p>{text}</p>
      {control}
    </div>
  );
}
