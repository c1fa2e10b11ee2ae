// Makes butterfly.png: wings in colour, with a clear background. Run it with Node.js in this folder.
import fs from "node:fs";
import zlib from "node:zlib";
import { mix, range } from "./modelling.mjs";

const SIDE = 96;
const [ROOT, MIDDLE, RIM, SPOT] = [
  [255, 200, 60],
  [255, 50, 130],
  [50, 120, 255],
  [200, 255, 255],
];

// Each is an ellipse: its centre, its half axes, and the angle of the first.
const WINGS = [
  [0.49, 0.36, 0.54, 0.29, 0.72],
  [0.36, -0.4, 0.43, 0.25, -0.95],
];
const BODY = [0, -0.05, 0.42, 0.045, Math.PI / 2];

/** A point's place along and across an ellipse, each from -1 to 1. */
function within([cx, cy, length, width, angle], x, y) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [((x - cx) * cos + (y - cy) * sin) / length, ((y - cy) * cos - (x - cx) * sin) / width];
}

function pixel(x, y) {
  if (Math.hypot(...within(BODY, x, y)) < 1) return [...SPOT, 255];
  if (y > 0.3 && y < 0.78 && Math.abs(x - (y - 0.3) ** 2) < 0.018) return [...SPOT, 255];
  for (const wing of WINGS) {
    const [along, across] = within(wing, x, y);
    const out = Math.hypot(along, across / (1 + 0.3 * along));
    if (out > 1) continue;
    const eye = Math.hypot(along - 0.4, across * 0.6);
    if (eye < 0.26) return [...SPOT, eye < 0.13 ? 255 : 0];
    const color =
      along < 0 ? mix(MIDDLE, ROOT, -along) : mix(MIDDLE, RIM, Math.min(1.4 * along, 1));
    return [...color.map(Math.round), out > 0.82 ? 255 : 130];
  }
  return [...RIM, 0];
}

function chunk(type, data) {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  bytes.writeUInt32BE(data.length);
  // A gzip stream ends with the CRC that a PNG wants, and then the length.
  const zipped = zlib.gzipSync(bytes.subarray(4, -4));
  bytes.writeUInt32BE(zipped.readUInt32LE(zipped.length - 8), bytes.length - 4);
  return bytes;
}

const place = (i) => (2 * i + 1) / SIDE - 1;
const row = (j) => [0, ...range(SIDE).flatMap((i) => pixel(Math.abs(place(i)), -place(j)))];
fs.writeFileSync(
  "butterfly.png",
  Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", Buffer.from([0, 0, 0, SIDE, 0, 0, 0, SIDE, 8, 6, 0, 0, 0])),
    chunk("IDAT", zlib.deflateSync(Buffer.from(range(SIDE).flatMap(row)), { level: 9 })),
    chunk("IEND", Buffer.alloc(0)),
  ]),
);
