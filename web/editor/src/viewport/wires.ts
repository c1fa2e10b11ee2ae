// Simple shapes as lines.
import type { ColliderGeometry } from "supple";
import { Quaternion, Vector3 } from "three";
import { asObject, type JsonObject } from "../document/json.js";
import { type Maybe, numbersOf } from "../simulation/reading.js";
import { firstOf } from "../simulation/values.js";

export type Wires = Vector3[][];

const [X, Y, Z] = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];
export const vector = (xyz: ArrayLike<number>) => new Vector3().fromArray(xyz);

function axesAbout(normal: Vector3): Vector3[] {
  const turn = new Quaternion().setFromUnitVectors(
    Y,
    normal.lengthSq() ? normal.clone().normalize() : Y,
  );
  return [X, Y, Z].map((axis) => axis.clone().applyQuaternion(turn));
}

function arc(center: Vector3, radius: number, u: Vector3, v: Vector3, turns = 1): Vector3[] {
  const count = 32 * turns;
  return Array.from({ length: count + 1 }, (_, i) => {
    const angle = (2 * Math.PI * turns * i) / count;
    const [cosine, sine] = [radius * Math.cos(angle), radius * Math.sin(angle)];
    return center.clone().addScaledVector(u, cosine).addScaledVector(v, sine);
  });
}

const sphere = (center: Vector3, radius: number): Wires => [
  arc(center, radius, X, Y),
  arc(center, radius, Y, Z),
  arc(center, radius, Z, X),
];

function box(center: Vector3, size: Vector3): Wires {
  const corner = (i: number) =>
    new Vector3(i & 1, (i >> 1) & 1, i >> 2).subScalar(0.5).multiply(size).add(center);
  return [
    [0, 1, 3, 2, 0, 4, 5, 7, 6, 4],
    [1, 5],
    [2, 6],
    [3, 7],
  ].map((path) => path.map(corner));
}

/** Its outline as seen along `sight`, and its ends. */
function capsule(
  from: Vector3,
  to: Vector3,
  radius: number,
  endRadius: number,
  sight: Vector3,
): Wires {
  const [u, , v] = axesAbout(to.clone().sub(from));
  const across = to.clone().sub(from).cross(sight).normalize();
  const side = across.lengthSq() > 0 ? across : axesAbout(sight)[0];
  const along = sight.clone().cross(side).normalize();
  const start = arc(from, radius, side.clone().negate(), along.clone().negate(), 0.5);
  const outline = [...start, ...arc(to, endRadius, side, along, 0.5), start[0]];
  // Rings on a small one would only be clutter.
  const isLarge = radius > sight.length() / 40;
  return isLarge ? [outline, arc(from, radius, u, v), arc(to, endRadius, u, v)] : [outline];
}

/** `eye` is where it is seen from, in its own space. */
export function colliderWires(geometry: ColliderGeometry, eye: Vector3): Wires {
  const { shape, plane } = geometry;
  const { from, to, radius, endRadius } = geometry.capsule;
  if (shape === "sphere") return sphere(vector(geometry.sphere.center), geometry.sphere.radius);
  if (shape === "box") return box(vector(geometry.box.center), vector(geometry.box.size));
  if (shape === "capsule")
    return capsule(vector(from), vector(to), radius, endRadius || radius, vector(from).sub(eye));
  if (shape !== "plane") return [];
  const [u, normal, v] = axesAbout(vector(plane.normal));
  const center = normal.clone().multiplyScalar(plane.offset);
  const reach = eye.distanceTo(center) / 8;
  return [arc(center, reach, u, v), [center, center.clone().addScaledVector(normal, reach / 3)]];
}

/** Of the shape that an emitter gives itself, with the defaults of a scene. */
export function emitterWires({ shape }: JsonObject): Wires {
  const [[kind, given] = []] =
    typeof shape === "string" ? [[shape, {}]] : Object.entries(asObject(shape));
  const read = (key: string, otherwise: Maybe) =>
    vector(numbersOf(firstOf(asObject(given)[key]) ?? otherwise, 3));
  const [center, radius] = [read("center", 0), read("radius", 0.5).x];
  if (kind === "sphere") return sphere(center, radius);
  if (kind === "box") return box(center, read("size", 1));
  if (kind === "line")
    return [[read("from", [-0.5, 0, 0]), read("to", [0.5, 0, 0])].map((end) => end.add(center))];
  const [u, , v] = axesAbout(read("normal", [0, 1, 0]));
  return kind === "disc" ? [arc(center, radius, u, v)] : [];
}
