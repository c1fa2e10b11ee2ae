// The scene's nodes: those that it lists, and those that its models bring.
import type { Scene } from "supple";
import { asList, asObject, type JsonObject, valueAt } from "../../document/json.js";
import type { Editor, Selection } from "../../editor.js";
import type { Path } from "../../scene_document.js";
import type { NodeSource } from "../../server.js";
import { asText, freeName, itemsOf, namesOf, titleOf } from "./items.js";
import { type Draft, rename } from "./references.js";

export interface NodeInfo {
  /** Empty for one that has no name. */
  name: string;
  title: string;
  selection: Selection;
  /** Of its item in "nodes". */
  path: Path | null;
  /** In the scene that plays, or -1. */
  index: number;
  source: NodeSource | null;
  parent: NodeInfo | null;
  /** The node whose model it is part of. */
  owner: NodeInfo | null;
  children: NodeInfo[];
  hasMesh: boolean;
  hasModel: boolean;
}

function listNodes(scene: JsonObject, playing: Scene | null, sources: NodeSource[]): NodeInfo[] {
  const entries = itemsOf(scene, "nodes");
  const byName = new Map<string, NodeInfo>();
  const all: NodeInfo[] = [];
  const add = (name: string, entry: number) => {
    const path = entry < 0 ? null : ["nodes", entry];
    const index = sources.findIndex((s) => (name ? s.reference === name : s.entry === entry));
    const source = sources[index] ?? null;
    const reference = name || source?.reference;
    const node: NodeInfo = {
      name,
      title: name || titleOf(scene, path ?? []),
      selection: reference ? { kind: "node", reference } : { kind: "item", path: path ?? [] },
      path,
      index,
      source,
      parent: null,
      owner: null,
      children: [],
      hasMesh: entries[entry]?.mesh !== undefined || (playing?.nodes[index]?.mesh ?? -1) >= 0,
      hasModel: entries[entry]?.model !== undefined || (name === "model" && "model" in scene),
    };
    if (reference) byName.set(reference, node);
    all.push(node);
  };
  const names = entries.map((entry) => asText(entry.name) ?? "");
  if ("model" in scene && !names.includes("model")) add("model", -1);
  for (const [entry, name] of names.entries()) add(name, entry);
  for (const { reference, owner } of sources)
    if (byName.get(sources[owner]?.reference)?.hasModel && !byName.has(reference))
      add(reference, -1);

  const byIndex = new Map(all.map((node) => [node.index, node]));
  byIndex.delete(-1);
  for (const node of all) {
    node.owner = byIndex.get(node.source?.owner ?? -1) ?? null;
    const given = node.path && asText(asObject(valueAt(scene, node.path)).parent);
    const own = node.owner && byIndex.get(playing?.nodes[node.index].parent ?? -1);
    const parent = (given ? byName.get(given) : own) ?? null;
    // A scene with a cycle has an error, and must still be shown.
    if (parent && !lineage(parent).includes(node)) node.parent = parent;
    node.parent?.children.push(node);
  }
  return all;
}

/** The node, and all above it. */
export const lineage = (node: NodeInfo | null): NodeInfo[] =>
  node ? [node, ...lineage(node.parent)] : [];

export const descendants = (node: NodeInfo): NodeInfo[] =>
  node.children.flatMap((child) => [child, ...descendants(child)]);

let last: { inputs: unknown[]; nodes: NodeInfo[] } | undefined;

export function nodesOf({ document, simulation }: Editor): NodeInfo[] {
  const [scene, current] = [document.value.value, simulation.current.value];
  const inputs = [scene.nodes, scene.model, current];
  if (!last?.inputs.every((input, i) => input === inputs[i]))
    last = { inputs, nodes: listNodes(scene, current?.scene ?? null, current?.cooked.nodes ?? []) };
  return last.nodes;
}

export const findNode = (editor: Editor, name: unknown) =>
  nodesOf(editor).find((node) => name && node.name === name) ?? null;

export const keyOf = (selection: Selection) => JSON.stringify(Object.values(selection));

export function selectedNode(editor: Editor): NodeInfo | null {
  const key = keyOf(editor.selection.value);
  const isIt = ({ selection, path }: NodeInfo) =>
    keyOf(selection) === key || (path && keyOf({ kind: "item", path }) === key);
  return nodesOf(editor).find(isIt) ?? null;
}

/** Of the selection in the document: empty for the world, and null for a node that is not listed. */
export function selectedPath(editor: Editor): Path | null {
  const selection = editor.selection.value;
  if (selection.kind === "node") return selectedNode(editor)?.path ?? null;
  return selection.kind === "item" ? selection.path : [];
}

/** The model that the selection is, is part of or rides on; or else the only one. */
export function modelAtHand(editor: Editor): NodeInfo | null {
  const path = selectedPath(editor);
  const item = asObject(path ? editor.document.get(path) : undefined);
  const node = selectedNode(editor) ?? findNode(editor, item.node ?? asList(item.roots)[0]);
  const models = nodesOf(editor).filter(({ hasModel }) => hasModel);
  return lineage(node).find(({ hasModel }) => hasModel) ?? (models.length === 1 ? models[0] : null);
}

export const freeNodeName = (editor: Editor, draft: Draft, wanted: string) =>
  freeName(wanted, [...nodesOf(editor).map(({ name }) => name), ...namesOf(draft.scene, "nodes")]);

/** Its name, which it is given if it has none. */
export function nameFor(editor: Editor, draft: Draft, node: NodeInfo): string {
  if (node.name || !node.path) return node.name;
  const name = freeNodeName(editor, draft, node.title);
  rename(draft, node.path, name);
  return name;
}
