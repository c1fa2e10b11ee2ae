// What the artist has chosen for the view. None of it is part of the scene.
import { signal } from "@preact/signals";

export const overlays = {
  grid: signal(true),
  bones: signal(true),
  pins: signal(true),
  colliders: signal(false),
  strain: signal(false),
  inertia: signal(false),
};

/** The camera travels with the node that the scene's follows. */
export const isFollowing = signal(true);

export const brush = {
  mode: signal<"paint" | "erase" | "smooth">("paint"),
  /** Pixels. */
  radius: signal(32),
  strength: signal(1),
  value: signal(1),
  /** It also paints what the mesh hides of itself. */
  goesThrough: signal(true),
};

export const BRUSH_RADII = { min: 4, max: 200 };

export const colors = {
  selected: "#ffb347",
  bone: "#c9d3e3",
  swinging: "#63d9c2",
  collider: "#6fcf97",
  emitter: "#f2d16b",
  pin: "#ffffff",
  inertia: "#d58cff",
  path: "#7fb2ff",
};
