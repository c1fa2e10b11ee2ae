// Moments of a world to scrub back to, thinned out evenly to stay under a cap.
import type { World } from "supple";

export class Snapshots {
  #moments: { step: number; time: number; bytes: Uint8Array }[] = [];
  #spacing: number;

  /** `spacing` is the fewest steps between two. */
  constructor(
    readonly world: World,
    spacing: number,
    readonly mostBytes = 128 << 20,
  ) {
    this.#spacing = spacing;
  }

  get size(): number {
    return this.#moments.reduce((sum, { bytes }) => sum + bytes.length, 0);
  }

  /** Keeps this moment, if one is due. The first is never dropped. */
  offer() {
    const step = this.world.stepCount;
    if (step < (this.#moments.at(-1)?.step ?? -Infinity) + this.#spacing) return;
    this.#moments.push({ step, time: this.world.time, bytes: this.world.snapshot() });
    while (this.size > this.mostBytes && this.#moments.length > 1) {
      this.#moments = this.#moments.filter((_, i) => i % 2 === 0);
      this.#spacing *= 2;
    }
  }

  /** Goes to the latest at or before `step`, unless the world is nearer as it is. */
  approach(step: number) {
    const [goal, now] = [(step + 1e-6) / this.world.stepRate, this.world.time];
    const moment = this.#moments.filter(({ time }) => time <= goal).at(-1);
    if (moment && (now > goal || now < moment.time)) this.world.restore(moment.bytes);
  }
}
