import { invalid } from "../error.js";

/** A view of the bytes that `source` covers, whatever the type of its items. */
export function bytesOf(source: ArrayBuffer | ArrayBufferView, expected: string): Uint8Array {
  if (source instanceof Uint8Array) return source;
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  if (!ArrayBuffer.isView(source)) throw invalid(expected);
  return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
}
