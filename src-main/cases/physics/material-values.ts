import { numberAt, toPointer } from '../../platform/json';
import { kindOf } from './element-kinds';
import { setting, unlessSupplied, within, type Finding } from './field';
import { brokenRange, hasInertia, needsOf, NONLINEAR_LAW, suitableLaws } from './material-needs';
import { suspectUnit } from './material-units';
import { appliedMaterials, type AppliedMaterial } from './materials';
import { isSetElsewhere, type Model } from './model';

// The thermal solver copies these to the nodes, and refuses an integer.
const NODAL_REALS = /^(CONDUCTIVITY|DENSITY|SPECIFIC_HEAT|(FACE_)?HEAT_FLUX)$/;

const variableOf = (material: AppliedMaterial, ...name: string[]) =>
  within(material, 'Material', 'Variables', ...name);

function* missingValues(model: Model, material: AppliedMaterial): Generator<Finding> {
  const { law, blocks, values, part } = material;
  const isLayered = 'SHELL_ORTHOTROPIC_LAYERS' in values || 'sub_properties' in material.entry;
  if (isLayered) return;
  const needs = needsOf(model, law, blocks);
  const isGiven = (name: string) => name in values || isSetElsewhere(model, name);
  const missing = new Set(needs.filter((need) => !need.some(isGiven)).map(([name]) => name));
  const strange = model.mesh.elements.find((block) => kindOf(block) === 'other');
  for (const name of missing) {
    const otherMass = name === 'DENSITY' && hasInertia(model) ? strange?.name : null;
    yield unlessSupplied(model.unknown ?? otherMass ?? null, {
      severity: 'error',
      type: 'MissingMaterialValue',
      message: `The material of ${part} has no ${name}.`,
      hint: `Add ${name} to its Variables. Kratos may take it as zero without a word.`,
      source: variableOf(material),
    });
  }
  const isSolid = model.physics === 'structural' && blocks.some((one) => kindOf(one) === 'solid');
  if (isSolid && law === '') {
    yield unlessSupplied(model.unknown, {
      severity: 'error',
      type: 'MissingMaterialValue',
      message: `The material of ${part} has no constitutive_law.`,
      hint: `Name one, such as ${suitableLaws(model, 'Truss', blocks[0])?.[0] ?? 'LinearElastic3DLaw'}.`,
      source: within(material, 'Material'),
    });
  }
  if (isSolid && law.includes('PlaneStress') && model.dimension === 2 && !isGiven('THICKNESS')) {
    const message = `The plane stress material of ${part} has no THICKNESS, so Kratos takes 1.`;
    const hint = 'Add THICKNESS to its Variables.';
    yield {
      severity: 'warning',
      type: 'MissingMaterialValue',
      message,
      hint,
      source: variableOf(material),
    };
  }
  if (hasInertia(model) && values.DENSITY === 0) {
    const message = `DENSITY of ${part} is zero, so it has no inertia.`;
    const source = variableOf(material, 'DENSITY');
    yield {
      severity: 'warning',
      type: 'MasslessPart',
      message,
      hint: 'Give it its density.',
      source,
    };
  }
}

function* impossibleValues(model: Model, material: AppliedMaterial): Generator<Finding> {
  const { law, values, part, blocks } = material;
  const needed = needsOf(model, law, blocks).flat();
  const isPrestressed = Object.keys(values).some((name) => name.includes('PRESTRESS'));
  for (const [name, value] of Object.entries(values)) {
    const range = typeof value === 'number' && brokenRange(model, law, name, value);
    if (!range || isSetElsewhere(model, name)) continue;
    // A zero may stand for a value that nothing reads.
    const isPlane = model.dimension === 2 && blocks.some((one) => kindOf(one) === 'solid');
    const isUnused = !needed.includes(name) && !(name === 'THICKNESS' && isPlane);
    if (value === 0 && (isUnused || (isPrestressed && name === 'YOUNG_MODULUS'))) continue;
    yield {
      severity: 'error',
      type: 'ImpossibleMaterialValue',
      message: `${name} of ${part} is ${value}, which no material has.`,
      hint: `It must be ${range}.`,
      source: variableOf(material, name),
    };
  }
}

function* integerValues({ physics }: Model, material: AppliedMaterial): Generator<Finding> {
  if (physics !== 'thermal') return;
  for (const name of material.integers.filter((one) => NODAL_REALS.test(one))) {
    const source = variableOf(material, name);
    const value = material.values[name];
    const edit = { file: source.file, pointer: toPointer(source.at) };
    const edits = [
      { op: 'remove' as const, ...edit },
      { op: 'set' as const, ...edit, value },
    ];
    yield {
      severity: 'error',
      type: 'IntegerMaterialValue',
      message: `${name} is written as an integer, which the thermal solver refuses.`,
      hint: `Write ${value}.0.`,
      source,
      fixes: [{ title: `Write ${value}.0`, edits }],
    };
  }
}

function* unsuitableLaw(model: Model, material: AppliedMaterial): Generator<Finding> {
  const { law, blocks, part } = material;
  const source = within(material, 'Material', 'constitutive_law', 'name');
  const unsuited = blocks.filter((block) => suitableLaws(model, law, block));
  // A later material may take some of the part's elements.
  const isSure = unsuited.length === blocks.length || model.materials.length === 1;
  const laws = unsuited.length > 0 && isSure && suitableLaws(model, law, unsuited[0]);
  if (laws) {
    const isLinear = !NONLINEAR_LAW.test(law);
    const choice = laws.length > 1 ? ', for plane strain or plane stress' : '';
    yield {
      severity: 'error',
      type: 'WrongLawDimension',
      message: `${law} is of the wrong dimension for the ${unsuited[0].name} elements of ${part}.`,
      hint: `Use ${isLinear ? '' : 'a law of the same dimension as '}${laws.join(' or ')}${choice}.`,
      source,
      fixes: isLinear ? laws.map((name) => setting(`Use ${name}`, source, name)) : undefined,
    };
  }
}

function* wrongUnit(model: Model, material: AppliedMaterial): Generator<Finding> {
  const { values, part } = material;
  const young = numberAt(values, 'YOUNG_MODULUS') ?? 0;
  if (model.physics !== 'structural' || model.solverType === 'formfinding' || young <= 0) return;
  const suspect = suspectUnit(model, young, numberAt(values, 'DENSITY') ?? 0);
  if (!suspect) return;
  const { variable, seems, wanted, factor } = suspect;
  const value = Number((Number(values[variable]) * factor).toPrecision(12));
  const written = value >= 1e6 ? value.toExponential().replace('+', '') : `${value}`;
  const source = variableOf(material, variable);
  yield {
    severity: 'warning',
    type: 'SuspectUnit',
    message: `${variable} of ${part} is ${values[variable]}, which looks like ${seems} where the rest of the case asks for ${wanted}.`,
    hint: `Kratos converts nothing. In ${wanted} it is ${written}.`,
    source,
    fixes: [setting(`Set ${variable} to ${written}`, source, value)],
  };
}

export function checkMaterialValues(model: Model): Finding[] {
  const checks = [unsuitableLaw, missingValues, impossibleValues, integerValues, wrongUnit];
  return appliedMaterials(model).flatMap((material) =>
    checks
      .flatMap((check) => [...check(model, material)])
      .map((finding) => ({ ...finding, model_part: material.part })),
  );
}
