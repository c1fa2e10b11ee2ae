// Keeps a world playing the document as it is edited.
import { computed, effect, signal } from "@preact/signals";
import type { Simulation } from "../editor.js";
import type { SceneDocument } from "../scene_document.js";
import type { Cooker } from "../server.js";
import { comesToAnEnd } from "./ending.js";
import { Hasher } from "./hasher.js";
import { Kitchen, toProblem } from "./kitchen.js";
import { Player } from "./player.js";

const LULL = 200; // ms of a live drag without a change, after which it is cooked
const COST_INTERVAL = 500; // ms

/** Gives the mean of each interval. */
function makeMeter() {
  const cost = signal({ step: 0, frame: 0 });
  let sums = { step: 0, frame: 0, count: 0, since: 0 };
  const add = (start: number, stepped: number, end: number) => {
    sums.step += stepped - start;
    sums.frame += end - start;
    sums.count++;
    if (end - sums.since < COST_INTERVAL) return;
    cost.value = { step: sums.step / sums.count, frame: sums.frame / sums.count };
    sums = { step: 0, frame: 0, count: 0, since: end };
  };
  return { cost, add };
}

/** Call it once Supple's `init()` has finished. */
export function createSimulation(document: SceneDocument, cooker: Cooker): Simulation {
  const [hasher, meter, painters] = [new Hasher(), makeMeter(), new Set<() => void>()];
  const chosenRepeat = signal<boolean | null>(null);
  const isHeld = signal(false);
  let isDragging = false;

  const player = new Player(
    () => document.value.peek(),
    (reason) => {
      kitchen.problems.value = [toProblem(reason)];
    },
  );
  const kitchen: Kitchen = new Kitchen(document, cooker, (take, isLatest) => {
    if (!take) return player.clear();
    player.load(take);
    const isSettled = isLatest && !isDragging;
    if (isSettled) hasher.start(take.cooked.bytes);
    const run = player.run.peek();
    // While it is paused there is no motion to keep, and the bake's own frame says more.
    const isStill = !player.isPlaying.peek() && !player.isAtRest.peek() && run?.tuner.hasTuned;
    const isBehind = run?.tuner.fit === "lacking" || player.isCatchingUp.peek();
    if (isBehind || (isSettled && (isStill || run?.tuner.fit === "rough")))
      player.refresh(isDragging);
  });
  const duration = computed(() => kitchen.take.value?.scene.view.duration ?? 0);
  const repeats = computed(
    () => chosenRepeat.value ?? comesToAnEnd(kitchen.take.value?.value ?? {}),
  );

  let isOpening = false;
  document.onChange((change) => {
    isDragging = change.isDragging;
    hasher.start(null);
    if (!change.edits) {
      isOpening = true;
      chosenRepeat.value = null;
      player.isPlaying.value = true;
    } else if (!isOpening) player.tune(isDragging);
    const isLive = isDragging && player.run.peek()?.tuner.fit !== "lacking";
    kitchen.order(isLive ? LULL : 0, !change.edits);
  });
  const file = computed(() => player.run.value?.take.file);
  effect(() => {
    if (file.value !== undefined) isOpening = false;
  });
  if (document.text.peek()) kitchen.order(0);

  let last = performance.now();
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    if (player.isPlaying.peek() && player.isScreenBehind()) return;
    const start = performance.now();
    const ends = repeats.peek() && !isDragging && !isHeld.peek();
    player.advance(Math.max(now - last, 0) / 1000, ends ? duration.peek() : Infinity);
    last = now;
    const stepped = performance.now();
    if (player.isScrubbing) return;
    for (const paint of painters) paint();
    player.sweep();
    if (player.isPlaying.peek() && player.run.peek()) meter.add(start, stepped, performance.now());
  });

  return {
    current: kitchen.take,
    problems: kitchen.problems,
    isBusy: computed(() => kitchen.isBusy.value || player.isCatchingUp.value),
    isPlaying: player.isPlaying,
    time: player.time,
    duration,
    repeats,
    cost: meter.cost,
    hash: hasher.hash,
    player,
    isHeld,
    setRepeats(value) {
      chosenRepeat.value = value;
    },
    seek: (time) => player.seek(Math.max(time, 0)),
    stepBy(steps) {
      const rate = player.run.peek()?.world.stepRate ?? 1;
      const time = Math.max(Math.floor(player.time.peek() * rate + 1e-6) + steps, 0) / rate;
      player.isPlaying.value = false;
      if (steps > 0) player.stepOn(time);
      else player.seek(time);
    },
    onFrame(paint) {
      painters.add(paint);
      return () => painters.delete(paint);
    },
  };
}
