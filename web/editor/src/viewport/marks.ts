// Draws what has no look of its own: bones, colliders, emitters, empty nodes and centres.
import { Chain, Collider, Jiggle, SoftBody } from "supple";
import { Matrix4, Quaternion, Vector3 } from "three";
import { asObject, isSamePath, type JsonObject } from "../document/json.js";
import type { Selection } from "../editor.js";
import { itemsOf } from "../simulation/reading.js";
import type { Run } from "../simulation/run.js";
import { toTransform } from "../simulation/values.js";
import {
  isFloor,
  matrixOf,
  placeOf,
  selectedNode,
  selectedObjects,
  selectionOfNode,
  selectionOfObject,
} from "./selected.js";
import { colors, overlays } from "./settings.js";
import type { Pen, Sketch } from "./sketch.js";
import { colliderWires, emitterWires, vector } from "./wires.js";

/** An emitter's `rotation` turns it only if it has three numbers or four. */
export function emitterPlace({ rotation, ...item }: JsonObject) {
  const turns = Array.isArray(rotation) && rotation.length > 2;
  return toTransform(turns ? { ...item, rotation } : item);
}

function drawBones(sketch: Sketch, run: Run, selection: Selection) {
  const { scene, cooked } = run.take;
  const jointsOf = (objects: number[]) =>
    new Set(
      objects.flatMap((i) =>
        scene.objects[i].kind === "chain" ? [...(scene.objects[i].joints ?? [])] : [],
      ),
    );
  const swinging = jointsOf([...scene.objects.keys()]);
  const chosen = jointsOf(selectedObjects(run, selection)).add(selectedNode(run, selection));
  const isAside = selection.kind === "item" && selection.path[0] !== "chains";
  const isBone = (node: number) => cooked.nodes[node]?.is_joint || swinging.has(node);
  const isShown = (node: number) => isBone(node) && (overlays.bones.peek() || chosen.has(node));
  const penOf = (node: number): Pen => ({
    color: chosen.has(node) ? colors.selected : swinging.has(node) ? colors.swinging : colors.bone,
    alpha: chosen.has(node) ? 1 : isAside ? 0.22 : 0.55,
    selects: selectionOfNode(run, node),
  });
  for (const [node, { parent }] of scene.nodes.entries()) {
    if (isBone(node) && isShown(parent))
      sketch.bone(placeOf(run, parent), placeOf(run, node), penOf(parent));
    if (isShown(node)) sketch.dots([placeOf(run, node)], chosen.has(node) ? 3 : 2, penOf(node));
  }
}

function drawEmptyNodes(sketch: Sketch, run: Run, selection: Selection) {
  const { scene, cooked } = run.take;
  const chosen = selectedNode(run, selection);
  const owners = new Set(cooked.nodes.map(({ owner }) => owner));
  for (const [node, { mesh }] of scene.nodes.entries()) {
    const isBare = mesh < 0 && cooked.nodes[node].owner < 0 && !owners.has(node);
    const isUsed = scene.objects.some((object) => object.node === node);
    const pen = {
      color: node === chosen ? colors.selected : colors.bone,
      selects: selectionOfNode(run, node),
    };
    if (node === chosen || (isBare && !isUsed)) sketch.dots([placeOf(run, node)], 3.5, pen);
  }
}

function drawCollider(sketch: Sketch, run: Run, object: number, collider: Collider, pen: Pen) {
  const geometry = collider.getGeometry();
  const { position, rotation, scale } = geometry.transform;
  const matrix = new Matrix4()
    .compose(vector(position), new Quaternion(...rotation), vector(scale))
    .premultiply(matrixOf(run, run.take.scene.objects[object].node));
  const eye = sketch.camera.position.clone().applyMatrix4(matrix.clone().invert());
  for (const wire of colliderWires(geometry, eye))
    sketch.line(
      wire.map((point) => point.clone().applyMatrix4(matrix)),
      pen,
    );
}

function drawEmitter(sketch: Sketch, run: Run, object: number, item: JsonObject, pen: Pen) {
  const { position, quaternion, scale } = emitterPlace(item);
  const matrix = new Matrix4()
    .compose(vector(position), quaternion, vector(scale))
    .premultiply(matrixOf(run, run.take.scene.objects[object].node));
  const center = new Vector3().setFromMatrixPosition(matrix);
  sketch.dots([center], 2.5, pen);
  sketch.ring(sketch.project(center), 7, pen);
  for (const wire of pen.color === colors.selected ? emitterWires(item) : [])
    sketch.line(
      wire.map((point) => point.clone().applyMatrix4(matrix)),
      { ...pen, alpha: 0.7 },
    );
}

function drawCentres(sketch: Sketch, handle: SoftBody | Chain | Jiggle) {
  const stats = handle.getStats();
  const isPinned = !("pinnedVertices" in stats) || stats.pinnedVertices > 0;
  const center = vector(
    "pivot" in stats
      ? stats.pivot
      : isPinned
        ? stats.pinCenter
        : (stats as { center: number[] }).center,
  );
  const pen = { color: colors.inertia, width: 1.5 };
  if ("center" in stats && isPinned) {
    sketch.line([center, vector(stats.center)], { ...pen, isDashed: true });
    sketch.dots([vector(stats.center)], 3, pen);
    sketch.label(vector(stats.center), "mass", colors.inertia);
  }
  sketch.dots([center], 3, pen);
  sketch.ring(sketch.project(center), 8, pen);
  sketch.label(center, isPinned ? "inertia" : "mass", colors.inertia);
}

/** Those that other emitters give birth in stand nowhere. */
function spawnedNames(scene: JsonObject): unknown[] {
  return itemsOf(scene.emitters)
    .flatMap((emitter) => [emitter, ...Object.values(asObject(emitter.states))])
    .flatMap((state) => itemsOf(asObject(state).events))
    .map(({ spawn }) => asObject(spawn).emitter);
}

export function drawMarks(sketch: Sketch, run: Run, selection: Selection, scene: JsonObject) {
  const { objects } = run.take.cooked;
  const chosen = selectedObjects(run, selection);
  const spawned = spawnedNames(scene);
  for (const [object, handle] of run.view.instance.objects.entries()) {
    const isChosen = chosen.includes(object);
    const { kind, name, shown } = run.take.scene.objects[object];
    const penOf = (color: string): Pen => ({
      color: isChosen ? colors.selected : color,
      alpha: isChosen ? 1 : 0.7,
      selects: selectionOfObject(run, object),
    });
    const isFirst = () => objects.findIndex((path) => isSamePath(path, objects[object])) === object;
    if (
      handle instanceof Collider &&
      (isChosen || (overlays.colliders.peek() && !(shown && isFloor(run, object))))
    )
      drawCollider(sketch, run, object, handle, penOf(colors.collider));
    if (kind === "emitter" && isFirst() && !spawned.includes(name)) {
      const item = itemsOf(scene.emitters)[objects[object][1] as number] ?? {};
      try {
        drawEmitter(sketch, run, object, item, penOf(colors.emitter));
      } catch {} // a value is malformed, as the cooker says
    }
    if (handle instanceof Chain && overlays.strain.peek())
      for (const { from, to } of handle.getBones().links)
        sketch.line([vector(from), vector(to)], { color: colors.swinging });
    const hasInertia =
      handle instanceof SoftBody || handle instanceof Chain || handle instanceof Jiggle;
    if (hasInertia && overlays.inertia.peek()) drawCentres(sketch, handle);
  }
  drawBones(sketch, run, selection);
  drawEmptyNodes(sketch, run, selection);
}
