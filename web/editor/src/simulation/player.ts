// The clock: plays a run, scrubs it, and swaps in another once that has caught up.
import { batch, signal } from "@preact/signals";
import { TextureStore } from "supple/three";
import type { JsonObject } from "../document/json.js";
import { Run, type Take } from "./run.js";

const SLICE = 12; // ms of catching up between chances for the page to act
const LONGEST_CHASE = 400; // ms after which the run on show waits for the one that will replace it
const LONGEST_BLINK = 150; // ms of scrubbing after which the steps on the way are drawn
const FRAME_BUDGET = 30; // ms of stepping, past which the scene plays slowly
const INSTANT = 1e-9; // s
const MOST_STEPS = 4; // in a frame

export class Player {
  /** The one on show. */
  readonly run = signal<Run | null>(null);
  readonly time = signal(0);
  readonly isPlaying = signal(true);
  readonly isCatchingUp = signal(false);
  /** It shows the scene as it is made, before its first step. */
  readonly isAtRest = signal(false);
  /** Goes up whenever the run on show may look different. */
  changes = 0;
  /** The view sets it. Playing waits while it is true. */
  isScreenBehind = () => false;
  #take: Take | null = null;
  /** What is on its way to `goal`, or with no goal to the playhead. It may be the run on show. */
  #next: { run: Run; goal: number | null; since: number; hasTextures: boolean } | null = null;
  #retired: Run[] = [];
  readonly #takes = new Set<Take>();
  #stepCost = 0;
  #isPumping = false;
  #isOwed = false;
  #urls: Record<string, string> = {};
  readonly #textures = new TextureStore((file) => this.#urls[file] ?? "");

  /** `latest` gives the document, whose live edits each new run is given. */
  constructor(
    readonly latest: () => JsonObject,
    readonly fail: (reason: unknown) => void,
  ) {}

  /** The run on show is on its way to another moment, and will be there before it is missed. */
  get isScrubbing(): boolean {
    const next = this.#next;
    return next?.run === this.run.peek() && performance.now() - next.since < LONGEST_BLINK;
  }

  /** Later runs are of this. */
  load(take: Take) {
    for (const [file, url] of Object.entries(take.cooked.textures))
      if (this.#urls[file] !== url) this.#textures.forget(file);
    this.#urls = take.cooked.textures;
    this.#take = take;
    this.#takes.add(take);
    if (take.file === this.run.peek()?.take.file) return;
    this.isAtRest.value = false;
    this.#renew(0);
  }

  tune(isDragging: boolean) {
    const [run, isPlaying] = [this.run.peek(), this.isPlaying.peek()];
    run?.tuner.tune(this.latest(), isDragging && isPlaying);
    if (run?.tuner.hasTuned && !isPlaying) run.world.step(INSTANT); // a new scale waits for the clock
    this.changes++;
  }

  /** Swaps in the latest take at the playhead. If more will follow, one on its way arrives first. */
  refresh(moreWillFollow = false) {
    const isDue = this.run.peek()?.take !== this.#take && this.#next?.run.take !== this.#take;
    this.#isOwed = isDue && moreWillFollow && this.#next !== null;
    if (isDue && !this.#isOwed) this.#renew(this.#next?.goal ?? null);
  }

  /** Shows nothing. */
  clear() {
    const runs = new Set([this.run.peek(), this.#next?.run]);
    for (const run of runs) if (run) this.#retired.push(run);
    this.#take = this.#next = this.run.value = null;
    this.isCatchingUp.value = false;
    this.changes++;
  }

  seek(time: number) {
    const run = this.#next?.run ?? this.run.peek();
    const wasAtRest = this.isAtRest.peek();
    this.isAtRest.value = false;
    this.time.value = time;
    if (!run?.isPure || run.take !== this.#take || wasAtRest) this.#renew(time);
    else {
      run.leapToward(time);
      this.#chase(run, time);
    }
  }

  /** On from the run as it is, tuned or not. */
  stepOn(time: number) {
    const run = this.run.peek();
    if (!run || this.#next || this.isAtRest.peek()) return this.seek(time);
    this.time.value = time;
    this.#chase(run, time);
  }

  rest() {
    batch(() => {
      this.isPlaying.value = false;
      this.isAtRest.value = true;
      this.time.value = 0;
      this.#renew(0);
    });
  }

  #renew(goal: number | null) {
    if (!this.#take) return;
    try {
      this.#chase(new Run(this.#take, this.#textures), goal);
    } catch (reason) {
      this.fail(reason);
    }
  }

  #chase(run: Run, goal: number | null) {
    const earlier = this.#next;
    if (earlier && earlier.run !== run && earlier.run !== this.run.peek()) earlier.run.dispose();
    const hasTextures = run === this.run.peek() || run.take.scene.textures.length === 0;
    const next = { run, goal, since: earlier?.since ?? performance.now(), hasTextures };
    this.#next = next;
    if (!hasTextures)
      run.view.ready
        .catch(() => {}) // it is then drawn without
        .then(() => {
          next.hasTextures = true;
        });
    this.#work();
  }

  /** Long after the end, a whole number of turns earlier looks as good and is reached sooner. */
  #playhead(run: Run) {
    const [time, { duration }] = [this.run.peek()?.time ?? 0, run.take.scene.view];
    return time > 2 * duration && duration > 0 ? duration + (time % duration) : Math.max(time, 0);
  }

  #work() {
    const next = this.#next;
    if (!next) return;
    const { run, goal } = next;
    const isThere =
      this.isAtRest.peek() || run.catchUp(goal ?? this.#playhead(run), performance.now() + SLICE);
    if (run === this.run.peek()) this.changes++;
    if (isThere && next.hasTextures) this.#show(run);
    else if (!this.#isPumping) {
      this.#isPumping = this.isCatchingUp.value = true;
      setTimeout(() => {
        this.#isPumping = false;
        this.#work();
      });
    }
  }

  #show(run: Run) {
    const old = this.run.peek();
    if (old && old !== run) this.#retired.push(old);
    this.#next = null;
    this.changes++;
    if (run !== old) run.tuner.tuneLate(this.latest());
    batch(() => {
      this.run.value = run;
      this.time.value = Math.max(run.time, 0);
      this.isCatchingUp.value = false;
    });
    if (this.#isOwed) this.refresh();
  }

  /** Plays for up to `dt` seconds, and no further than `end`. */
  advance(dt: number, end: number) {
    const [run, next] = [this.run.peek(), this.#next];
    if (!run || !this.isPlaying.peek()) return;
    if (next && (next.goal !== null || performance.now() - next.since > LONGEST_CHASE)) return;
    if (this.isAtRest.peek() || run.time > end - 1e-9) return this.seek(0);
    const steps = Math.min(Math.max(FRAME_BUDGET / this.#stepCost, 1), MOST_STEPS);
    const [start, first] = [performance.now(), run.world.stepCount];
    run.play(Math.min(dt, steps / run.world.stepRate, end - run.time));
    const count = run.world.stepCount - first;
    if (count > 0) this.#stepCost += 0.3 * ((performance.now() - start) / count - this.#stepCost);
    this.time.value = Math.max(run.time, 0);
    this.changes++;
  }

  /** The latest take of the file on show. Its camera may be newer than the run's. */
  get take(): Take | undefined {
    const shown = this.run.peek()?.take;
    return this.#take && this.#take.file === shown?.file ? this.#take : shown;
  }

  /** Frees the old. Call it after drawing the new, so that three.js keeps the shaders they share. */
  sweep() {
    for (const run of this.#retired.splice(0)) run.dispose();
    for (const take of this.#takes) {
      if (take === this.#take || take === this.run.peek()?.take || take === this.#next?.run.take)
        continue;
      take.scene.dispose();
      this.#takes.delete(take);
    }
  }
}
