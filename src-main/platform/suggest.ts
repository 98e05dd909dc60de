import { distance } from 'fastest-levenshtein';

const MAX_LISTED = 40;

/** The valid name that a misspelt one most likely means. */
export function nearestName(name: string, valid: readonly string[]): string | undefined {
  let nearest: string | undefined;
  let smallest = Math.max(2, name.length / 3) + 1;
  for (const candidate of valid) {
    const edits = distance(name.slice(0, 200).toLowerCase(), candidate.toLowerCase());
    if (edits < smallest) [nearest, smallest] = [candidate, edits];
  }
  return nearest;
}

/** A hint for an unknown name: the nearest valid one, then the others. */
export function alternativesHint(name: string, valid: readonly string[], plural: string): string {
  if (valid.length === 0) return `There are no ${plural}.`;
  const nearest = nearestName(name, valid);
  const rest = valid.length > MAX_LISTED ? `, and ${valid.length - MAX_LISTED} more` : '';
  const list = `Valid ${plural}: ${valid.slice(0, MAX_LISTED).join(', ')}${rest}.`;
  return nearest ? `Did you mean ${nearest}? ${list}` : list;
}
