// Finds what a selection means in the run on show, and back.
import { type Matrix4, type Object3D, Vector3 } from "three";
import { asObject, isSamePath } from "../document/json.js";
import type { Selection } from "../editor.js";
import type { Path, SceneDocument } from "../scene_document.js";
import { itemsOf } from "../simulation/reading.js";
import type { Run } from "../simulation/run.js";

export const objectsAt = (run: Run, path: Path): number[] =>
  run.take.cooked.objects.flatMap((made, i) => (isSamePath(made, path.slice(0, 2)) ? [i] : []));

export const selectedObjects = (run: Run, selection: Selection): number[] =>
  selection.kind === "item" ? objectsAt(run, selection.path) : [];

export const findNode = (run: Run, reference: unknown): number =>
  run.take.cooked.nodes.findIndex((node) => node.reference === reference);

export const selectedNode = (run: Run, selection: Selection): number =>
  selection.kind === "node" ? findNode(run, selection.reference) : -1;

export const selectionOfNode = (run: Run, node: number): Selection => ({
  kind: "node",
  reference: run.take.cooked.nodes[node].reference,
});

export const selectionOfObject = (run: Run, object: number): Selection => ({
  kind: "item",
  path: run.take.cooked.objects[object],
});

/** The node's place in "nodes", or -1. The document may have listed it since the run was cooked. */
export function entryOf(run: Run, document: SceneDocument, node: number): number {
  const { reference, entry } = run.take.cooked.nodes[node];
  const named = itemsOf(document.get(["nodes"])).findIndex(({ name }) => name === reference);
  return named >= 0 ? named : (entry ?? -1);
}

export function nodeAt(run: Run, document: SceneDocument, entry: number): number {
  const named = findNode(run, asObject(document.get(["nodes", entry])).name);
  return named >= 0 ? named : run.take.cooked.nodes.findIndex((node) => node.entry === entry);
}

/** Of the world itself for -1. */
export const matrixOf = (run: Run, node: number): Matrix4 =>
  (run.view.nodes[node] ?? run.view.root).matrixWorld;

export const placeOf = (run: Run, node: number) =>
  new Vector3().setFromMatrixPosition(matrixOf(run, node));

export function isFloor(run: Run, object: number): boolean {
  const handle = run.view.instance.objects[object];
  return handle !== null && "getGeometry" in handle && handle.getGeometry().shape === "plane";
}

/** The meshes that show a selection. Particles and planes are not among them. */
export function drawnFor(run: Run, selection: Selection): Object3D[] {
  const { scene, cooked } = run.take;
  const node = selectedNode(run, selection);
  const chosen = selectedObjects(run, selection);
  const nodes = scene.nodes.map(
    (_, i) => node >= 0 && (i === node || cooked.nodes[i].owner === node),
  );
  for (const object of chosen) {
    const { kind, node, shown, joints } = scene.objects[object];
    if (kind === "collider" && !shown && node >= 0 && !cooked.nodes[node].is_joint)
      nodes[node] = true;
    for (const joint of (kind === "chain" && joints) || []) nodes[joint] = true;
  }
  const objects = run.view.objects.filter((_, i) => {
    const { kind, node, mesh } = scene.objects[i];
    return (
      kind !== "emitter" && !isFloor(run, i) && (chosen.includes(i) || (mesh >= 0 && nodes[node]))
    );
  });
  return [...run.view.meshes.filter((_, i) => nodes[i]), ...objects].filter(
    (each) => each !== null,
  );
}
