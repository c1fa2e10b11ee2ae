// Writes and reads the files of particle effects, and reads the particles that a bake gives.
import zlib from "node:zlib";
import { parseCsv } from "../support/supple.mjs";

// The floats of a .psi by their byte offsets.
const PSI_FLOATS = {
  duration: [8, 1],
  life: [12, 2],
  direction: [20, 1],
  spread: [24, 1],
  speed: [32, 2],
  gravity: [40, 2],
  radial: [48, 2],
  tangential: [56, 2],
  size: [64, 3],
  spin: [76, 3],
  startColor: [88, 4],
  endColor: [104, 4],
  variation: [120, 2],
};

export function psiBytes(psi) {
  const bytes = Buffer.alloc(128);
  bytes.writeUInt16LE(psi.cell ?? 0, 0);
  bytes.writeUInt16LE(psi.flags ?? 4, 2);
  bytes.writeInt32LE(psi.rate, 4);
  bytes.set([psi.relative ? 1 : 0, 0xcd, 0xcd, 0xcd], 28); // the padding holds anything
  for (const [name, [offset]] of Object.entries(PSI_FLOATS))
    bytes.set(Buffer.from(Float32Array.from([psi[name] ?? 0].flat()).buffer), offset);
  return bytes;
}

export function parsePsi(bytes) {
  const psi = { rate: bytes.readInt32LE(4), relative: bytes[28] !== 0 };
  for (const [name, [offset, count]] of Object.entries(PSI_FLOATS)) {
    const values = Array.from({ length: count }, (_, i) => bytes.readFloatLE(offset + 4 * i));
    psi[name] = count > 1 ? values : values[0];
  }
  return psi;
}

/** A key a line, from line 5. */
export function plistText(fields) {
  const element = (value) => {
    if (typeof value === "boolean") return `<${value}/>`;
    return typeof value === "string" ? `<string>${value}</string>` : `<real>${value}</real>`;
  };
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "PropertyList-1.0.dtd">',
    '<plist version="1.0">',
    "<dict>",
    ...Object.entries(fields).map(([key, value]) => `\t<key>${key}</key>${element(value)}`),
    "</dict>",
    "</plist>",
  ].join("\n");
}

/** From fields that are named as a .plist's are. */
export function pexText(fields) {
  const renamed = { textureFileName: "textureName", textureImageData: "textureData" };
  const elements = {};
  for (const [key, value] of Object.entries(fields)) {
    const [, name, part = "value"] = (renamed[key] ?? key).match(
      /^(.*?)(x|y|Red|Green|Blue|Alpha|Name|Data)?$/,
    );
    elements[name] = `${elements[name] ?? name} ${part.toLowerCase()}="${value}"`;
  }
  const lines = Object.values(elements).map((element) => `  <${element}/>\n`);
  return `<?xml version="1.0"?>\n<particleEmitterConfig>\n${lines.join("")}</particleEmitterConfig>`;
}

/** The numbers of a .plist or a .pex, by the .plist's names. */
export function parseFields(text) {
  const fields = {};
  for (const [, key, value] of text.matchAll(/<key>(\w+)<\/key>\s*<(?:real|integer)>([^<]*)/g))
    fields[key] = Number(value);
  for (const [, name, attributes] of text.matchAll(/<(\w+) ([^>]*)\/>/g))
    for (const [, part, value] of attributes.matchAll(/(\w+)="([^"]*)"/g))
      fields[name + (part === "value" ? "" : part)] = Number(value);
  return fields;
}

/** `{startColorRed, …}` from "startColor" and `[r, g, b, a]`. */
export const colorFields = (prefix, rgba) =>
  Object.fromEntries(["Red", "Green", "Blue", "Alpha"].map((name, c) => [prefix + name, rgba[c]]));

/** Uncompressed and big-endian, as Particle Designer embeds it. `pixel(x, y)` gives RGBA bytes. */
export function tiffBytes(width, height, pixel, { premultiplied = false } = {}) {
  const size = 4 * width * height;
  const tags = { 256: width, 257: height, 258: 8, 259: 1, 262: 2, 273: 128, 277: 4, 279: size };
  tags[338] = premultiplied ? 1 : 2;
  const bytes = Buffer.alloc(128 + size);
  bytes.set([...Buffer.from("MM\0*"), 0, 0, 0, 8, 0, Object.keys(tags).length]);
  Object.entries(tags).forEach(([tag, value], i) => {
    bytes.writeUInt16BE(Number(tag), 10 + 12 * i);
    bytes.set([0, 4, 0, 0, 0, 1], 12 + 12 * i); // one 32-bit number
    bytes.writeUInt32BE(value, 18 + 12 * i);
  });
  for (let i = 0; i < width * height; i++)
    bytes.set(pixel(i % width, Math.floor(i / width)), 128 + 4 * i);
  return bytes;
}

export const embedded = (bytes) => zlib.gzipSync(bytes).toString("base64");

/** Bakes in a scratch folder. Each of `rows` has the CSV's columns, with lengths in pixels. */
export function bakeParticles(folder, input, ...args) {
  const { stderr } = folder.ok("bake", input, "-o", "out.csv", ...args);
  const [header, ...records] = parseCsv(folder.text("out.csv"));
  const scales = header.map((name) => (/^(v?[xyz]|size)$/.test(name) ? 100 : 1));
  const rows = records.map((record) =>
    Object.fromEntries(header.map((name, i) => [name, record[i] * scales[i]])),
  );
  return { rows, stderr };
}
