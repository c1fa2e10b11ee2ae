// Sizes and directions in the scene at rest, from which new objects take their defaults.
import { Box3, Euler, MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import type { JsonObject } from "../../document/json.js";
import type { Editor } from "../../editor.js";
import { descendants, type NodeInfo } from "./nodes.js";

export const rounded = (value: number) => Number(value.toPrecision(3));
export const pointOf = (vector: Vector3) => vector.toArray().map((x) => Number(x.toFixed(4)));

/** A quaternion as a scene's turns about X, then Y, then Z. */
export function degreesOf(quaternion: number[]): number[] {
  const { x, y, z } = new Euler().setFromQuaternion(
    new Quaternion(...quaternion).normalize(),
    "ZYX",
  );
  return [x, y, z].map((angle) => Number(MathUtils.radToDeg(angle).toFixed(2)) + 0);
}

function matrixOf(editor: Editor, index: number): Matrix4 {
  const node = editor.simulation.current.value?.scene.nodes[index];
  if (!node) return new Matrix4();
  const { position, rotation, scale } = node.transform;
  const own = new Matrix4();
  own.compose(new Vector3(...position), new Quaternion(...rotation), new Vector3(...scale));
  return own.premultiply(matrixOf(editor, node.parent));
}

export const worldMatrix = (editor: Editor, node: NodeInfo | null) =>
  matrixOf(editor, node?.index ?? -1);

export const placeOf = (editor: Editor, node: NodeInfo) =>
  new Vector3().setFromMatrixPosition(worldMatrix(editor, node));

export function meshOf(editor: Editor, node: NodeInfo | null) {
  const scene = editor.simulation.current.value?.scene;
  return scene?.meshes[scene.nodes[node?.index ?? -1]?.mesh] ?? null;
}

/** In the node's own space. */
export function boundsOf(editor: Editor, node: NodeInfo | null): Box3 {
  const positions = meshOf(editor, node)?.positions;
  return new Box3().setFromArray(positions ?? [-0.5, -0.5, -0.5, 0.5, 0.5, 0.5]);
}

export const sides = {
  top: new Vector3(0, 1, 0),
  bottom: new Vector3(0, -1, 0),
  left: new Vector3(-1, 0, 0),
  right: new Vector3(1, 0, 0),
  front: new Vector3(0, 0, 1),
  back: new Vector3(0, 0, -1),
};

/** The mesh's own axis that runs most nearly this way in the world, or null if it is flat that way. */
export function axisToward(editor: Editor, node: NodeInfo | null, way: Vector3) {
  const local = way.clone().transformDirection(worldMatrix(editor, node).invert()).toArray();
  const size = boundsOf(editor, node).getSize(new Vector3());
  const nearness = local.map((x, i) =>
    size.getComponent(i) > 1e-3 * size.length() ? Math.abs(x) : 0,
  );
  const axis = nearness.indexOf(Math.max(...nearness));
  return nearness[axis] > 0.3 ? { axis, sign: Math.sign(local[axis]) } : null;
}

/** A box round the vertices at one side of the mesh. */
export function sideMap(editor: Editor, node: NodeInfo | null, way: Vector3): JsonObject | null {
  const toward = axisToward(editor, node, way);
  if (!toward) return null;
  const { axis, sign } = toward;
  const bounds = boundsOf(editor, node);
  const size = bounds.getSize(new Vector3());
  const depth = size.getComponent(axis) * (Math.min(...size.toArray()) > 0 ? 0.08 : 0.01);
  const edge = (sign > 0 ? bounds.max : bounds.min).getComponent(axis) - sign * depth;
  bounds.expandByScalar(0.05 * size.length());
  (sign > 0 ? bounds.min : bounds.max).setComponent(axis, edge);
  return { box: { min: pointOf(bounds.min), max: pointOf(bounds.max) } };
}

/** A gradient through the mesh, from 0 at its bottom to 1 at its top, or else along its length. */
export function rampMap(editor: Editor, node: NodeInfo | null) {
  const bounds = boundsOf(editor, node);
  const size = bounds.getSize(new Vector3()).toArray();
  const longest = { axis: size.indexOf(Math.max(...size)), sign: 1 };
  const { axis, sign } = axisToward(editor, node, sides.top) ?? longest;
  const center = bounds.getCenter(new Vector3());
  const half = new Vector3().setComponent(axis, (sign * size[axis]) / 2);
  return { gradient: { from: pointOf(center.clone().sub(half)), to: pointOf(center.add(half)) } };
}

/** The mean length of the bones from `root` down, in the space of its model. */
export function boneLength(editor: Editor, root: NodeInfo): number {
  const below = descendants(root);
  const lengths = (below.length ? below : [root]).map((joint) =>
    placeOf(editor, joint).distanceTo(placeOf(editor, joint.parent ?? joint)),
  );
  const scale = worldMatrix(editor, root.owner ?? root.parent).getMaxScaleOnAxis();
  return lengths.reduce((sum, length) => sum + length) / lengths.length / scale || 0.1;
}

/** Of all the meshes, in the world. */
export function sceneBounds(editor: Editor, nodes: NodeInfo[]): Box3 {
  const bounds = new Box3();
  for (const node of nodes.filter(({ hasMesh }) => hasMesh))
    bounds.union(boundsOf(editor, node).applyMatrix4(worldMatrix(editor, node)));
  return bounds;
}
