// Writes and reads vectors, transforms and matrices, and makes no garbage.
import { invalid, unknownKey } from "../error.js";
import { sup_matrix, sup_transform } from "../generated/offsets.js";
import type { MatrixLike, QuaternionLike, TransformLike, VectorLike } from "../values.js";
import { heap } from "./module.js";

type Floats = Float32Array | Float64Array;
type Parts = { x: number; y: number; z: number; w: number };

function put(to: Floats, at: number, value: VectorLike, width: number, name: string) {
  const list = value as ArrayLike<number>;
  const parts = value as Parts;
  if (list?.length === width) {
    for (let i = 0; i < width; i++) to[at + i] = list[i];
  } else if (typeof (width === 4 ? parts?.w : parts?.z) === "number") {
    to[at] = parts.x;
    to[at + 1] = parts.y;
    to[at + 2] = parts.z;
    if (width === 4) to[at + 3] = parts.w;
  } else throw invalid(`${name} is ${JSON.stringify(value)}; expected ${width} numbers`);
}

export function writeVec3(address: number, value: VectorLike, name: string): number {
  put(heap().f32, address >>> 2, value, 3, name);
  return address;
}

export function writeDvec3(address: number, value: VectorLike, name: string): number {
  put(heap().f64, address >>> 3, value, 3, name);
  return address;
}

export function writeQuat(address: number, value: QuaternionLike, name: string): number {
  put(heap().f32, address >>> 2, value, 4, name);
  return address;
}

export const ZERO = [0, 0, 0];
const NO_TURN = [0, 0, 0, 1];
const transformKeys = ["position", "rotation", "scale"];

export function writeTransform(address: number, value: TransformLike, name = "transform"): number {
  if (typeof value !== "object" || value === null) throw invalid(`${name} is not a transform`);
  let rotation: QuaternionLike;
  if ("quaternion" in value) rotation = value.quaternion;
  else {
    for (const key in value)
      if (!transformKeys.includes(key)) throw unknownKey(`${name}.${key}`, transformKeys);
    rotation = value.rotation ?? NO_TURN;
  }
  writeDvec3(address + sup_transform.position, value.position ?? ZERO, "position");
  writeQuat(address + sup_transform.rotation, rotation, "rotation");
  const scale = value.scale ?? 1;
  const first = (address + sup_transform.scale) >>> 2;
  if (typeof scale === "number") heap().f32.fill(scale, first, first + 3);
  else put(heap().f32, first, scale, 3, "scale");
  return address;
}

export function writeMatrix(address: number, value: MatrixLike, name: string): number {
  const m = (value as { elements?: ArrayLike<number> })?.elements ?? (value as ArrayLike<number>);
  if (m?.length !== 16) throw invalid(`${name} is not a matrix of 16 numbers`);
  const { f32, f64 } = heap();
  const axes = (address + sup_matrix.x) >>> 2;
  for (let row = 0; row < 3; row++) {
    for (let column = 0; column < 3; column++) f32[axes + 3 * column + row] = m[4 * column + row];
    f64[((address + sup_matrix.origin) >>> 3) + row] = m[12 + row];
  }
  return address;
}

export type Numbers = { [index: number]: number; readonly length: number };

/** Writes 16 numbers to `out`, from `first` on. */
export function readMatrix<T extends Numbers>(address: number, out: T, first = 0): T {
  const { f32, f64 } = heap();
  const axes = (address + sup_matrix.x) >>> 2;
  const to: Numbers = out;
  for (let row = 0; row < 3; row++) {
    for (let column = 0; column < 3; column++)
      to[first + 4 * column + row] = f32[axes + 3 * column + row];
    to[first + 12 + row] = f64[((address + sup_matrix.origin) >>> 3) + row];
    to[first + 4 * row + 3] = 0;
  }
  to[first + 15] = 1;
  return out;
}
