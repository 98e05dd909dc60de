const CHUNK_LENGTH = 1 << 16;

/** Lines as bytes: a large mesh is longer than a string may be. */
export function* chunksOfLines(lines: Iterable<string>): Generator<Buffer> {
  let text = '';
  for (const line of lines) {
    text += `${line}\n`;
    if (text.length < CHUNK_LENGTH) continue;
    yield Buffer.from(text);
    text = '';
  }
  yield Buffer.from(text);
}
