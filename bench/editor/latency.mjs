// Usage: node latency.mjs
// Times a slider and a brush in the editor's own page, from the input event, on 5,000 vertices.
import { openEditor } from "../../tests/editor/harness.mjs";
import { entry, field } from "../../tests/editor/panels.mjs";
import { frames, projector, settle } from "../../tests/editor/view.mjs";

const SAMPLES = 11;
const camera = { position: [0, 1.5, 4], target: [0, 1.5, 0], fov: 32 };
const scene = {
  camera,
  wind: { velocity: [6, 0, 1] },
  nodes: [
    {
      name: "flag",
      mesh: { grid: { size: [2, 1], vertices: [100, 50] } },
      position: [0, 1.5, 0],
      rotation: [90, 0, 0],
    },
  ],
  colliders: [{ plane: {} }],
  soft_bodies: [
    { node: "flag", density: 0.2, pin: { box: { min: [-2, -1, -1], max: [-0.99, 1, 1] } } },
  ],
};

/** Runs in the page. Each `watch` times the next event of a type, until `hasActed` in a frame. */
function addStopwatch() {
  const { simulation, document: scene } = globalThis.editor;
  const gl = document.querySelector(".view-stage canvas").getContext("webgl2");
  const stats = () =>
    simulation.player.run.value.view.instance.getObject("soft_body", "flag").getStats();
  const pixelAt = ({ clientX, clientY }) => {
    const { left, bottom, width } = gl.canvas.getBoundingClientRect();
    const pixel = new Uint8Array(4);
    const [x, y] = [clientX - left, bottom - clientY].map((at) => (at * gl.canvas.width) / width);
    gl.readPixels(x, y, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return pixel;
  };
  const tests = {
    // The flag is 2 m².
    slider: (before) =>
      scene.text.value !== before.text &&
      Math.abs(stats().mass / 2 / scene.get(["soft_bodies", 0, "density"]) - 1) < 1e-4,
    dab: (_, [red, , blue]) => red > 2 * blue,
    stroke: (before) => stats().pinnedVertices > before.pins,
  };
  globalThis.watch = (type, name) => {
    const before = { text: scene.text.value, pins: stats().pinnedVertices };
    globalThis.watched = new Promise((resolve) => {
      const start = (event) => {
        let count = 0;
        const stop = simulation.onFrame(() => {
          const sent = performance.now() - event.timeStamp;
          const pixel = pixelAt(event); // which waits for the GPU
          const drawn = performance.now() - event.timeStamp;
          count++;
          if (!tests[name](before, pixel) && count < 20) return;
          stop();
          resolve({ frames: count, sent, drawn });
        });
      };
      addEventListener(type, start, { capture: true, once: true });
    });
  };
}

async function time(page, type, name, act) {
  await page.evaluate(([type, name]) => globalThis.watch(type, name), [type, name]);
  await act();
  return page.evaluate(() => globalThis.watched);
}

async function timeSlider(page) {
  await entry(page, "Simulated", "flag").click();
  const slider = field(page, "Density");
  await slider.scrollIntoViewIfNeeded();
  const { x, y } = await slider.boundingBox();
  await page.mouse.move(x + 10, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + 20, y + 10);
  const samples = [];
  for (let i = 1; i <= SAMPLES; i++)
    samples.push(
      await time(page, "pointermove", "slider", () => page.mouse.move(x + 20 + 3 * i, y + 10)),
    );
  await page.mouse.up();
  return samples;
}

async function timeBrush(page) {
  const at = await projector(page, camera);
  await page.keyboard.press("b");
  await page.getByRole("slider", { name: "Radius" }).fill("10");
  await page.waitForFunction(() => globalThis.editor.simulation.hash.value);
  const [dabs, strokes] = [[], []];
  for (let i = 0; i < SAMPLES; i++) {
    const x = -0.9 + 0.08 * i;
    await settle(page);
    await page.mouse.move(...at([x, 1.9, 0]));
    await page.mouse.down();
    await page.mouse.move(...at([x, 1.8, 0]));
    await frames(page, 3);
    dabs.push(await time(page, "pointermove", "dab", () => page.mouse.move(...at([x, 1.1, 0]))));
    await frames(page, 3);
    strokes.push(await time(page, "pointerup", "stroke", () => page.mouse.up()));
  }
  return [dabs, strokes];
}

function report(name, samples, target) {
  const spread = (key) => {
    const sorted = samples.map((sample) => Math.round(sample[key])).sort((a, b) => a - b);
    return `${sorted[sorted.length >> 1]} (${sorted.at(-1)})`.padEnd(13);
  };
  console.log(name.padEnd(16) + ["frames", "sent", "drawn"].map(spread).join("") + target);
}

const endings = [];
try {
  const context = { after: (end) => endings.unshift(end) };
  const { page } = await openEditor(context, { write: { "flag.json": scene }, open: "flag.json" });
  await page.waitForFunction(() => globalThis.editor.simulation.hash.value, null, {
    timeout: 120_000,
  });
  await settle(page);
  await page.evaluate(addStopwatch);
  const slider = await timeSlider(page);
  const [dabs, strokes] = await timeBrush(page);
  console.log(`The editor, from an input event: the median of ${SAMPLES}, and the worst`);
  console.log(`${"".padEnd(16)}frames       ms to send   ms to draw   must`);
  report("slider", slider, "1 frame");
  report("brush, moving", dabs, "100 ms");
  report("brush, let go", strokes, "100 ms");
} finally {
  for (const end of endings) await end();
}
