// What can be done to the selection: rename, duplicate and delete.
import { batch } from "@preact/signals";
import { asList, asObject, valueAt } from "../../document/json.js";
import type { Editor, Selection } from "../../editor.js";
import type { Path } from "../../scene_document.js";
import {
  freeName,
  itemsOf,
  type List,
  namesOf,
  objectLists,
  objectNames,
  titleOf,
} from "./items.js";
import { rounded, sceneBounds, worldMatrix } from "./measure.js";
import {
  descendants,
  findNode,
  freeNodeName,
  type NodeInfo,
  nodesOf,
  selectedNode,
  selectedPath,
} from "./nodes.js";
import { Draft, referencesOf, remove, rename } from "./references.js";

export function select(editor: Editor, selection: Selection) {
  batch(() => {
    editor.selection.value = selection;
    if ("path" in editor.tool.peek()) editor.tool.value = { kind: "select" };
  });
}

/** One step of undo. What `work` returns is selected: an item by its path, or a node by its name. */
export function change(editor: Editor, label: string, work: (draft: Draft) => unknown) {
  const draft = new Draft(editor.document.value.peek());
  const made = work(draft);
  batch(() => {
    editor.document.edit(label, draft.edits);
    if (typeof made === "string") select(editor, { kind: "node", reference: made });
    else if (Array.isArray(made)) select(editor, { kind: "item", path: made });
  });
}

const partsOf = (editor: Editor, model: string) =>
  nodesOf(editor).flatMap(({ owner, name }) => (owner?.name === model ? [name] : []));

/** The world, and the nodes that a model's file holds, are not the scene's to rename or delete. */
export function isSelectionOwn(editor: Editor): boolean {
  const node = selectedNode(editor);
  return node ? !node.owner : (selectedPath(editor)?.length ?? 0) > 0;
}

/** Writes the top level's "model" out as the node that it is short for. */
export function listed(draft: Draft, node: NodeInfo): Path {
  const path = node.path ?? draft.add("nodes", { name: node.name });
  for (const key of node.name === "model" ? ["model", "clip"] : []) {
    if (!(key in draft.scene)) continue;
    draft.set([...path, key], draft.scene[key]);
    draft.set([key], undefined);
  }
  return path;
}

export function renameSelection(editor: Editor, wanted: string) {
  const [name, node] = [wanted.trim(), selectedNode(editor)];
  const scene = editor.document.value.peek();
  const path = selectedPath(editor) ?? [];
  if (!name || !isSelectionOwn(editor) || name === (node?.title ?? titleOf(scene, path))) return;
  const list = path[0] as List;
  const isTaken = node ? findNode(editor, name) : namesOf(scene, list).includes(name);
  if (isTaken && list !== "colliders") return editor.say("warning", `"${name}" is already taken.`);
  change(editor, "rename", (draft) => {
    rename(draft, node ? listed(draft, node) : path, name);
    return node && name;
  });
}

export function deleteSelection(editor: Editor) {
  if (!isSelectionOwn(editor)) return;
  const node = selectedNode(editor);
  const path = selectedPath(editor) ?? [];
  change(editor, "delete", (draft) => {
    const count = () => objectNames(draft.scene).length + namesOf(draft.scene, "nodes").length;
    const from = node ? listed(draft, node) : path;
    const before = count();
    remove(draft, from, (model) => partsOf(editor, model));
    const others = before - count() - 1;
    if (others > 0)
      editor.say("note", `Also deleted ${others} that needed it. Ctrl+Z undoes this.`);
  });
  select(editor, { kind: "world" });
}

/** With two copies of a model, its nodes must be named as MODEL/NODE. */
function qualifyParts(editor: Editor, draft: Draft, model: string) {
  const parts = partsOf(editor, model).filter((name) => !name.startsWith(`${model}/`));
  for (const { path, name, lists } of referencesOf(draft.scene)) {
    if (!lists.includes("nodes") || path.includes("fit")) continue;
    if (path.includes("roots")) {
      const start = name.replace(/[*?].*/, "");
      const item = asObject(valueAt(draft.scene, path.slice(0, 2)));
      if (!item.node && parts.some((part) => part.startsWith(start)))
        draft.set([...path.slice(0, 2), "node"], model);
    } else if (parts.includes(name)) {
      const item = asObject(valueAt(draft.scene, path.slice(0, 2)));
      if (path[2] === "node" && !item.name) draft.set([...path.slice(0, 2), "name"], name);
      draft.set(path, `${model}/${name}`);
    }
  }
  namesOf(draft.scene, "nodes").forEach((name = "", i) => {
    if (parts.includes(name)) draft.set(["nodes", i, "name"], `${model}/${name}`);
  });
}

/** The copy stands beside it, and is simulated as it is. */
function duplicateNode(editor: Editor, draft: Draft, node: NodeInfo): string {
  const path = listed(draft, node);
  if (node.hasModel) qualifyParts(editor, draft, node.name);
  const name = freeNodeName(editor, draft, node.title);
  const { name: _, ...entry } = asObject(valueAt(draft.scene, path));
  const { min, max } = sceneBounds(editor, [node, ...descendants(node)]);
  const gap = 1.2 * Math.max(max.x - min.x, 0.25);
  const [x = 0, y = 0, z = 0] = asList(entry.position) as number[];
  const shift = gap / worldMatrix(editor, node.parent).getMaxScaleOnAxis();
  if (!entry.path && !asObject(entry.position).keys) entry.position = [rounded(x + shift), y, z];
  draft.add("nodes", { name, ...entry });
  for (const list of objectLists)
    for (const { name: _, ...item } of itemsOf(draft.scene, list)) {
      if (!node.name || item.node !== node.name) continue;
      const own = list === "chains" && {
        name: freeName(`${name}_chain`, objectNames(draft.scene)),
      };
      draft.add(list, { ...own, ...item, node: name });
    }
  return name;
}

function originalOf(editor: Editor): NodeInfo | Path | null {
  if (!isSelectionOwn(editor)) return null;
  const path = selectedPath(editor) ?? [];
  const node = selectedNode(editor);
  if (node || ["emitters", "colliders", "connectors"].includes(`${path[0]}`)) return node ?? path;
  // A mesh takes one simulation, and a bone one chain.
  const holder = findNode(editor, asObject(editor.document.get(path)).node);
  return holder?.owner || path[0] === "chains" ? null : holder;
}

export const canDuplicate = (editor: Editor) => originalOf(editor) !== null;

export function duplicateSelection(editor: Editor) {
  const original = originalOf(editor);
  if (!original) return;
  change(editor, "duplicate", (draft) => {
    if ("title" in original) return duplicateNode(editor, draft, original);
    const { name: _, ...item } = asObject(valueAt(draft.scene, original));
    const taken = [...objectNames(draft.scene), titleOf(draft.scene, original)];
    const name = freeName(titleOf(draft.scene, original), taken);
    return draft.add(original[0] as List, { name, ...item });
  });
}
