// The other end of ../script.h.
import { readFileSync } from "node:fs";

export const job = JSON.parse(readFileSync(0, "utf8"));

/** Sends a typed array, and resolves once it may be changed. */
export const answer = (numbers) =>
  new Promise((resolve) => process.stdout.write(new Uint8Array(numbers.buffer), resolve));

/**
 * The seconds that `work` takes. Processor time also counts the threads that compile and collect,
 * and the clock counts other programs, so the lesser of the two is taken.
 */
export function time(work) {
  const [before, start] = [process.cpuUsage(), performance.now()];
  work();
  const { user, system } = process.cpuUsage(before);
  return Math.min((user + system) / 1e6, (performance.now() - start) / 1e3);
}
