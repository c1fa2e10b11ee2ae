// Puts a simulated surface in place of a caller's own geometry.
import { type Line, LineSegments, Mesh } from "three";
import type { Deformer, Jiggle, Node, SoftBody } from "../index.js";
import type { View } from "./link.js";
import { Surface } from "./surface.js";

export function driveMesh(
  source: SoftBody | Jiggle | Deformer,
  original: Mesh | Line,
  node: Node,
  indices: Uint32Array,
): View & { object: Mesh | Line } {
  const { geometry, material, castShadow, receiveShadow, renderOrder } = original;
  const { mask } = original.layers;
  const isLines = "isLine" in original;
  const surface = new Surface(source, node, geometry, indices, isLines);

  // three.js would skin the vertices a second time, or join the segments up, so a child draws those.
  let object = original;
  if ("isSkinnedMesh" in original || (isLines && !("isLineSegments" in original))) {
    object = new (isLines ? LineSegments : Mesh)(surface.geometry, material);
    Object.assign(object, { castShadow, receiveShadow, renderOrder }).layers.mask = mask;
    original.add(object).layers.disableAll();
  } else original.geometry = surface.geometry;

  return {
    object,
    pull: () => surface.pull(),
    dispose() {
      surface.dispose();
      original.geometry = geometry;
      if (object === original) return;
      original.remove(object).layers.mask = mask;
    },
  };
}
