import { baseName } from '../client/paths';
import type { Frame } from '../stores/run-history';

/** Up to `digits` significant digits, in a form that can be pasted into any tool. */
export function formatNumber(value: number, digits = 4): string {
  if (value === 0 || !Number.isFinite(value)) return String(value);
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  const isPlain = size >= 1e-3 && size < 10 ** Math.max(digits, 5);
  return isPlain ? String(rounded) : rounded.toExponential().replace('e+', 'e');
}

/** Enough digits to tell apart the values of a range, however narrow it is. */
export function digitsToResolve(min: number, max: number): number {
  if (max <= min) return 4;
  const largest = Math.max(Math.abs(min), Math.abs(max));
  return Math.min(Math.max(4, Math.ceil(Math.log10(largest / (max - min))) + 3), 15);
}

export function withUnit(text: string, unit: string): string {
  return unit ? `${text} ${unit}` : text;
}

export function formatCount(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}

const BYTE_UNITS = ['bytes', 'kB', 'MB', 'GB', 'TB'];

export function formatBytes(bytes: number): string {
  const rounded = Number(bytes.toPrecision(3));
  const power = Math.max(
    0,
    BYTE_UNITS.findLastIndex((_, index) => rounded >= 1000 ** index),
  );
  return `${rounded / 1000 ** power} ${BYTE_UNITS[power]}`;
}

export function formatDuration(seconds: number): string {
  if (seconds < 1) return `${Math.round(1000 * seconds)} ms`;
  if (seconds < 10) return `${seconds.toFixed(1)} s`;
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole} s`;
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  return `${Math.floor(whole / 3600)} h ${Math.floor((whole % 3600) / 60)} min`;
}

const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium', hourCycle: 'h23' });
const DAY = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric' });

/** The time of day, with the date unless it is today's. */
export function formatMoment(secondsSince1970: number): string {
  const date = new Date(secondsSince1970 * 1000);
  const isToday = date.toDateString() === new Date().toDateString();
  return isToday ? CLOCK.format(date) : `${DAY.format(date)}, ${CLOCK.format(date)}`;
}

export function describeFrame(frame: Frame, timeUnit: string): string {
  const parts: string[] = [];
  if (frame.stage !== undefined && frame.stage > 1) parts.push(`Stage ${frame.stage}`);
  if (frame.mode !== undefined) {
    parts.push(`Mode ${frame.mode}`);
    if (frame.frequencyHz !== undefined) parts.push(`${formatNumber(frame.frequencyHz, 6)} Hz`);
    else if (frame.eigenvalue !== undefined) parts.push(`λ = ${formatNumber(frame.eigenvalue, 6)}`);
  } else if (frame.step !== null && frame.time !== null) {
    parts.push(`Step ${frame.step}`, withUnit(`t = ${formatNumber(frame.time, 8)}`, timeUnit));
  } else {
    parts.push(baseName(frame.files[0].path));
  }
  return parts.join(' · ');
}
