// What a brush does to weights. It works on the screen, so it reaches an edge from outside.
import type { Vector2 } from "three";
import { nearestOnSegment } from "../sketch.js";

/** The share of the radius that is painted in full. */
export const CORE = 0.65;

/** How much of the paint a point gets from a sweep of the brush, from 0 to 1. */
export function coverOf(x: number, y: number, from: Vector2, to: Vector2, radius: number): number {
  const away = nearestOnSegment(x, y, from, to).distance / radius;
  if (!(away < 1)) return 0;
  const t = Math.min((1 - away) / (1 - CORE), 1);
  return t * t * (3 - 2 * t);
}

/** Vertices in one place are one to the simulation, and so to the brush. */
export class Neighbours {
  /** For each vertex, the first in its place. */
  readonly #first: number[];
  readonly #near: Set<number>[];

  /** `edges` has the two ends of each. */
  constructor(positions: ArrayLike<number>, count: number, edges: ArrayLike<number>) {
    const seen = new Map<string, number>();
    this.#first = Array.from({ length: count }, (_, i) => {
      const place = [0, 1, 2]
        .map((k) => positions[3 * i + k].toFixed(6).replace(/^-(?=[0.]+$)/, ""))
        .join();
      if (!seen.has(place)) seen.set(place, i);
      return seen.get(place) as number;
    });
    this.#near = this.#first.map(() => new Set());
    for (let end = 0; end < edges.length; end++)
      this.#near[this.#first[edges[end]]].add(this.#first[edges[end ^ 1]]);
  }

  /** Gives vertices in one place the largest of their weights. */
  weld(values: Float32Array) {
    for (const [i, first] of this.#first.entries())
      values[first] = Math.max(values[first], values[i]);
    for (const [i, first] of this.#first.entries()) values[i] = values[first];
  }

  /** Moves each weight by its share toward the mean about it. */
  smooth(values: Float32Array, shareOf: (vertex: number) => number) {
    const before = values.slice();
    for (const [i, first] of this.#first.entries()) {
      const share = shareOf(first);
      if (share === 0) continue;
      let sum = before[first];
      for (const other of this.#near[first]) sum += before[other];
      values[i] += share * (sum / (1 + this.#near[first].size) - before[i]);
    }
  }
}

const CELL = 24; // pixels

/**
 * Returns what tells whether a triangle lies in front of a vertex. `seen` has x and y in pixels,
 * and 1 / depth, for each.
 */
export function findHidden(seen: Float32Array, triangles: ArrayLike<number>, size: Vector2) {
  const columns = Math.ceil(size.x / CELL);
  const cellOf = (at: number, end: number) => Math.floor(Math.min(Math.max(at, 0), end - 1) / CELL);
  const cells: number[][] = [];
  const cornersOf = (first: number) => [0, 1, 2].map((k) => 3 * triangles[first + k]);
  for (let first = 0; first < triangles.length; first += 3) {
    const [xs, ys] = [0, 1].map((axis) => cornersOf(first).map((corner) => seen[corner + axis]));
    for (let row = cellOf(Math.min(...ys), size.y); row <= cellOf(Math.max(...ys), size.y); row++)
      for (
        let column = cellOf(Math.min(...xs), size.x);
        column <= cellOf(Math.max(...xs), size.x);
        column++
      ) {
        cells[row * columns + column] ??= [];
        cells[row * columns + column].push(first);
      }
  }
  return (vertex: number) => {
    const [x, y, nearness] = seen.subarray(3 * vertex);
    const area = (a: number, b: number) =>
      (seen[a] - x) * (seen[b + 1] - y) - (seen[b] - x) * (seen[a + 1] - y);
    return (cells[cellOf(y, size.y) * columns + cellOf(x, size.x)] ?? []).some((first) => {
      const [a, b, c] = cornersOf(first);
      const parts = [area(b, c), area(c, a), area(a, b)];
      const [u, v, w] = parts.map((part) => part / (parts[0] + parts[1] + parts[2]));
      const isInside = Math.min(u, v, w) > -1e-6;
      return isInside && u * seen[a + 2] + v * seen[b + 2] + w * seen[c + 2] > 1.001 * nearness;
    });
  };
}
