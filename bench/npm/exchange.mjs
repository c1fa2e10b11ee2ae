// The other end of ../script.h.
import { readFileSync, writeFileSync } from "node:fs";

export const job = JSON.parse(readFileSync(0, "utf8"));

export const answer = (typedArray) => writeFileSync(3, typedArray);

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
