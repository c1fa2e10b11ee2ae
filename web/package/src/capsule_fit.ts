import type { CapsuleFitOptions, FittedCapsule } from "./generated/types.js";
import { findParameter } from "./parameters.js";
import { sizeOf } from "./wasm/layout.js";
import { c, check, error, slots, wordAt } from "./wasm/module.js";
import { readMany } from "./wasm/read.js";
import { writing } from "./wasm/write.js";

/** Fits capsules to a skinned mesh, each in its joint's space, to use as a character's colliders. */
export function fitCapsules(options: CapsuleFitOptions): FittedCapsule[] {
  return writing((writer) => {
    const def = writer.struct("sup_capsule_fit_def", options);
    const room =
      (options.inverseBinds?.length ?? 0) * findParameter("capsule_fit", "maxCapsules").max;
    const capsules = writer.allocate(room * sizeOf("sup_fitted_capsule"));
    check(c.sup_fit_capsules(def, capsules, room, slots, error));
    return readMany("sup_fitted_capsule", capsules, wordAt(slots));
  });
}
