import { startWorkbench, type Workbench } from './contenders';
import { formatTime, median, scratchFolder, seconds, type Row } from './measure';

interface Subject {
  title: string;
  preset: string;
  overrides: Record<string, unknown>;
  output: string;
  surface?: string;
  shapeGoal: number;
}

/** Each has about 20,000 unknowns. */
const SUBJECTS: Subject[] = [
  {
    title: 'triangles',
    preset: 'loaded-cantilever',
    overrides: { divisions: [320, 30] },
    output: 'tip_deflection',
    shapeGoal: 2,
  },
  {
    title: 'hexahedra',
    preset: 'solid-beam',
    overrides: { divisions: [54, 10, 10] },
    output: 'compliance',
    surface: 'Structure.ymax',
    shapeGoal: 2,
  },
  {
    title: 'conduction',
    preset: 'thermal-bar',
    overrides: { divisions: [140, 140] },
    output: 'mean_temperature',
    surface: 'ThermalModelPart.top',
    shapeGoal: 5,
  },
  {
    title: 'shells',
    preset: 'scordelis-lo-roof',
    overrides: { divisions: [57, 57] },
    output: 'compliance',
    surface: 'Structure.top',
    shapeGoal: 5,
  },
  {
    title: 'potential flow',
    preset: 'naca0012',
    overrides: { divisions: [200, 99] },
    output: 'cl',
    shapeGoal: 5,
  },
];
/** Where a solve takes longer than this many seconds, one measurement is steady enough. */
const LONG_SOLVE = 1;
const FURTHER_ROUNDS = 2;

async function buildCase({ call }: Workbench, { preset, overrides, output, surface }: Subject) {
  const case_dir = scratchFolder();
  await call('create_project', { directory: case_dir, preset, overrides });
  if (surface) {
    const isThermal = output === 'mean_temperature';
    await call('case_declare', {
      case_dir,
      inputs: {
        x_surface: { kind: 'x_surface', model_part: surface },
        material: { kind: 'material', variable: isThermal ? 'CONDUCTIVITY' : 'YOUNG_MODULUS' },
      },
      outputs: { [output]: { kind: isThermal ? 'mean_temperature' : 'compliance' } },
    });
  }
  return case_dir;
}

/** The unit is Kratos' own step from rest. Each gradient assembles and factorises anew. */
async function timeSubject(workbench: Workbench, subject: Subject): Promise<Row[]> {
  const { call } = workbench;
  const started = await call('session_start', { case_dir: await buildCase(workbench, subject) });
  const { session_id } = started;
  const primal = await seconds(() => call('session_advance', { session_id, timeout: 300 }));
  // Takes the steps that are left, which would otherwise count towards the first gradient.
  const { inputs } = await call('session_evaluate', { session_id, inputs: {}, timeout: 300 });
  const scalars = Object.entries(inputs).filter(([, one]) => typeof one === 'number');
  const [[name, value]] = scalars;
  let factor = 1;
  const gradient = (wrt: string[]) =>
    seconds(() =>
      call('session_gradients', { session_id, of: [subject.output], wrt, timeout: 300 }),
    );
  const afterChange = async (wrt: string[]) => {
    factor *= 1.01;
    const changed = { [name]: Number(value) * factor };
    await call('session_evaluate', { session_id, inputs: changed, timeout: 300 });
    return gradient(wrt);
  };
  // The first also loads SciPy and sets up the mesh's motion.
  const shape = [await gradient(['x_surface'])];
  const scalar = [await afterChange(scalars.map(([input]) => input))];
  for (let round = 0; primal < LONG_SOLVE && round < FURTHER_ROUNDS; round++) {
    shape.push(await afterChange(['x_surface']));
    scalar.push(await afterChange(scalars.map(([input]) => input)));
  }
  await call('session_close', { session_id, finalize: false });
  const row = (what: string, time: number, atMost?: number): Row => ({
    measure: `${what} / one solve, ${subject.title}`,
    figures: `${formatTime(time)} / ${formatTime(primal)}`,
    ratio: time / primal,
    goal: atMost === undefined ? undefined : { atMost },
  });
  return [
    row('Gradient for all scalar inputs', median(scalar), 1.5),
    row('Shape gradient', median(shape), subject.shapeGoal),
    row("A session's first shape gradient", shape[0]),
  ];
}

export async function gradientCosts(): Promise<Row[]> {
  const workbench = await startWorkbench();
  const rows: Row[] = [];
  for (const subject of SUBJECTS) rows.push(...(await timeSubject(workbench, subject)));
  await workbench.close();
  return rows;
}
