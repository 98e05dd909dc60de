import { structuredPatch } from 'diff';

const MAX_DIFF_CHARACTERS = 20_000;
const DIFF_TIMEOUT_MS = 100;

/** Unified hunks; undefined if the texts differ too much to compare at once. */
export function diffTexts(old: string, now: string): string | undefined {
  const options = { context: 3, timeout: DIFF_TIMEOUT_MS };
  const patch = structuredPatch('', '', old, now, undefined, undefined, options);
  const text = patch?.hunks
    .flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
      ...lines.map((line) => line.replace(/\r$/, '')),
    ])
    .join('\n');
  if (text === undefined || text.length <= MAX_DIFF_CHARACTERS) return text;
  const rest = text.length - MAX_DIFF_CHARACTERS;
  return `${text.slice(0, MAX_DIFF_CHARACTERS)}\n@@ ${rest} more characters are not shown @@`;
}
