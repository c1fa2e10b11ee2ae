// What a node can be made into, each with settings that look right at once.
import { Vector3 } from "three";
import { asList, type JsonObject } from "../../document/json.js";
import type { Editor } from "../../editor.js";
import type { Path } from "../../scene_document.js";
import type { IconName } from "../../ui/icon.js";
import { change } from "./commands.js";
import { freeName, itemsOf, type ObjectList, objectLists, objectNames } from "./items.js";
import * as measure from "./measure.js";
import { descendants, freeNodeName, lineage, type NodeInfo, nameFor } from "./nodes.js";
import type { Draft } from "./references.js";

export interface Recipe {
  label: string;
  icon: IconName;
  title: string;
  run(): void;
}

/** The objects that are made of the node, or stand on it. */
export const objectsOn = (scene: JsonObject, { name }: NodeInfo): Path[] =>
  objectLists.flatMap((list) =>
    itemsOf(scene, list).flatMap((item, i) =>
      name && (item.node === name || asList(item.roots).includes(name)) ? [[list, i]] : [],
    ),
  );

export function needFloor(draft: Draft) {
  if (itemsOf(draft.scene, "colliders").length === 0)
    draft.add("colliders", { name: "floor", plane: {} });
}

export const hasFit = (scene: JsonObject, model: NodeInfo) =>
  itemsOf(scene, "colliders").some((item) => item.node === model.name && item.fit);

/** What a character wears is spared the motion of what it rides on, and its jumps from place to place. */
export function wornInertia(editor: Editor, draft: Draft, wearer: NodeInfo): JsonObject {
  const anchor = wearer.parent && nameFor(editor, draft, wearer.parent);
  return { ...(anchor && { anchor }), speed_limit: 3, smoothing: 0.1, teleport: "keep" };
}

function clothOf(editor: Editor, draft: Draft, node: NodeInfo): JsonObject {
  const cloth: JsonObject = { material: "cotton" };
  const faces = measure.meshOf(editor, node)?.triangleCount || 1000;
  const splits = Math.floor(Math.log(2048 / faces) / Math.log(4));
  if (faces < 256) cloth.subdivide = splits;
  if (faces > 12000) cloth.proxy = { vertices: 2000 };
  const wearer = lineage(node).find(({ hasModel }) => hasModel);
  const isWorn = lineage(node).some(({ source }) => source?.is_joint);
  const pin = isWorn && measure.sideMap(editor, node, measure.sides.top);
  if (!pin || !wearer) return cloth;
  if (!hasFit(draft.scene, wearer)) draft.add("colliders", { node: wearer.name, fit: {} });
  const length = Math.max(...measure.boundsOf(editor, node).getSize(new Vector3()).toArray());
  const share = (part: number) => measure.rounded(part * length);
  // Its collar keeps to the animated pose, since that is most likely inside a collider.
  const freedom = {
    depth: [
      [0.12, 0],
      [0.3, 0.12],
      [1, 1],
    ],
  };
  return {
    ...cloth,
    material: "leather",
    thickness: share(0.05),
    pin,
    skin: { max_distance: { to: share(1.2), map: freedom }, backstop: share(0.08) },
    inertia: wornInertia(editor, draft, wearer),
  };
}

function solidOf(editor: Editor, node: NodeInfo): JsonObject {
  const isDense = (measure.meshOf(editor, node)?.triangleCount ?? 0) > 6000;
  return { material: "jelly", ...(isDense && { proxy: { vertices: 1000 } }) };
}

function clonesOf(editor: Editor, node: NodeInfo): JsonObject {
  const size = measure.boundsOf(editor, node).getSize(new Vector3());
  const spacing = measure.rounded(1.15 * Math.max(...size.toArray()));
  return { clones: { grid: { count: [3, 2, 3], spacing } } };
}

function chainOf(editor: Editor, draft: Draft, root: NodeInfo): JsonObject {
  const guesses = [/hair|pony|braid/i, /tail/i, /skirt|dress|coat/i];
  const preset = ["hair", "tail", "skirt"][guesses.findIndex((guess) => guess.test(root.name))];
  const length = measure.boneLength(editor, root);
  return {
    name: freeName(preset ?? "chain", objectNames(draft.scene)),
    roots: [nameFor(editor, draft, root)],
    preset: preset ?? "tail",
    radius: measure.rounded(0.2 * length),
    tail: measure.rounded(length),
  };
}

function deformerOf(editor: Editor, draft: Draft, node: NodeInfo): JsonObject {
  const weights = measure.rampMap(editor, node);
  const tip = new Vector3(...weights.gradient.to).applyMatrix4(measure.worldMatrix(editor, node));
  const target = freeNodeName(editor, draft, `${node.title.replaceAll("/", "_")}_handle`);
  const keys = [0, 40, -40, 0].map((angle, i) => [[0, 1, 3, 4][i], [0, 0, angle]]);
  const rotation = { keys, interpolation: "smooth", loop: true };
  draft.add("nodes", { name: target, position: measure.pointOf(tip), rotation });
  return { target, weights };
}

export function recipesFor(editor: Editor, node: NodeInfo): Recipe[] {
  const scene = editor.document.value.value;
  const recipes: Recipe[] = [];
  type Keys = (draft: Draft) => JsonObject;
  const offer = (label: string, icon: IconName, title: string, list: ObjectList, keys: Keys) => {
    const work = (draft: Draft) => {
      if (list === "soft_bodies") needFloor(draft);
      const item = keys(draft);
      return draft.add(list, item.roots ? item : { node: nameFor(editor, draft, node), ...item });
    };
    const run = () => change(editor, `make ${label.toLowerCase()}`, work);
    recipes.push({ label, icon, title, run });
  };
  const used = objectsOn(scene, node).map(([list]) => list);
  const isFree = !used.some((list) => ["soft_bodies", "jiggles", "deformers"].includes(`${list}`));
  const isLine = measure.meshOf(editor, node)?.triangleCount === 0;

  if (node.hasMesh && isFree && isLine)
    offer("Rope", "rope", "Hangs from its first point", "soft_bodies", () => ({
      thickness: 0.015,
      pin: { vertices: [0] },
    }));
  if (node.hasMesh && isFree && !isLine) {
    offer("Cloth", "cloth", "Drapes, and blows in the wind", "soft_bodies", (draft) =>
      clothOf(editor, draft, node),
    );
    offer("Soft body", "ball", "Squashes, and springs back", "soft_bodies", () =>
      solidOf(editor, node),
    );
    offer("Rigid body", "mesh", "Tumbles in one piece", "soft_bodies", () => ({ mode: "rigid" }));
    offer("Clones", "clones", "Copies of it, joined by springs", "soft_bodies", () =>
      clonesOf(editor, node),
    );
    offer("Net", "rope", "Its edges become ropes", "soft_bodies", () => ({ mode: "line" }));
    offer("Jiggle", "jiggle", "Wobbles when it is moved", "jiggles", () => ({
      mask: measure.rampMap(editor, node),
    }));
    offer("Deformer", "deformer", "Bends to follow another node", "deformers", (draft) =>
      deformerOf(editor, draft, node),
    );
    if (!used.includes("colliders"))
      offer("Collider", "collider", "Others land on it", "colliders", () => ({ mesh: {} }));
  }
  const isBone = node.source?.is_joint || (!node.hasModel && node.children.length > 0);
  const swings = (other: NodeInfo) => objectsOn(scene, other).some(([list]) => list === "chains");
  if (isBone && ![...lineage(node), ...descendants(node)].some(swings))
    offer(
      "Chain",
      "chain",
      "It and the bones below it swing, as a tail or hair",
      "chains",
      (draft) => chainOf(editor, draft, node),
    );
  if (node.source?.has_spring_bones && !itemsOf(scene, "chains").some((chain) => chain.vrm))
    offer("Spring bones", "chain", "Plays the avatar's own", "chains", () => ({ vrm: true }));
  const hasBones = descendants(node).some(({ source }) => source?.is_joint);
  if (node.hasModel && hasBones && !hasFit(scene, node))
    offer("Fitted colliders", "collider", "Capsules on its bones", "colliders", () => ({
      fit: {},
    }));
  if (!node.hasModel && isFree)
    offer("Emitter", "emitter", "Gives off particles", "emitters", (draft) => ({
      name: freeName("sparkle", objectNames(draft.scene)),
      ...(node.hasMesh && !isLine && { shape: { mesh: { from: "surface" } } }),
      ...sparkle,
    }));
  return recipes;
}

const sparkle: JsonObject = {
  rate: 200,
  life: [0.6, 1.2],
  speed: [0.2, 0.6],
  spread: 360,
  gravity_scale: 0,
  size: { start: 0.08, end: 0.02 },
  color: "#ffc060",
  render: { blend: "add" },
};
