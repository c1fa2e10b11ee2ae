// Drives the editor's view with the mouse, and reads the world that it shows.
import { PerspectiveCamera, Vector3 } from "three";

/** Waits until the document is cooked, and the world has caught up and been drawn. */
export async function settle(page) {
  await page.waitForFunction(() => {
    const { simulation } = globalThis.editor;
    return simulation.player.run.value && !simulation.isBusy.value;
  });
  await frames(page, 2);
}

export const frames = (page, count) =>
  page.evaluate(async (count) => {
    for (let i = 0; i < count; i++) {
      await new Promise((resume) => {
        const stop = globalThis.editor.simulation.onFrame(() => resume(stop()));
      });
    }
  }, count);

/** Gives what finds a point of the world on the page, as seen by a scene's `camera`. */
export async function projector(page, { position, target, fov }) {
  const box = await page.locator(".view-stage").boundingBox();
  const camera = new PerspectiveCamera(fov, box.width / box.height);
  camera.position.fromArray(position);
  camera.lookAt(...target);
  camera.updateMatrixWorld();
  return (point) => {
    const { x, y } = new Vector3(...point).project(camera);
    return [box.x + ((1 + x) * box.width) / 2, box.y + ((1 - y) * box.height) / 2];
  };
}

/** `whileHeld` runs before it lets go, and its result is returned. */
export async function drag(page, from, to, whileHeld) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  const result = await whileHeld?.();
  await page.mouse.up();
  return result;
}

/** The vertices of the body that is named, as the world on show has them. */
export const verticesOf = (page, name) =>
  page.evaluate((name) => {
    const { instance } = globalThis.editor.simulation.player.run.value.view;
    const body = instance.getObject("soft_body", name);
    const positions = new Float32Array(3 * body.vertexCount);
    body.read(positions);
    return Array.from({ length: body.vertexCount }, (_, i) => [
      ...positions.slice(3 * i, 3 * i + 3),
    ]);
  }, name);

export const valueAt = (page, path) =>
  page.evaluate((path) => globalThis.editor.document.get(path), path);

/** Pauses, and goes to `time`. */
export async function showAt(page, time) {
  await page.evaluate((time) => {
    globalThis.editor.simulation.isPlaying.value = false;
    globalThis.editor.simulation.seek(time);
  }, time);
  await settle(page);
}

/** Waits for this many more seconds of the scene. */
export async function playFor(page, seconds) {
  const end = seconds + (await page.evaluate(() => globalThis.editor.simulation.time.value));
  await page.waitForFunction((end) => globalThis.editor.simulation.time.value >= end, end);
}

/** The hash that the editor gives for the document. */
export const hashOf = async (page) =>
  (await page.waitForFunction(() => globalThis.editor.simulation.hash.value)).jsonValue();
