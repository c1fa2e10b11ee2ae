// What a click selects.
import { type Object3D, SkinnedMesh, type Vector2 } from "three";
import type { Selection } from "../editor.js";
import type { Run } from "../simulation/run.js";
import { isFloor, selectionOfNode, selectionOfObject } from "./selected.js";
import type { Sketch } from "./sketch.js";

/** What is sketched lies over the picture, and so comes first. A floor counts as nothing. */
export function pick(run: Run, sketch: Sketch, at: Vector2): Selection {
  const { meshes, objects } = run.view;
  const solids = [...meshes, ...objects.filter((_, i) => !isFloor(run, i))].filter(
    (object): object is Object3D => Boolean(object?.visible),
  );
  for (const object of solids) {
    if (!(object instanceof SkinnedMesh)) continue;
    object.computeBoundingBox();
    object.computeBoundingSphere();
  }
  const [hit] = sketch.casterAt(at).intersectObjects(solids, false);
  const object = objects.indexOf(hit?.object);
  // The bones behind a cape would leave little of it to click.
  const sketched = sketch.pick(
    at,
    run.take.scene.objects[object]?.kind === "soft_body" ? 0 : undefined,
  );
  if (sketched || !hit) return sketched ?? { kind: "world" };
  return object >= 0
    ? selectionOfObject(run, object)
    : selectionOfNode(run, meshes.indexOf(hit.object));
}
