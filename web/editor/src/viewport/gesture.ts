import type { Vector2 } from "three";

/** What a tool does from a press of the mouse until it is let go. Places are in pixels. */
export interface Gesture {
  move(at: Vector2): void;
  end(): void;
}

/** Short enough to read in a file, at the scale of a scene that is `size` across. */
export function tidy(value: number, size = 1): number {
  const digits = Math.min(Math.max(3 - Math.floor(Math.log10(size)), 0), 9);
  return Number(value.toFixed(digits)) + 0;
}
