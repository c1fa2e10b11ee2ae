// Cooks the document in the background, one state at a time. Those in between are skipped.
import { batch, signal } from "@preact/signals";
import { Scene } from "supple";
import type { SceneDocument } from "../scene_document.js";
import type { Cooker, Problem } from "../server.js";
import type { Take } from "./run.js";

export const toProblem = (reason: unknown): Problem => ({
  severity: "error",
  message: reason instanceof Error ? reason.message : String(reason),
  path: [],
  line: null,
});

export class Kitchen {
  /** The latest that had no error. */
  readonly take = signal<Take | null>(null);
  readonly problems = signal<readonly Problem[]>([]);
  readonly isBusy = signal(false);
  #file = 0;
  #version = 0;
  #timer?: ReturnType<typeof setTimeout>;
  #cooking: AbortController | null = null;

  /** `serve` gets each take, and must dispose of its scene; `isLatest` if it is of the document as it stands. */
  constructor(
    readonly document: SceneDocument,
    readonly cooker: Cooker,
    readonly serve: (take: Take | null, isLatest: boolean) => void,
  ) {}

  /** Cooks once the document has not changed for `delay` milliseconds. */
  order(delay: number, isNewFile = false) {
    this.#version++;
    this.isBusy.value = true;
    if (isNewFile) {
      this.#file++;
      this.#cooking?.abort();
    }
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      if (!this.#cooking) this.#cook();
    }, delay);
  }

  async #cook() {
    const [version, file, value] = [this.#version, this.#file, this.document.value.peek()];
    let take: Take | null = null;
    let problems: Problem[];
    this.#cooking = new AbortController();
    try {
      const cooked = await this.cooker.cook(this.document.text.peek(), this.#cooking.signal);
      problems = cooked.problems;
      if (cooked.bytes && file === this.#file)
        take = { scene: new Scene(cooked.bytes), cooked, value, file };
    } catch (reason) {
      problems = [toProblem(reason)];
    }
    this.#cooking = null;
    const isLatest = version === this.#version;
    if (!isLatest && this.#timer === undefined) this.#cook();
    batch(() => {
      if (isLatest) this.problems.value = problems;
      if (isLatest) this.isBusy.value = false;
      // A file that is opened with an error must not be shown as the one before it.
      if (!take && (!isLatest || this.take.peek()?.file === file)) return;

      this.take.value = take;
      this.serve(take, isLatest);
    });
  }
}
