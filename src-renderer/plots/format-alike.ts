import { formatNumber } from '../shell/format';

/** Numbers that are read together, such as a column or an axis: all with an exponent, or none. */
export function formatAlike(values: number[], digits = 4): string[] {
  const texts = values.map((value) => formatNumber(value, digits));
  if (!texts.some((text) => text.includes('e'))) return texts;
  return texts.map((text) =>
    text === '0' ? text : Number(text).toExponential().replace('e+', 'e'),
  );
}
