// Reads the PNGs that the command writes: RGB or RGBA, of 8 or 16 bits, and not interlaced.
import zlib from "node:zlib";

function readChunks(bytes) {
  const chunks = [];
  for (let at = 8; at < bytes.length; at += 12 + bytes.readUInt32BE(at))
    chunks.push({
      type: bytes.toString("latin1", at + 4, at + 8),
      data: bytes.subarray(at + 8, at + 8 + bytes.readUInt32BE(at)),
    });
  return chunks;
}

function predict(filter, left, up, corner) {
  const gaps = [left, up, corner].map((value) => Math.abs(left + up - corner - value));
  const nearest = [left, up, corner][gaps.indexOf(Math.min(...gaps))];
  return [0, left, up, (left + up) >> 1, nearest][filter];
}

/** `pixels` has each one's whole [r, g, b], from the top row; `alphas` is empty for RGB. */
export function readPng(bytes) {
  const [width, height, bits] = [bytes.readUInt32BE(16), bytes.readUInt32BE(20), bytes[24]];
  const channels = bytes[25] === 6 ? 4 : 3;
  const chunks = readChunks(bytes);
  const packed = chunks.filter(({ type }) => type === "IDAT").map(({ data }) => data);
  const [raw, size] = [zlib.inflateSync(Buffer.concat(packed)), bits / 8];
  const [pixel, line] = [channels * size, channels * size * width + 1];
  const at = (x, y) => (x < 0 || y < 0 ? 0 : raw[y * line + 1 + x]);
  const [pixels, alphas] = [[], []];
  for (let y = 0; y < height; y++) {
    const [filter, start] = [raw[y * line], y * line + 1];
    for (let x = 0; x < line - 1; x++)
      raw[start + x] += predict(filter, at(x - pixel, y), at(x, y - 1), at(x - pixel, y - 1));
    for (let x = 0; x < width; x++)
      pixels.push([0, 1, 2].map((c) => raw.readUIntBE(start + x * pixel + c * size, size)));
    for (let x = 0; channels === 4 && x < width; x++)
      alphas.push(raw.readUIntBE(start + x * pixel + 3 * size, size));
  }
  return {
    width,
    height,
    bits,
    channels,
    chunkTypes: chunks.map(({ type }) => type),
    pixels,
    alphas,
  };
}
