const MAX_QUOTED = 40;
const INVISIBLE = /[\u00a0\u2000-\u200f\u202f\ufeff]/g;

/** A piece of a file, made fit for a message: short, and with nothing invisible in it. */
export function quote(text: string): string {
  const quoted = JSON.stringify(text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text);
  return quoted.replace(
    INVISIBLE,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
