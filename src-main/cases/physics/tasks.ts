import type { Mesh } from '../../mesh/model';
import { meshFiles } from '../../meshes/mesh-files';
import { checkTemperatureLevel, checkThermalElement, checkThermalFaces } from './conduction';
import {
  checkBending,
  checkDomainSize,
  checkLinearity,
  checkPlainElements,
  checkReplacedCells,
  dimensionOf,
} from './discretization';
import type { Field, Finding, Physics } from './field';
import { checkFixedValues } from './fixed-values';
import { checkFlowBoundary } from './flow';
import { checkLoads } from './loads';
import { checkMaterialValues } from './material-values';
import { checkCoverage } from './materials';
import { modelOf, type Model } from './model';
import { sizeOf } from './size';
import { checkStressOutput } from './stress-output';
import { checkRotationDofs, checkSupports } from './supports';

const COMMON = [checkDomainSize, checkCoverage, checkMaterialValues, checkLoads, checkFixedValues];
const CHECKS: Record<Physics, ((model: Model) => Finding[])[]> = {
  structural: [
    checkPlainElements,
    checkRotationDofs,
    ...COMMON,
    checkSupports,
    checkLinearity,
    checkBending,
  ],
  thermal: [
    checkReplacedCells,
    checkThermalElement,
    ...COMMON,
    checkThermalFaces,
    checkTemperatureLevel,
  ],
  fluid: [checkReplacedCells, ...COMMON, checkFlowBoundary],
};

function checkModel(field: Field, mesh: Mesh): Finding[] {
  const { physics, isOpaque } = field;
  const dimension = dimensionOf(field, mesh);
  if (!physics || isOpaque || (dimension !== 2 && dimension !== 3)) return [];
  const model = modelOf(field, mesh, dimension);
  return CHECKS[physics].flatMap((check) => check(model));
}

/** These run in the compute process. */
export const physicsTasks = {
  async checkFields({ fields }: { fields: Field[] }) {
    const meshed: { field: Field; mesh: Mesh }[] = [];
    for (const field of fields)
      meshed.push({ field, mesh: (await meshFiles.read(field.meshFile)).mesh });
    const findings = meshed.flatMap(({ field, mesh }) => [
      ...checkModel(field, mesh),
      ...checkStressOutput(field),
    ]);
    return { findings, size: sizeOf(meshed) };
  },
};

export type PhysicsTasks = typeof physicsTasks;
