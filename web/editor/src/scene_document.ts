// The scene file as it is edited. Its text is the one truth, so a save keeps what was typed by hand.
import type { ReadonlySignal } from "@preact/signals";

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Keys and indices from the top of the scene, such as ["soft_bodies", 0, "bend", "stiffness"]. */
export type Path = readonly (string | number)[];

/** Sets a value, making the objects and lists above it. `undefined` removes it. */
export interface Edit {
  path: Path;
  value: Json | undefined;
}

export interface Change {
  /** Null if a whole other file was opened. Undo and redo list theirs too. */
  edits: readonly Edit[] | null;
  /** A drag is under way, and more will follow. */
  isDragging: boolean;
}

export interface SceneDocument {
  readonly text: ReadonlySignal<string>;
  /** Never changed in place. */
  readonly value: ReadonlySignal<{ [key: string]: Json }>;
  readonly isDirty: ReadonlySignal<boolean>;
  /** What each would take back or do again, or null. */
  readonly undoLabel: ReadonlySignal<string | null>;
  readonly redoLabel: ReadonlySignal<string | null>;
  /** Comments of the file as last opened or saved that `text` no longer has. */
  readonly lostComments: ReadonlySignal<readonly string[]>;

  get(path: Path): Json | undefined;
  /** One step of undo. While `isDragging`, calls with one label join into one step, which the next without ends. */
  edit(label: string, edits: readonly Edit[], isDragging?: boolean): void;
  undo(): void;
  redo(): void;
  /** Starts again from this text, with no history. If that is not JSON, it only throws. */
  open(text: string, isSaved: boolean): void;
  markSaved(text: string): void;
  /** Called at once, before the edit returns. Returns what stops it. */
  onChange(listener: (change: Change) => void): () => void;
}
