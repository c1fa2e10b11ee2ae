// The lines that the outliner shows.
import type { Editor, Selection } from "../editor.js";
import type { Path } from "../scene_document.js";
import { type KindName, kindOfItem, kindOfNode } from "./kinds.js";
import { itemsOf, type ObjectList, objectLists, titleOf } from "./scene/items.js";
import { descendants, keyOf, type NodeInfo, nodesOf } from "./scene/nodes.js";

export interface Line {
  title: string;
  kind: KindName;
  selection: Selection;
  /** Where its problems are. */
  paths: Path[];
  depth?: number;
  /** Undefined if it has no children. */
  isOpen?: boolean;
}

/** Whether each node that has been folded or unfolded is open, by its key. */
export type Folds = Record<string, boolean>;

// One click unfolds a whole skeleton.
const startsFolded = (node: NodeInfo) =>
  !!node.source?.is_joint && !node.parent?.source?.is_joint && descendants(node).length > 30;

function linesOf(node: NodeInfo, depth: number, folds: Folds, isSearch: boolean): Line[] {
  const { title, selection, children } = node;
  const isOpen = folds[keyOf(selection)] ?? !startsFolded(node);
  const paths = [
    ...(node.path ? [node.path] : []),
    ...(node.name === "model" ? [["model"], ["clip"]] : []),
  ];
  const line = { title, selection, paths, kind: kindOfNode(node) };
  const meshesFirst = [...children].sort((a, b) => Number(b.hasMesh) - Number(a.hasMesh));
  // A folded skeleton still shows what it carries, such as a cape.
  const carried = (bone: NodeInfo): NodeInfo[] =>
    bone.children.flatMap((child) => (child.hasMesh ? [child] : carried(child)));
  const shown = isOpen || isSearch ? meshesFirst : node.source?.is_joint ? carried(node) : [];
  const below = shown.flatMap((child) => linesOf(child, depth + 1, folds, isSearch));
  return [
    isSearch ? line : { ...line, depth, isOpen: children.length ? isOpen : undefined },
    ...below,
  ];
}

/** The groups of lines that match `search`. */
export function outline(editor: Editor, folds: Folds, search: string) {
  const scene = editor.document.value.value;
  const wanted = search.trim().toLowerCase();
  const matches = ({ title, kind }: Line) => `${title} ${kind[0]}`.toLowerCase().includes(wanted);
  const objectLines = (lists: readonly ObjectList[]): Line[] =>
    lists.flatMap((list) =>
      itemsOf(scene, list).map((_, i) => {
        const path = [list, i];
        return {
          title: titleOf(scene, path),
          kind: kindOfItem(editor, path),
          selection: { kind: "item", path },
          paths: [path],
        };
      }),
    );
  const world: Line = {
    title: "World",
    kind: ["Gravity, wind and time", "world"],
    selection: { kind: "world" },
    paths: [],
  };
  const groups: [string, Line[]][] = [
    ["", [world]],
    ["Simulated", objectLines(objectLists.filter((list) => list !== "colliders"))],
    ["Colliders", objectLines(["colliders"])],
    [
      "Nodes",
      nodesOf(editor)
        .filter(({ parent }) => !parent)
        .flatMap((node) => linesOf(node, 0, folds, wanted !== "")),
    ],
  ];
  return groups
    .map(([heading, lines]) => ({ heading, lines: lines.filter(matches) }))
    .filter(({ lines }) => lines.length);
}
