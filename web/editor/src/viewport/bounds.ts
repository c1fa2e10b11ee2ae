// Finds what a scene, or a part of it, takes up.
import { Emitter } from "supple";
import { Box3, type Object3D, SkinnedMesh, Vector3 } from "three";
import type { Selection } from "../editor.js";
import { Run } from "../simulation/run.js";
import { drawnFor, isFloor, placeOf, selectedNode, selectedObjects } from "./selected.js";

const SAMPLES = 12;
const BUDGET = 250; // ms of playing ahead

function addMesh(box: Box3, object: Object3D | null, shift = new Vector3()) {
  // Strands are drawn in the world, and keep no bounds.
  if (!object?.visible || !object.matrixWorldAutoUpdate) return;
  if (object instanceof SkinnedMesh) object.computeBoundingBox();
  box.union(new Box3().setFromObject(object).translate(shift));
}

function someParticles(emitter: Emitter): Vector3[] {
  const positions = new Float32Array(3 * emitter.capacity);
  const count = emitter.read({ positions });
  const stride = Math.ceil(count / 300);
  return Array.from({ length: count && Math.floor(count / stride) }, (_, i) =>
    new Vector3().fromArray(positions, 3 * i * stride),
  );
}

/** Leaves out the strays. */
function boxOfMost(points: Vector3[]): Box3 {
  const box = new Box3();
  for (const axis of points.length ? (["x", "y", "z"] as const) : []) {
    const sorted = points.map((point) => point[axis]).sort((a, b) => a - b);
    [box.min[axis], box.max[axis]] = [0.02, 0.98].map(
      (at) => sorted[Math.floor(at * sorted.length)],
    );
  }
  return box;
}

/** Plays the scene ahead in a world of its own. What moves with a followed node counts as still. */
function measureAction(shown: Run, only?: number[]): Box3 {
  const run = new Run(shown.take, shown.textures);
  const { view, objects } = run.take.scene;
  const [box, particles] = [new Box3(), [] as Vector3[]];
  const deadline = performance.now() + BUDGET;
  // What falls for ever, or flies off, is framed where it starts.
  const hasGround = objects.some((_, i) => isFloor(run, i));
  for (let sample = 0; sample <= SAMPLES; sample++) {
    const isThere = sample === 0 || run.catchUp((view.duration * sample) / SAMPLES, deadline);
    run.stage.pull();
    run.view.root.updateMatrixWorld();
    const shift = placeOf(shown, view.follow).sub(placeOf(run, view.follow));
    const drawn = run.view.objects.filter(
      (_, i) => objects[i].kind !== "emitter" && !isFloor(run, i),
    );
    if (!only && (sample === 0 || hasGround))
      for (const object of [...run.view.meshes, ...drawn]) addMesh(box, object, shift);
    for (const [i, handle] of run.view.instance.objects.entries()) {
      if (!(handle instanceof Emitter) || (only && !only.includes(i))) continue;
      particles.push(...someParticles(handle).map((point) => point.add(shift)));
      if (sample === 0 && objects[i].node >= 0) box.expandByPoint(placeOf(shown, objects[i].node));
    }
    if (!isThere) break;
  }
  run.dispose();
  if (box.isEmpty() && hasGround && particles.length && !only) box.expandByPoint(new Vector3());
  return box.union(boxOfMost(particles));
}

/** Of the selection if that shows as anything, and otherwise of the whole scene. It may be empty. */
export function boundsOf(run: Run, selection: Selection): Box3 {
  const { scene } = run.take;
  const box = new Box3();
  const objects = selectedObjects(run, selection);
  if (objects.some((i) => scene.objects[i].kind === "emitter")) return measureAction(run, objects);
  for (const object of drawnFor(run, selection)) addMesh(box, object);
  const nodes = new Set(objects.flatMap((i) => [...(scene.objects[i].joints ?? [])]));
  const node = selectedNode(run, selection);
  if (node >= 0 && box.isEmpty()) nodes.add(node);
  for (const [i, { parent }] of scene.nodes.entries()) if (nodes.has(parent)) nodes.add(i);
  if (nodes.size > 1) for (const each of nodes) box.expandByPoint(placeOf(run, each));
  return box.isEmpty() ? measureAction(run) : box;
}
