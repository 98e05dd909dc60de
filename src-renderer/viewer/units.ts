import type { CaseDescription, UnitSystem } from '../client/types';

export const UNIT_SYSTEM_LABELS: Record<UnitSystem, string> = {
  SI: 'SI (m, N, kg, s)',
  'mm-N-t-s': 'mm, N, t, s',
};

// Only what is certain. A temperature may be in K or °C, and a fluid's 2D reaction is per depth.
const UNITS: [name: RegExp, si: string, millimetres: string][] = [
  [/^(LENGTH|THICKNESS|(MESH_)?DISPLACEMENT)$/, 'm', 'mm'],
  [/^(MESH_)?VELOCITY$/, 'm/s', 'mm/s'],
  [/^(VOLUME_)?ACCELERATION$/, 'm/s²', 'mm/s²'],
  [/^ROTATION$/, 'rad', 'rad'],
  [/^VELOCITY_POTENTIAL$/, 'm²/s', 'mm²/s'],
  [/^(PRESSURE|YOUNG_MODULUS|SURFACE_LOAD|(VON_MISES|YIELD)_STRESS)$/, 'Pa', 'MPa'],
  [/^(CAUCHY|PK2)_STRESS_(VECTOR|TENSOR)$/, 'Pa', 'MPa'],
  [/^(POINT_LOAD|FORCE|STRUCTURAL_REACTION)$/, 'N', 'N'],
  [/^(NODAL_|PEAK_)?(VON_MISES|(MAX|MID|MIN)_PRINCIPAL|OUT_OF_PLANE)_STRESS$/, 'Pa', 'MPa'],
  [/^NODAL_CAUCHY_STRESS_VECTOR$/, 'Pa', 'MPa'],
  [/^(APPLIED_FORCE|BEAM_FORCE_(START|END))$/, 'N', 'N'],
  [/^(APPLIED_MOMENT|BEAM_MOMENT_(START|END))$/, 'N·m', 'N·mm'],
  [/^SHELL_MOMENT_GLOBAL$/, 'N·m/m', 'N·mm/mm'],
  [/^(LINE_LOAD|SHELL_FORCE_GLOBAL)$/, 'N/m', 'N/mm'],
  [/^(POINT_|REACTION_)?MOMENT$/, 'N·m', 'N·mm'],
  [/^DENSITY$/, 'kg/m³', 't/mm³'],
  [/^DYNAMIC_VISCOSITY$/, 'Pa·s', 'MPa·s'],
  [/^CROSS_AREA$/, 'm²', 'mm²'],
  [/^CONDUCTIVITY$/, 'W/(m·K)', 'mW/(mm·K)'],
];

export type CaseFacts = Pick<CaseDescription, 'units' | 'analysis_type'>;

/** Empty where the case's system, or the variable's meaning, is unknown. */
export function unitOf(variable: string, facts: CaseFacts | null): string {
  if (!facts?.units) return '';
  const isForce = variable === 'REACTION' && facts.analysis_type === 'structural';
  const row = UNITS.find(([name]) => name.test(isForce ? 'STRUCTURAL_REACTION' : variable));
  return row?.[facts.units === 'SI' ? 1 : 2] ?? '';
}

/** The service writes units as they are typed. */
export function prettyUnit(text: string): string {
  return text
    .replace(/(?<=[a-z])\^([234])/g, (_, power: string) => '²³⁴'[Number(power) - 2])
    .replace(/(?<=[A-Za-z²])\*(?=[mKs])/g, '·')
    .replaceAll('degC', '°C');
}

/** In a static analysis, time only counts the load steps. */
export function timeUnitOf(description: CaseDescription | null): string {
  const solverType = description?.solver?.solver_type ?? '';
  const isTransient = /dynamic|transient|monolithic|fractional|conjugate/i.test(solverType);
  return description?.units && isTransient ? 's' : '';
}
