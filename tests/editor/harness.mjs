// Opens the editor in Chromium, on a real `supple edit` in a folder of its own.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { openBrowser } from "../shaders/browser.mjs";
import { root, scratch } from "../support/supple.mjs";
import { startServer } from "./server.mjs";

/** The path of one of the project's examples, such as "flag.json" or "models/tram.glb". */
export const example = (name) => path.join(root, "examples", name);

/**
 * Gives the `page`, the folder as `files` (see `scratch`) and the `server`, which all end with the
 * node:test context `t`. An error that the page does not catch, or a breach of its security policy,
 * fails the test.
 *
 * `write` holds contents and `copy` paths, each by the name that it gets in the folder. `open` is
 * the argument of `supple edit`; without it the start screen shows. Tests may share a `browser`.
 */
export async function openEditor(t, { write = {}, copy = {}, open, size, browser } = {}) {
  const files = scratch(t);
  for (const [name, content] of Object.entries(write)) files.write(name, content);
  for (const [name, from] of Object.entries(copy)) files.write(name, fs.readFileSync(from));
  const [width, height] = size ?? [1280, 720];
  const page = await (browser ?? (await openBrowser(t))).newPage({ viewport: { width, height } });
  t.after(() => page.close());
  const server = await startServer(t, files, open ? [open] : []);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
  page.on("console", (message) => {
    if (/Content Security Policy/.test(message.text())) errors.push(message.text());
  });
  t.after(() => assert.deepEqual(errors, []));
  await page.goto(server.address);
  await page.locator(open ? ".scene-name" : ".start").waitFor();
  return { page, files, server };
}

/** Presses Ctrl+S, and waits until the scene is on disk. */
export async function save(page) {
  const answered = page.waitForResponse((response) => response.url().includes("/save?"));
  await page.keyboard.press("Control+s");
  await answered;
  await page.locator(".scene-name small").waitFor({ state: "detached" });
}

/** Drags files from the disk onto the middle of the page, as a file manager does. */
export async function dropFiles(page, paths) {
  const { width, height } = page.viewportSize();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: paths, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: width / 2, y: height / 2, data });
  await session.detach();
}
