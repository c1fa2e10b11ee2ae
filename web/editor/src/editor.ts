// What the parts of the page share. Each changes the scene only through `document`.
import type { ReadonlySignal, Signal } from "@preact/signals";
import type { Scene } from "supple";
import type { Path, SceneDocument } from "./scene_document.js";
import type { Cooked, Cooker, Problem } from "./server.js";
import type { Player } from "./simulation/player.js";

export type Selection =
  | { kind: "world" }
  | { kind: "node"; reference: string }
  /** An item of a list other than "nodes", such as ["soft_bodies", 0]. */
  | { kind: "item"; path: Path };

export type Tool =
  | { kind: "select" | "move" | "rotate" | "scale" | "pull" }
  /** `path` is where the map is or will be, such as ["soft_bodies", 0, "pin"]. */
  | { kind: "paint"; path: Path }
  /** `path` leads to a node's path's "points", or a region's "polygon". */
  | { kind: "points"; path: Path };

export interface Simulation {
  /** The latest that had no error, which is the one that plays. */
  readonly current: ReadonlySignal<{ scene: Scene; cooked: Cooked } | null>;
  /** Of the document as it stands. */
  readonly problems: ReadonlySignal<readonly Problem[]>;
  /** It is cooking, or catching up with the playhead. */
  readonly isBusy: ReadonlySignal<boolean>;
  readonly isPlaying: Signal<boolean>;
  /** Seconds from the end of the preroll. Unless it `repeats`, they run on past the duration. */
  readonly time: ReadonlySignal<number>;
  readonly duration: ReadonlySignal<number>;
  /** Milliseconds that a frame spends stepping, and in all. */
  readonly cost: ReadonlySignal<{ step: number; frame: number }>;
  /** That a bake of the document reports; null while it is being worked out. */
  readonly hash: ReadonlySignal<string | null>;
  /** It starts again at the duration. Until that is chosen, it does if the scene comes to an end. */
  readonly repeats: ReadonlySignal<boolean>;
  /** For the view: the world on show. */
  readonly player: Player;
  /** The mouse has hold of something, so it does not start again. */
  readonly isHeld: Signal<boolean>;
  setRepeats(repeats: boolean): void;
  /** Called in each frame, after the stepping. Returns what stops it. */
  onFrame(paint: () => void): () => void;
  seek(time: number): void;
  /** Pauses, and goes this many steps on or back. */
  stepBy(steps: number): void;
}

export interface Editor {
  readonly document: SceneDocument;
  readonly cooker: Cooker;
  readonly simulation: Simulation;
  readonly selection: Signal<Selection>;
  readonly tool: Signal<Tool>;
  /** Shows a passing message. */
  say(severity: Problem["severity"], message: string): void;
}
