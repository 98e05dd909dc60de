import type { LucideIcon } from 'lucide-react';
import type { Tone } from '../../stores/job-facts';

export type Property = [label: string, value: string];

/** A row of the case tree, with all that selecting it shows and does. */
export interface TreeNode {
  id: string;
  label: string;
  detail?: string;
  icon?: LucideIcon;
  swatch?: string;
  status?: { tone: Tone; label: string };
  children?: TreeNode[];
  properties?: Property[];
  /** The run that it stands for. */
  jobId?: string;
  /** Where it is defined. */
  place?: { file: string; line: number };
  /** The `partKey` that selecting it highlights. */
  highlights?: string;
  /** It has an eye that hides that part. */
  canHide?: boolean;
  /** It has a button that adds one of these. */
  adds?: 'condition' | 'material' | 'study';
  onSelect?(): void;
  /** Opens its form. */
  onEdit?(): void;
  onRemove?(): void;
  onCompare?(): void;
  onReport?(): void;
}

export function findNode(nodes: TreeNode[], id: string | null): TreeNode | undefined {
  for (const node of nodes) {
    const found = node.id === id ? node : findNode(node.children ?? [], id);
    if (found) return found;
  }
  return undefined;
}

export function formatSetting(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(formatSetting).join(', ')}]`;
  if (typeof value === 'number') return formatExactly(value);
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function formatExactly(value: number): string {
  const isPlain = value === 0 || (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e6);
  return isPlain ? String(value) : value.toExponential().replace('e+', 'e');
}

/** Leaves out what is not set. */
export function toProperties(
  settings: Record<string, unknown>,
  unitOf: (name: string) => string = () => '',
): Property[] {
  return Object.entries(settings)
    .filter(([, value]) => value !== null && value !== undefined)
    .map(([name, value]) => [name, `${formatSetting(value)} ${unitOf(name)}`.trim()]);
}
