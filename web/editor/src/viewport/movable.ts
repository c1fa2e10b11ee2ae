// What the gizmo can move, and what that writes to the scene.
import { Collider } from "supple";
import { Euler, MathUtils, type Matrix4, Quaternion, Vector3 } from "three";
import { asList, asObject, type JsonObject } from "../document/json.js";
import type { Editor } from "../editor.js";
import type { Edit, Json, Path } from "../scene_document.js";
import { type Maybe, numbersOf } from "../simulation/reading.js";
import type { Run } from "../simulation/run.js";
import { firstOf } from "../simulation/values.js";
import { tidy } from "./gesture.js";
import { emitterPlace } from "./marks.js";
import { entryOf, findNode, matrixOf, selectedNode, selectedObjects } from "./selected.js";
import { vector } from "./wires.js";

export type Mode = "move" | "rotate" | "scale";
export type Pose = { position: Vector3; quaternion: Quaternion; scale: Vector3 };

export interface Movable {
  /** Of the space that `pose` is in. */
  space: Matrix4;
  pose: Pose;
  /** What must be in the document first. */
  setup: Edit[];
  /** The plain values that give it this pose. None if it cannot change in that way. */
  write(mode: Mode, pose: Pose): Edit[];
}

const listOf = (xyz: Vector3) => xyz.toArray().map((x) => tidy(x, 0.1));

/** In the form that `old` has. Keyed degrees stay within half a turn of the key before. */
function rotationLike(old: Maybe, quaternion: Quaternion, time: number): number[] {
  if (asList(firstOf(old)).length === 4) return quaternion.toArray().map((x) => tidy(x, 0.01));
  const keys = asList(asObject(old).keys) as [number, Json][];
  const near = numbersOf(keys.filter(([at]) => at <= time).at(-1)?.[1] ?? firstOf(old) ?? 0, 3);
  const euler = new Euler().setFromQuaternion(quaternion, "ZYX");
  const [x, y, z] = [euler.x, euler.y, euler.z].map(MathUtils.radToDeg);
  const [a, b] = [
    [x, y, z],
    [x + 180, 180 - y, z + 180],
  ].map((angles) =>
    angles.map((angle, i) => tidy(angle + 360 * Math.round((near[i] - angle) / 360), 10)),
  );
  const distance = (angles: number[]) => vector(angles).distanceTo(vector(near));
  return distance(b) < distance(a) ? b : a;
}

function writePose(path: Path, item: JsonObject, time: number): Movable["write"] {
  return (mode, { position, quaternion, scale }) => {
    if (mode === "move") return [{ path: [...path, "position"], value: listOf(position) }];
    if (mode === "rotate")
      return [
        { path: [...path, "rotation"], value: rotationLike(item.rotation, quaternion, time) },
      ];
    const [x, y, z] = scale.toArray().map((each) => Number(each.toPrecision(4)));
    return [{ path: [...path, "scale"], value: x === y && y === z ? x : [x, y, z] }];
  };
}

function ofNode({ document }: Editor, run: Run, node: number): Movable {
  const listed = entryOf(run, document, node);
  const path = ["nodes", listed >= 0 ? listed : asList(document.get(["nodes"])).length];
  const item = asObject(document.get(path));
  const { position, quaternion, scale } = run.view.nodes[node];
  const pose = { position: position.clone(), quaternion: quaternion.clone(), scale: scale.clone() };
  const write = writePose(path, item, run.time);
  const points = asList(asObject(item.path).points) as number[][];
  return {
    space: matrixOf(run, run.take.scene.nodes[node].parent),
    pose,
    setup: listed >= 0 ? [] : [{ path, value: { name: run.take.cooked.nodes[node].reference } }],
    write(mode, to) {
      if (mode !== "move" || !item.path) return write(mode, to);
      const moved = points.map((point) =>
        listOf(vector(point).add(to.position).sub(pose.position)),
      );
      return [{ path: [...path, "path", "points"], value: moved }];
    },
  };
}

function ofCollider(collider: Collider, path: Path, space: Matrix4): Movable {
  const { shape, plane, sphere, capsule, box } = collider.getGeometry();
  const [from, to, normal] = [
    vector(capsule.from),
    vector(capsule.to),
    vector(plane.normal).normalize(),
  ];
  const centers: Record<string, Vector3> = {
    plane: normal.clone().multiplyScalar(plane.offset),
    sphere: vector(sphere.center),
    box: vector(box.center),
  };
  const center = centers[shape] ?? from.clone().lerp(to, 0.5);
  const valuesFor = (mode: Mode, { position, quaternion, scale }: Pose): JsonObject => {
    const factor = Math.abs(
      scale.toArray().reduce((a, b) => (Math.abs(b - 1) > Math.abs(a - 1) ? b : a)),
    );
    const sized = (length: number) => tidy(length * factor, 0.1);
    if (shape === "plane") {
      const turned = normal.clone().applyQuaternion(quaternion);
      const offset = tidy(position.dot(turned), 0.1);
      return mode === "move"
        ? { offset }
        : mode === "rotate"
          ? { normal: listOf(turned), offset }
          : {};
    }
    if (shape === "capsule") {
      const end = (point: Vector3) =>
        listOf(point.clone().sub(center).multiply(scale).applyQuaternion(quaternion).add(position));
      const ends = { from: end(from), to: end(to) };
      if (mode !== "scale") return ends;
      const taper = capsule.endRadius ? { end_radius: sized(capsule.endRadius) } : undefined;
      return { ...ends, radius: sized(capsule.radius), ...taper };
    }
    if (mode !== "scale") return mode === "move" ? { center: listOf(position) } : {};
    if (shape === "sphere") return { radius: sized(sphere.radius) };
    return { size: listOf(vector(box.size).multiply(scale)).map(Math.abs) };
  };
  return {
    space,
    pose: { position: center, quaternion: new Quaternion(), scale: new Vector3(1, 1, 1) },
    setup: [],
    write: (mode, pose) =>
      Object.entries(valuesFor(mode, pose)).map(([key, value]) => ({
        path: [...path, shape, key],
        value,
      })),
  };
}

/** What stands on a node is moved by that node, unless it has a place of its own in it. */
export function findMovable(editor: Editor, run: Run, mode: Mode): Movable | null {
  const selection = editor.selection.peek();
  const [object] = selectedObjects(run, selection);
  let node = selectedNode(run, selection);
  if (selection.kind === "item" && object !== undefined) {
    const { path } = selection;
    const item = asObject(editor.document.get(path));
    const { kind, node: holder, joints } = run.take.scene.objects[object];
    const [handle, space] = [run.view.instance.objects[object], matrixOf(run, holder)];
    if (kind === "emitter") {
      const { position, quaternion, scale } = emitterPlace(item);
      const pose = { position: vector(position), quaternion, scale: vector(scale) };
      const { rotation, ...unturned } = item;
      const write = writePose(path, asList(rotation).length > 2 ? item : unturned, 0);
      // Its `rotation` may be that of its particles, which must not be written over.
      const isTaken = mode === "rotate" && rotation !== undefined && asList(rotation).length < 3;
      if (!isTaken) return { space, pose, setup: [], write };
    }
    const isDrawnByNode = run.take.scene.nodes[holder]?.mesh >= 0;
    const isSimple = item.plane || item.sphere || item.capsule || item.box;
    if (handle instanceof Collider && isSimple && !isDrawnByNode) {
      const movable = ofCollider(handle, path, space);
      if (movable.write(mode, movable.pose).length > 0) return movable;
    }
    node = kind === "chain" ? (joints?.[0] ?? -1) : findNode(run, item.node);
    if (node < 0 && !item.fit) node = holder;
  }
  return node >= 0 ? ofNode(editor, run, node) : null;
}
