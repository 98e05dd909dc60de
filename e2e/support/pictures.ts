import { inflateSync } from 'node:zlib';

function paeth(left, up, corner) {
  const distance = (value) => Math.abs(left + up - corner - value);
  return [left, up, corner].reduce((best, value) =>
    distance(value) < distance(best) ? value : best,
  );
}

/** Reads an 8-bit RGB or RGBA picture that is not interlaced. */
export function decodePng(png: Buffer) {
  const [width, height] = [png.readUInt32BE(16), png.readUInt32BE(20)];
  const channels = png[25] === 6 ? 4 : 3;
  const chunks = [];
  for (let at = 8; at < png.length; at += 12 + png.readUInt32BE(at)) {
    if (png.toString('latin1', at + 4, at + 8) !== 'IDAT') continue;
    chunks.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
  }
  const filtered = inflateSync(Buffer.concat(chunks));
  const stride = width * channels;
  const bytes = new Uint8Array(height * stride);
  const byteAt = (i, y) => (i < 0 || y < 0 ? 0 : bytes[y * stride + i]);
  const predictors = [() => 0, (a) => a, (_, b) => b, (a, b) => (a + b) >> 1, paeth];
  for (let y = 0; y < height; y++) {
    const predict = predictors[filtered[y * (stride + 1)]];
    for (let i = 0; i < stride; i++) {
      const guess = predict(byteAt(i - channels, y), byteAt(i, y - 1), byteAt(i - channels, y - 1));
      bytes[y * stride + i] = filtered[y * (stride + 1) + 1 + i] + guess;
    }
  }
  const colorAt = (x, y) =>
    [0, 1, 2].map((k) => byteAt(Math.round(x) * channels + k, Math.round(y)));
  return { width, height, colorAt };
}

function expandLzw(data: Buffer, rootBits: number): number[] {
  const clear = 1 << rootBits;
  const roots = () => Array.from({ length: clear + 2 }, (_, code) => [code]);
  const indices = [];
  let [table, previous] = [roots(), undefined];
  const padded = Buffer.concat([data, Buffer.alloc(3)]);
  for (let bit = 0; bit < 8 * data.length;) {
    const bits = Math.min(12, table.length.toString(2).length);
    const code = (padded.readUIntLE(bit >> 3, 3) >> (bit & 7)) & ((1 << bits) - 1);
    bit += bits;
    if (code === clear + 1) break;
    if (code === clear) {
      [table, previous] = [roots(), undefined];
      continue;
    }
    const entry = table[code] ?? [...previous, previous[0]];
    if (previous) table.push([...previous, entry[0]]);
    indices.push(...entry);
    previous = entry;
  }
  return indices;
}

/** Reads a GIF whose frames are whole. Delays are in milliseconds. */
export function gifFrames(gif: Buffer) {
  let at = 13;
  const take = (length) => gif.subarray(at, (at += length));
  const takePalette = (flags) => (flags & 0x80 ? take(3 * 2 ** ((flags & 7) + 1)) : undefined);
  const takeBlocks = () => {
    const blocks = [];
    for (let length = gif[at++]; length > 0; length = gif[at++]) blocks.push(take(length));
    return Buffer.concat(blocks);
  };
  const [width, sharedPalette] = [gif.readUInt16LE(6), takePalette(gif[10])];
  const frames = [];
  let delay = 0;
  for (let kind = gif[at++]; kind === 0x21 || kind === 0x2c; kind = gif[at++]) {
    if (kind === 0x21) {
      const [label, body] = [gif[at++], takeBlocks()];
      if (label === 0xf9) delay = 10 * body.readUInt16LE(1);
      continue;
    }
    const palette = takePalette(take(9)[8]) ?? sharedPalette;
    const rootBits = gif[at++];
    const indices = expandLzw(takeBlocks(), rootBits);
    const colorAt = (x, y) => {
      const start = 3 * indices[Math.round(y) * width + Math.round(x)];
      return [...palette.subarray(start, start + 3)];
    };
    frames.push({ delay, colorAt });
  }
  return frames;
}
