// What a map weighs: the vertices of a mesh, clones, or the joints of a chain.
import { Chain, Emitter, type SceneMesh } from "supple";
import { type Mesh, type Object3D, Vector3 } from "three";
import { asObject } from "../../document/json.js";
import type { Path } from "../../scene_document.js";
import { itemsOf } from "../../simulation/reading.js";
import type { Run } from "../../simulation/run.js";
import { sourceOf, spread } from "../../simulation/spread.js";
import { objectsAt, placeOf } from "../selected.js";
import { edgesOf, nearestPairs } from "../strain.js";
import { Neighbours } from "./brush.js";

export interface Subject {
  /** Of the weights in the scene. They are those of the first points. */
  count: number;
  /** Of those that are drawn. */
  pointCount: number;
  triangles: Uint32Array | null;
  /** What the heat map stands in for. */
  drawn: Object3D | null;
  /** It has more vertices than can be painted. */
  isSubdivided: boolean;
  findNeighbours(): Neighbours;
  spread(values: Float32Array): Float32Array;
  /** Writes each point, in the world. */
  read(positions: Float32Array): void;
}

function ofChain(run: Run, joints: number[]): Subject {
  const { nodes } = run.take.scene;
  const edges = joints.flatMap((joint, i) => {
    const parent = joints.indexOf(nodes[joint].parent);
    return parent < 0 ? [] : [i, parent];
  });
  return {
    count: joints.length,
    pointCount: joints.length,
    triangles: null,
    drawn: null,
    isSubdivided: false,
    findNeighbours: () =>
      new Neighbours(
        joints.flatMap((_, i) => [i, 0, 0]),
        joints.length,
        edges,
      ),
    spread: (values) => values,
    read(positions) {
      for (const [i, joint] of joints.entries()) placeOf(run, joint).toArray(positions, 3 * i);
    },
  };
}

function ofMesh(
  mesh: SceneMesh,
  coarse: SceneMesh,
  drawn: Object3D | null,
  read: Subject["read"],
): Subject {
  return {
    count: coarse.sourceCount,
    pointCount: mesh.vertexCount,
    triangles: mesh.triangleCount ? mesh.triangles : null,
    drawn: mesh.triangleCount ? drawn : null,
    isSubdivided: coarse.sourceCount < mesh.sourceCount,
    findNeighbours() {
      const edges = coarse.faceCount + coarse.lineCount ? edgesOf(coarse) : nearestPairs(coarse);
      const ends = edges.map((vertex) => sourceOf(coarse, vertex));
      return new Neighbours(coarse.positions as Float32Array, coarse.sourceCount, ends);
    },
    spread: (values) => spread(values, mesh, coarse),
    read,
  };
}

/** A string says why the map at `path` cannot be painted. */
export function findSubject(run: Run, path: Path): Subject | string {
  const [object] = objectsAt(run, path);
  const { scene, value } = run.take;
  const handle = run.view.instance.objects[object];
  if (!handle) return "Waiting for the scene…";
  const { node, mesh, joints, mode } = scene.objects[object];
  const item = itemsOf(value[path[0]])[path[1] as number];
  const own = scene.meshes[scene.nodes[node]?.mesh];
  if (handle instanceof Chain) return ofChain(run, [...(joints ?? [])]);
  if (handle instanceof Emitter) {
    const drawn = run.view.meshes[node] as Mesh | null;
    if (!drawn || asObject(asObject(item.shape).mesh).mesh)
      return "To paint it, let the emitter use the plain mesh of its node.";
    return ofMesh(own, own, drawn, (positions) => {
      const point = new Vector3();
      for (let i = 0; i < own.vertexCount; i++) {
        if (drawn.isMesh) drawn.getVertexPosition(i, point);
        else point.fromArray(own.positions as Float32Array, 3 * i);
        point.applyMatrix4(drawn.matrixWorld).toArray(positions, 3 * i);
      }
    });
  }
  if (path[0] === "connectors") {
    const name = path[2] === "to" ? asObject(item.to).body : item.body;
    const body = scene.objects.findIndex((each) => each.kind === "soft_body" && each.name === name);
    return findSubject(run, run.take.cooked.objects[body] ?? []);
  }
  if (!("read" in handle)) return "This has no map to paint.";
  const fine = scene.meshes[mesh];
  const room = new Float32Array(
    3 * ("maxVertexCount" in handle ? handle.maxVertexCount : fine.vertexCount),
  );
  return ofMesh(
    fine,
    item.subdivide && mode !== "clones" ? own : fine,
    run.view.objects[object],
    (positions) => {
      handle.read(room);
      positions.set(room.subarray(0, positions.length));
    },
  );
}
