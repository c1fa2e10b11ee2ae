import type { Status } from "./generated/types.js";

export type ErrorCode = Exclude<Status, "ok"> extends `error_${infer Code}` ? Code : never;

/** What every call throws. A call that throws has changed nothing. */
export class SuppleError extends Error {
  override readonly name = "SuppleError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export const invalid = (message: string) => new SuppleError("invalid_argument", message);

export function checkLength(name: string, array: ArrayLike<unknown> | undefined, length: number) {
  if (array && array.length !== length)
    throw invalid(`${name} has a length of ${array.length}; expected ${length}`);
}

export function unknownKey(path: string, known: readonly string[]) {
  return invalid(`${path} is not an option; expected one of ${known.join(", ")}`);
}
