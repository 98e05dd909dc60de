/** The powers of mass, length, time and temperature. */
export type Powers = readonly [mass: number, length: number, time: number, temperature: number];

// prettier-ignore
export const DIMENSIONS = {
  number:                { powers: [0, 0, 0, 0],   SI: '',          'mm-N-t-s': '' },
  angle:                 { powers: [0, 0, 0, 0],   SI: 'rad',       'mm-N-t-s': 'rad' },
  length:                { powers: [0, 1, 0, 0],   SI: 'm',         'mm-N-t-s': 'mm' },
  area:                  { powers: [0, 2, 0, 0],   SI: 'm^2',       'mm-N-t-s': 'mm^2' },
  second_moment:         { powers: [0, 4, 0, 0],   SI: 'm^4',       'mm-N-t-s': 'mm^4' },
  time:                  { powers: [0, 0, 1, 0],   SI: 's',         'mm-N-t-s': 's' },
  frequency:             { powers: [0, 0, -1, 0],  SI: 'Hz',        'mm-N-t-s': 'Hz' },
  mass:                  { powers: [1, 0, 0, 0],   SI: 'kg',        'mm-N-t-s': 't' },
  density:               { powers: [1, -3, 0, 0],  SI: 'kg/m^3',    'mm-N-t-s': 't/mm^3' },
  velocity:              { powers: [0, 1, -1, 0],  SI: 'm/s',       'mm-N-t-s': 'mm/s' },
  acceleration:          { powers: [0, 1, -2, 0],  SI: 'm/s^2',     'mm-N-t-s': 'mm/s^2' },
  force:                 { powers: [1, 1, -2, 0],  SI: 'N',         'mm-N-t-s': 'N' },
  force_per_length:      { powers: [1, 0, -2, 0],  SI: 'N/m',       'mm-N-t-s': 'N/mm' },
  pressure:              { powers: [1, -1, -2, 0], SI: 'Pa',        'mm-N-t-s': 'MPa' },
  moment:                { powers: [1, 2, -2, 0],  SI: 'N*m',       'mm-N-t-s': 'N*mm' },
  dynamic_viscosity:     { powers: [1, -1, -1, 0], SI: 'Pa*s',      'mm-N-t-s': 'MPa*s' },
  area_per_time:         { powers: [0, 2, -1, 0],  SI: 'm^2/s',     'mm-N-t-s': 'mm^2/s' },
  flow_rate:             { powers: [0, 3, -1, 0],  SI: 'm^3/s',     'mm-N-t-s': 'mm^3/s' },
  temperature:           { powers: [0, 0, 0, 1],   SI: 'K',         'mm-N-t-s': 'K' },
  temperature_change:    { powers: [0, 0, 0, 1],   SI: 'K',         'mm-N-t-s': 'K' },
  thermal_expansion:     { powers: [0, 0, 0, -1],  SI: '1/K',       'mm-N-t-s': '1/K' },
  power:                 { powers: [1, 2, -3, 0],  SI: 'W',         'mm-N-t-s': 'mW' },
  power_per_length:      { powers: [1, 1, -3, 0],  SI: 'W/m',       'mm-N-t-s': 'mW/mm' },
  heat_flux:             { powers: [1, 0, -3, 0],  SI: 'W/m^2',     'mm-N-t-s': 'mW/mm^2' },
  power_per_volume:      { powers: [1, -1, -3, 0], SI: 'W/m^3',     'mm-N-t-s': 'mW/mm^3' },
  conductivity:          { powers: [1, 1, -3, -1], SI: 'W/(m*K)',   'mm-N-t-s': 'mW/(mm*K)' },
  film_coefficient:      { powers: [1, 0, -3, -1], SI: 'W/(m^2*K)', 'mm-N-t-s': 'mW/(mm^2*K)' },
  specific_heat:         { powers: [0, 2, -2, -1], SI: 'J/(kg*K)',  'mm-N-t-s': 'mJ/(t*K)' },
} as const;

export type Dimension = keyof typeof DIMENSIONS;

const VARIABLES: Partial<Record<Dimension, string>> = {
  number: 'POISSON_RATIO EMISSIVITY',
  angle: 'ROTATION',
  length: 'DISPLACEMENT MESH_DISPLACEMENT THICKNESS DISTANCE',
  area: 'CROSS_AREA AREA_EFFECTIVE_Y AREA_EFFECTIVE_Z',
  second_moment: 'I22 I33 TORSIONAL_INERTIA',
  time: 'RAYLEIGH_BETA',
  frequency: 'ANGULAR_VELOCITY RAYLEIGH_ALPHA',
  mass: 'NODAL_MASS',
  density: 'DENSITY',
  velocity: 'VELOCITY MESH_VELOCITY CONVECTION_VELOCITY SOUND_VELOCITY',
  acceleration: 'ACCELERATION VOLUME_ACCELERATION BODY_FORCE GRAVITY',
  force: 'POINT_LOAD FORCE REACTION',
  force_per_length: 'LINE_LOAD FRACTURE_ENERGY FRACTURE_ENERGY_COMPRESSION',
  pressure:
    'PRESSURE EXTERNAL_PRESSURE POSITIVE_FACE_PRESSURE NEGATIVE_FACE_PRESSURE SURFACE_LOAD ' +
    'YOUNG_MODULUS SHEAR_MODULUS BULK_MODULUS YIELD_STRESS YIELD_STRESS_TENSION ' +
    'YIELD_STRESS_COMPRESSION MAXIMUM_STRESS ISOTROPIC_HARDENING_MODULUS COHESION ' +
    'TRUSS_PRESTRESS_PK2',
  moment: 'POINT_MOMENT',
  dynamic_viscosity: 'DYNAMIC_VISCOSITY',
  area_per_time: 'VISCOSITY KINEMATIC_VISCOSITY',
  temperature: 'TEMPERATURE AMBIENT_TEMPERATURE REFERENCE_TEMPERATURE',
  thermal_expansion: 'THERMAL_EXPANSION_COEFFICIENT',
  heat_flux: 'FACE_HEAT_FLUX',
  power_per_volume: 'HEAT_FLUX',
  conductivity: 'CONDUCTIVITY',
  film_coefficient: 'CONVECTION_COEFFICIENT',
  specific_heat: 'SPECIFIC_HEAT',
};

/** Of a Kratos variable or one of its components; undefined if it is not known. */
export function dimensionOf(variable: string): Dimension | undefined {
  const names = [variable, variable.replace(/_[XYZ]$/, '')];
  return (Object.keys(VARIABLES) as Dimension[]).find((dimension) =>
    VARIABLES[dimension]?.split(' ').some((name) => names.includes(name)),
  );
}

/** Also of the fields that the workbench derives. */
export function dimensionOfResult(variable: string): Dimension | undefined {
  if (variable.endsWith('_STRESS')) return 'pressure';
  if (variable.startsWith('BEAM_')) return variable.includes('FORCE') ? 'force' : 'moment';
  return dimensionOf(variable);
}
