// A baked character as three.js poses it, and how deep a point is in it.
import { AnimationMixer, Box3, LoopOnce, Triangle, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/** Loads a GLB without its textures. Returns `trianglesAt(time, name)`, for the meshes of a node. */
export async function loadFigure(bytes) {
  const loader = new GLTFLoader().register(() => ({ name: "bare", loadTexture: async () => null }));
  const { scene, animations } = await loader.parseAsync(new Uint8Array(bytes).buffer, "");
  const mixer = new AnimationMixer(scene);
  const action = mixer.clipAction(animations[0]).setLoop(LoopOnce);
  action.clampWhenFinished = true;

  return (time, name) => {
    action.reset().play();
    mixer.setTime(time);
    scene.updateMatrixWorld(true);
    return scene.getObjectByName(name).getObjectsByProperty("isMesh", true).flatMap(posedTriangles);
  };
}

function posedTriangles(mesh) {
  const { index, attributes } = mesh.geometry;
  const points = Array.from({ length: attributes.position.count }, (_, v) =>
    mesh.localToWorld(mesh.getVertexPosition(v, new Vector3())),
  );
  const corners = index ? Array.from(index.array, (v) => points[v]) : points;
  return Array.from(
    { length: corners.length / 3 },
    (_, t) => new Triangle(...corners.slice(3 * t, 3 * t + 3)),
  );
}

const [a, b, c] = [new Vector3(), new Vector3(), new Vector3()];

// By the solid angles of van Oosterom and Strackee (1983), so small holes do not matter.
function windingNumber(triangles, point) {
  let sum = 0;
  for (const triangle of triangles) {
    const la = Math.sqrt(a.subVectors(triangle.a, point).lengthSq());
    const lb = Math.sqrt(b.subVectors(triangle.b, point).lengthSq());
    const lc = Math.sqrt(c.subVectors(triangle.c, point).lengthSq());
    const across = la * lb * lc + a.dot(b) * lc + b.dot(c) * la + c.dot(a) * lb;
    sum += Math.atan2(a.dot(b.cross(c)), across);
  }
  return sum / (2 * Math.PI);
}

/** Metres: how far the deepest of some `[x, y, z]` is inside a mesh, or 0. */
export function deepestInside(triangles, positions) {
  const box = new Box3().setFromPoints(triangles.flatMap((each) => [each.a, each.b, each.c]));
  const depths = positions
    .map((position) => new Vector3(...position))
    .filter((point) => box.containsPoint(point) && windingNumber(triangles, point) > 0.5)
    .map((point) =>
      Math.min(...triangles.map((each) => each.closestPointToPoint(point, a).distanceTo(point))),
    );
  return Math.max(0, ...depths);
}
