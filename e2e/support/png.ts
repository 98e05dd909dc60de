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
