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

/** "soft body", for "sup_soft_body". */
export const nounOf = (type: string) => type.slice("sup_".length).replaceAll("_", " ");

export const disposed = (type: string) =>
  new SuppleError("stale_handle", `the ${nounOf(type)} was disposed of`);

export function checkLength(name: string, array: ArrayLike<unknown> | undefined, length: number) {
  if (array && array.length !== length)
    throw invalid(`${name} has a length of ${array.length}; expected ${length}`);
}

export function unknownKey(path: string, known: readonly string[]) {
  return invalid(`${path} is not an option; expected one of ${known.join(", ")}`);
}
