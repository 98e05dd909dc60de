import type { Bounds, Vector3 } from '../client/types';
import { CurvePlot } from '../plots/curve-plot';
import { useCase } from '../stores/case';
import { unitOf } from '../viewer/units';
import { centerOf, subtract } from '../viewer/vectors';
import { Answered, describeOrigin } from './answered';
import { usePathMark } from './places';
import { PickedPointInput } from './point-input';
import { scalarOf, titleOf, type FieldTabProps } from './shown-field';
import { useAnalysis } from './store';
import { useAnswer } from './use-answer';

const SAMPLES = 201;
const AVERAGED = 'NODAL_';

/** Through the middle of the model, the long way. */
function longAxisOf(bounds: Bounds): [Vector3, Vector3] {
  const extents = subtract(bounds.max, bounds.min);
  const axis = extents.indexOf(Math.max(...extents));
  const [start, end] = [centerOf(bounds), centerOf(bounds)];
  start[axis] = bounds.min[axis];
  end[axis] = bounds.max[axis];
  return [start, end];
}

/** The same stress by element if this one is averaged at the nodes, and the other way round. */
function twinOf({ subject, field }: FieldTabProps) {
  const { name, association } = field.variable;
  const isAveraged = name.startsWith(AVERAGED);
  const rename = (text: string) => (isAveraged ? text.slice(AVERAGED.length) : AVERAGED + text);
  const twin = subject.content.variables.find(
    (other) => other.name === rename(name) && other.association !== association,
  );
  return twin && { variable: rename(field.name), association: twin.association };
}

export function PathTab({ subject, field }: FieldTabProps) {
  const { start, end } = useAnalysis();
  const lengthUnit = useCase((state) => unitOf('LENGTH', state.description));
  const [first, last] = longAxisOf(subject.piece.surface.bounds);
  const points = [start ?? first, end ?? last];
  const { run, moment, revision } = subject;
  const path = { ...run, points, num_samples: SAMPLES };
  const query = { ...path, variable: field.name, association: field.variable.association };
  const twin = twinOf({ subject, field });
  const answer = useAnswer('results_line', query, moment, revision);
  const other = useAnswer(
    'results_line',
    twin ? { ...path, ...twin } : null,
    moment,
    revision,
  ).data;
  usePathMark(subject, points);

  // The two are asked for apart, and must not be plotted together while of different steps.
  const lines = [answer.data, other?.file === answer.data?.file && other].filter((line) => !!line);
  const curves = lines.map(({ samples, association, step, converged }) => ({
    label: twin && (association === 'point' ? 'Averaged' : 'By element'),
    points: samples.map(({ distance, value }) => {
      return { x: distance, y: scalarOf(value, field.unit), step, converged };
    }),
  }));
  return (
    <>
      <div className="analysis-tools">
        <PickedPointInput
          label="From"
          value={points[0]}
          onChange={(point) => useAnalysis.setState({ start: point })}
        />
        <PickedPointInput
          label="To"
          value={points[1]}
          onChange={(point) => useAnalysis.setState({ end: point })}
        />
        {answer.data && <span className="analysis-origin">{describeOrigin(answer.data)}</span>}
      </div>
      <Answered answer={answer}>
        {(line) => (
          <CurvePlot
            title={twin ? titleOf(field).replace(AVERAGED, '') : titleOf(field)}
            unit={field.unit.label}
            against={{ name: 'Distance', unit: lengthUnit }}
            curves={curves}
            origin={describeOrigin(line)}
          />
        )}
      </Answered>
    </>
  );
}
