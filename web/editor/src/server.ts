// What the page asks of `supple edit`. A failure throws an Error whose message is for the artist.
import type { Path } from "./scene_document.js";

export interface Problem {
  severity: "error" | "warning" | "note";
  /** Without its file and place. */
  message: string;
  /** Of the value at fault, or the nearest above it; empty for the whole scene. */
  path: Path;
  line: number | null;
}

export interface NodeSource {
  /** As the scene must write it to mean this node. */
  reference: string;
  /** Its item in "nodes", or null for a node of a model that the scene does not list. */
  entry: number | null;
  /** The node whose model it is part of, or -1. */
  owner: number;
  is_joint: boolean;
  /** Of the model that it holds. */
  clips: string[];
  /** Its model has spring bones. */
  has_spring_bones: boolean;
}

export interface Cooked {
  /** The .sup; null if there is an error. The two lists below are then empty. */
  bytes: Uint8Array | null;
  problems: Problem[];
  /** For each of the cooked scene's nodes. */
  nodes: NodeSource[];
  /** For each of its objects, the item that made it, such as ["colliders", 2]. Several may share one. */
  objects: Path[];
  /** For each texture's `file`, a URL that changes only if the image does. */
  textures: Record<string, string>;
}

export interface Cooker {
  cook(text: string, signal?: AbortSignal): Promise<Cooked>;
  /** The map at `path`, as the numbers that {"values": […]} would need to take its place. */
  weigh(text: string, path: Path): Promise<number[]>;
}
