// Works the editor's panels with the mouse and the keyboard.
import assert from "node:assert/strict";
import { save } from "./harness.mjs";
import { drag, hashOf, settle } from "./view.mjs";

export const inspector = (page) => page.getByRole("complementary", { name: "Inspector" });
export const outliner = (page) => page.getByRole("navigation", { name: "Outliner" });
export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const field = (page, name) => inspector(page).getByLabel(name, { exact: true });
export const click = (page, name) => button(inspector(page), name).click();

/** `list` is the outliner's heading, such as "Nodes". */
export const entry = (page, list, name) =>
  button(outliner(page).getByRole("region", { name: list }), name);

export async function add(page, name) {
  await button(page.locator(".top-bar"), "Add").click();
  await page.getByRole("menuitem", { name, exact: true }).click();
  await settle(page);
}

export async function type(page, name, text) {
  await field(page, name).click();
  await page.keyboard.press("Control+a");
  await page.keyboard.type(`${text}`);
  await page.keyboard.press("Enter");
}

export async function dragBy(page, locator, right, down = 0) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  const from = [x + width / 2, y + height / 2];
  await drag(page, from, [from[0] + right, from[1] + down]);
}

/** Drawing in software is slow, and a paused view costs little. */
export async function pause(page) {
  await settle(page);
  await button(page, "Pause (Space)").click();
}

export const textOf = (page) => page.evaluate(() => globalThis.editor.document.text.value);

export async function problemsOf(page) {
  await settle(page);
  return page.evaluate(() => globalThis.editor.simulation.problems.value);
}

/** Saves, checks that a bake gives the hash on show, and returns that bake. */
export async function saveAndBake(page, files, name) {
  await save(page);
  await hashOf(page);
  const bake = files.bake(name);
  assert.equal(await page.locator(".status .hash").textContent(), bake.report.hash);
  return bake;
}
