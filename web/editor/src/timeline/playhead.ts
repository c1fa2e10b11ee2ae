import type { Simulation } from "../editor.js";
import { type Keyed, wrapped } from "./keys.js";

/** A scene that never ends plays on past its duration, and the playhead goes round. */
export function playheadOf({ time, duration }: Simulation): number {
  const isPast = duration.value > 0 && time.value > duration.value + 1e-3;
  return isPast ? time.value % duration.value : time.value;
}

/** Pauses, and gives the time at which a key of this track belongs. */
export function pauseToKey(simulation: Simulation, track: Keyed | null): number {
  const time = playheadOf(simulation);
  simulation.isPlaying.value = false;
  if (track?.loop === true && track.keys.length > 1) return wrapped(track, simulation.time.peek());
  if (time !== simulation.time.peek()) simulation.seek(time);
  return time;
}

export function togglePlay({ isPlaying }: Simulation) {
  isPlaying.value = !isPlaying.peek();
}
