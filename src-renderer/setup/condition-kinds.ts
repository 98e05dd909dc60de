// What each form asks for, in the order of the Add menu.
import type { CaseDescription, ConditionKind, Dimension } from '../client/types';
import type { SolvedPhysics } from '../meshing/physics';

export interface QuantityPrompt {
  label: string;
  dimension: Dimension;
  example: string;
}

export interface KindForm {
  title: string;
  physics: SolvedPhysics;
  hint: string;
  /** Suggested for a part that is made of what was picked. */
  partName: string;
  /** One number or formula, with a `direction` if the form has one. */
  amount?: QuantityPrompt & { initial?: string };
  /** A plane flow or heat model has no depth, so its totals are per depth. */
  planeAmount?: QuantityPrompt;
  /** The label of the direction. */
  direction?: string;
  /** A value for each axis. */
  vector?: QuantityPrompt;
  /** The label of the axes that can be ticked. */
  components?: string;
  hasAmbient?: boolean;
  /** It acts on the whole model unless a part is chosen. */
  isOnBody?: boolean;
  /** Only for changing one that a case has. */
  isUnlisted?: boolean;
}

const prompt = (label: string, dimension: Dimension, example: string) => ({
  label,
  dimension,
  example,
});
const support = { physics: 'structural', partName: 'support' } as const;
const load = { physics: 'structural', partName: 'load', direction: 'Direction' } as const;
const inlet = { physics: 'fluid', partName: 'inlet' } as const;
const wall = { physics: 'fluid', partName: 'wall' } as const;
const heat = { physics: 'thermal', partName: 'heated' } as const;
const cooling = { physics: 'thermal', partName: 'cooled', hasAmbient: true } as const;

const FORMS = {
  clamp: {
    ...support,
    title: 'Fixed support',
    hint: 'Holds the part still, and stops beams and shells turning there.',
  },
  fix_displacement: {
    ...support,
    title: 'Support in some directions',
    hint: 'Holds the ticked directions and leaves the others free: a roller, a pin or a plane of symmetry.',
    components: 'Hold along',
  },
  fix_rotation: {
    ...support,
    title: 'Held rotation',
    hint: 'Stops beams and shells turning about the ticked axes.',
    components: 'Hold about',
  },
  prescribed_displacement: {
    ...support,
    title: 'Prescribed displacement',
    hint: 'Moves the part. A direction that is left empty stays free.',
    partName: 'moved',
    vector: prompt('Along', 'length', 'free'),
  },
  tie: {
    ...support,
    title: 'Tie',
    hint: 'Makes the part move with another, or as one.',
    partName: 'tied',
    components: 'Tie along',
  },
  total_force: {
    ...load,
    title: 'Total force',
    hint: 'One force, spread evenly over the part.',
    amount: prompt('Force', 'force', '5 kN'),
  },
  pressure: {
    physics: 'structural',
    partName: 'pressed',
    title: 'Pressure',
    hint: 'Acts along the normals. A positive pressure pushes on the body.',
    amount: prompt('Pressure', 'pressure', '2 bar'),
  },
  pressure_load: {
    physics: 'structural',
    partName: 'pressed',
    isUnlisted: true,
    title: 'Face pressure',
    hint: "With Kratos' own sign: on outward faces a positive one pushes in 3D, and pulls in 2D.",
    amount: prompt('Pressure', 'pressure', '2 bar'),
    planeAmount: prompt('Per length', 'force_per_length', '2 kN/m'),
  },
  surface_load: {
    ...load,
    title: 'Force per area',
    hint: 'Acts on faces, in a fixed direction.',
    amount: prompt('Load', 'pressure', '10 kN/m^2'),
  },
  line_load: {
    ...load,
    title: 'Force per length',
    hint: 'Acts on edges or beams, in a fixed direction.',
    amount: prompt('Load', 'force_per_length', '2 kN/m'),
  },
  point_load: {
    ...load,
    title: 'Force on each node',
    hint: 'Every node of the part gets the whole of this force.',
    amount: prompt('Force', 'force', '100 N'),
  },
  moment: {
    ...load,
    title: 'Moment',
    hint: 'On nodes of beams or shells, which share it. It turns by the right-hand rule.',
    direction: 'Axis',
    amount: prompt('Moment', 'moment', '50 N*m'),
  },
  self_weight: {
    ...load,
    title: 'Self weight',
    hint: "Gravity, acting on the material's density.",
    isOnBody: true,
    amount: { ...prompt('Gravity', 'acceleration', '9.81 m/s^2'), initial: '9.81 m/s^2' },
  },
  fix_temperature: {
    ...heat,
    title: 'Fixed temperature',
    hint: 'Keeps the part at a temperature.',
    amount: prompt('Temperature', 'temperature', '100 degC'),
  },
  surface_heat_flux: {
    ...heat,
    title: 'Heat flux',
    hint: 'Heat per area. A positive flux enters the body.',
    amount: prompt('Flux', 'heat_flux', '5 kW/m^2'),
  },
  total_heat_flow: {
    ...heat,
    title: 'Total heat flow',
    hint: 'Heat that enters the body, spread evenly over the part.',
    amount: prompt('Power', 'power', '100 W'),
    planeAmount: prompt('Per depth', 'power_per_length', '100 W/m'),
  },
  volume_heat_source: {
    ...heat,
    title: 'Heat source',
    hint: 'Heat that arises inside the part, per volume.',
    isOnBody: true,
    amount: prompt('Source', 'power_per_volume', '1 MW/m^3'),
  },
  convection: {
    ...cooling,
    title: 'Convection',
    hint: 'Exchanges heat with a fluid around the part.',
    amount: prompt('Film coefficient', 'film_coefficient', '25 W/(m^2*K)'),
  },
  radiation: {
    ...cooling,
    title: 'Radiation',
    hint: 'Exchanges heat with distant surroundings.',
    amount: prompt('Emissivity', 'number', '0.8'),
  },
  initial_temperature: {
    ...heat,
    title: 'Initial temperature',
    hint: 'Where a transient analysis starts from.',
    isOnBody: true,
    amount: prompt('Temperature', 'temperature', '20 degC'),
  },
  inlet_speed: {
    ...inlet,
    title: 'Inlet by speed',
    hint: 'The fluid enters along the normals.',
    amount: prompt('Speed', 'velocity', '1 m/s'),
  },
  inlet_flow_rate: {
    ...inlet,
    title: 'Inlet by flow rate',
    hint: 'The fluid enters along the normals, evenly.',
    amount: prompt('Flow rate', 'flow_rate', '2 l/s'),
    planeAmount: prompt('Per depth', 'area_per_time', '0.1 m^2/s'),
  },
  inlet_velocity: {
    ...inlet,
    title: 'Inlet by components',
    hint: 'A direction that is left empty stays free.',
    vector: prompt('Along', 'velocity', 'free'),
  },
  outlet_pressure: {
    physics: 'fluid',
    partName: 'outlet',
    title: 'Outlet',
    hint: 'The fluid leaves against this pressure.',
    amount: { ...prompt('Pressure', 'pressure', '0 Pa'), initial: '0' },
  },
  no_slip: { ...wall, title: 'Wall', hint: 'The fluid sticks to it.' },
  slip: {
    ...wall,
    title: 'Slip wall',
    hint: 'The fluid slides along it, as on a plane of symmetry.',
  },
} satisfies Partial<Record<ConditionKind, KindForm>>;

export type FormKind = keyof typeof FORMS;

export const KIND_FORMS: Record<FormKind, KindForm> = FORMS;
export const FORM_KINDS = Object.keys(FORMS) as FormKind[];

export function hasForm(kind: string | undefined): kind is FormKind {
  return kind !== undefined && kind in FORMS;
}

/** Those that suit the case, or any of its stages. */
export function kindsFor(description: CaseDescription | null): FormKind[] {
  if (!description || description.kind === 'cosimulation') return [];
  const physics = [description, ...description.stages].map((each) => each.analysis_type);
  return FORM_KINDS.filter(
    (kind) => physics.includes(KIND_FORMS[kind].physics) && !KIND_FORMS[kind].isUnlisted,
  );
}
