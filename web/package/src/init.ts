// Loads supple.wasm.
import { SuppleError } from "./error.js";
import { c, heap, start, textAt } from "./wasm/module.js";

export type WasmSource = URL | string | Response | BufferSource | WebAssembly.Module;

async function bytesOf(source: URL | string | Response): Promise<BufferSource> {
  if (source instanceof URL && source.protocol === "file:") {
    const files = "node:fs/promises"; // in a variable, so that bundlers leave it alone
    return (await import(/* webpackIgnore: true */ /* @vite-ignore */ files)).readFile(source);
  }
  const response =
    typeof source === "string" || source instanceof URL ? await fetch(source) : source;
  if (!response.ok) throw new SuppleError("io", `${response.url}: status ${response.status}`);
  return response.arrayBuffer();
}

async function load(source: WasmSource) {
  const isBytes = source instanceof ArrayBuffer || ArrayBuffer.isView(source);
  const module =
    source instanceof WebAssembly.Module
      ? source
      : await WebAssembly.compile(isBytes ? (source as BufferSource) : await bytesOf(source));
  start(await WebAssembly.instantiate(module));
}

let loading: Promise<void> | undefined;

/** Loads the engine, once. Pass `source` if your bundler does not carry supple.wasm along. */
export function init(source?: WasmSource): Promise<void> {
  loading ??= load(source ?? new URL("./supple.wasm", import.meta.url)).catch((reason) => {
    loading = undefined;
    throw reason;
  });
  return loading;
}

/** Of the engine, as "major.minor.patch". */
export function version(): string {
  heap();
  return textAt(c.sup_version());
}

/** Unlike `Math.sin`, it rounds alike everywhere: use it for motion that must give one hash. */
export function sinDegrees(degrees: number): number {
  heap();
  return c.sup_sin_degrees(degrees);
}

export function cosDegrees(degrees: number): number {
  heap();
  return c.sup_cos_degrees(degrees);
}
