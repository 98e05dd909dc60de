import { unitOf } from '../../cases/quantities/convert';
import { dimensionOf, dimensionOfResult, type Dimension } from '../../cases/quantities/dimensions';
import type { StudyResponse } from '../../studies/specification';
import { axisHeadings } from '../../studies/table';
import type { SolverStage } from '../definition';
import type { StageWork } from './work';

type Column = [heading: string, dimension: Dimension | undefined];

function responseColumn(response: StudyResponse): Column {
  // What a sum or a reaction is measured in depends on the physics and the dimension.
  const isCertain =
    response.kind !== 'integral' &&
    response.kind !== 'mode' &&
    !response.variable.startsWith('REACTION');
  return [response.name, isCertain ? dimensionOfResult(response.variable) : undefined];
}

function parameterColumns(stage: SolverStage): Column[] {
  if (stage.kind !== 'sweep') return [];
  const { specification } = stage;
  if (specification.kind === 'mesh') return [['element_size', 'length']];
  const headings = axisHeadings({ specification });
  return specification.axes.map(({ pointer }, axis) => [
    headings[axis],
    dimensionOf(pointer.slice(pointer.lastIndexOf('/') + 1)),
  ]);
}

/** Of the columns of a stage's table, where they are certain. */
export function columnUnits({ name, stage, record }: StageWork<SolverStage>) {
  const system = record.cases[name].units;
  const unitsOf = (columns: Column[]) =>
    Object.fromEntries(
      columns
        .map(([heading, dimension]) => [heading, unitOf(dimension, system, null)] as const)
        .filter(([, unit]) => unit),
    );
  return {
    parameters: unitsOf(parameterColumns(stage)),
    values: unitsOf(stage.responses.map(responseColumn)),
  };
}
