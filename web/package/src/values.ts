// The forms that vectors and transforms take. three.js's own objects fit them.
import type { KeysOptions } from "./generated/types.js";

export type Vector = [x: number, y: number, z: number];
export type Quaternion = [x: number, y: number, z: number, w: number];
export interface Transform {
  position: Vector;
  rotation: Quaternion;
  scale: Vector;
}

export type VectorLike = ArrayLike<number> | { x: number; y: number; z: number };
export type QuaternionLike = ArrayLike<number> | { x: number; y: number; z: number; w: number };

/** 16 numbers, column by column. */
export type MatrixLike = ArrayLike<number> | { elements: ArrayLike<number> };

/** One number, or two to draw between. */
export type RangeLike = number | readonly [number, number];

/** What is left out is as in the identity. An `Object3D` gives its local transform. */
export type TransformLike =
  | { position?: VectorLike; rotation?: QuaternionLike; scale?: VectorLike | number }
  | { position?: VectorLike; quaternion: QuaternionLike; scale?: VectorLike | number };

/** A constant, or keys that change it with time. */
export type Value = RangeLike | VectorLike | KeysOptions;
