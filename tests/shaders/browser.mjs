// Runs the functions of page.js in headless Chromium, on its software GPU.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

function findChromium() {
  const found = process.env.PATH.split(path.delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => path.join(folder, name)))
    .find((file) => fs.existsSync(file));
  assert.ok(found, "chromium is not on PATH");
  return found;
}

const flags = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-first-run",
];

// One text is far quicker to hand over than many numbers.
const packFloats = (_, value) =>
  value instanceof Float32Array
    ? { floats: Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString("base64") }
    : value;

/** The browser closes when the node:test context `t` ends. */
export async function openBrowser(t) {
  const browser = await chromium.launch({ executablePath: findChromium(), args: flags });
  t.after(() => browser.close());
  return browser;
}

/** Returns `call(name, argument)`. */
export async function openPage(t) {
  const browser = await openBrowser(t);
  const page = await browser.newPage();
  await page.addScriptTag({ path: fileURLToPath(new URL("page.js", import.meta.url)) });
  return async (name, argument) => {
    const text = JSON.stringify(argument, packFloats);
    return JSON.parse(
      await page.evaluate(([name, text]) => globalThis.call(name, text), [name, text]),
    );
  };
}

const vectors = (rows) => Float32Array.from(rows.flatMap((row) => [...row, 0, 0, 0].slice(0, 4)));

/**
 * Draws once for each list of uniform vectors in `draws`. Returns for each draw, for each vertex,
 * the outputs as `position`, `normal` and `tangent`.
 */
export async function runVertexShader(call, source, { attributes, image, draws = [[[0]]] }) {
  const job = { source, image, attributes: attributes.map(vectors), draws: draws.map(vectors) };
  return (await call("runVertexShader", job)).map((floats) =>
    attributes[0].map((_, vertex) => {
      const part = (first, count) => floats.slice(12 * vertex + first, 12 * vertex + first + count);
      return { position: part(0, 3), normal: part(4, 3), tangent: part(8, 4) };
    }),
  );
}
