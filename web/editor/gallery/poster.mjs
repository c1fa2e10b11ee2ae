// Usage: node poster.mjs
// Joins ten thumbnails into the README's picture. Chromium, which must be on PATH, encodes it.
import fs from "node:fs";
import { openBrowser } from "../../../tests/shaders/browser.mjs";

const here = (name) => new URL(name, import.meta.url);
const rows = [
  ["drape", "campfire", "cape", "rockets", "jelly"],
  ["butterfly", "tear", "downpour", "wall", "comet"],
];

async function join(pictures) {
  const [width, height] = [288, 240];
  const canvas = new OffscreenCanvas(pictures[0].length * width, pictures.length * height);
  const context = canvas.getContext("2d");
  for (const [y, row] of pictures.entries())
    for (const [x, bytes] of row.entries()) {
      const image = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
      const margin = (image.width - width) / 2;
      context.drawImage(image, margin, 0, width, height, x * width, y * height, width, height);
    }
  const file = await canvas.convertToBlob({ type: "image/webp", quality: 0.9 });
  return [...new Uint8Array(await file.arrayBuffer())];
}

const browser = await openBrowser({ after() {} });
const page = await browser.newPage();
const pictures = rows.map((row) => row.map((name) => [...fs.readFileSync(here(`${name}.webp`))]));
const poster = await page.evaluate(join, pictures);
fs.writeFileSync(here("../../../docs/gallery.webp"), Uint8Array.from(poster));
await browser.close();
