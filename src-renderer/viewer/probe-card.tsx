import { X } from 'lucide-react';
import { IconButton } from '../shell/controls/button';
import { describeFrame, formatNumber, withUnit } from '../shell/format';
import { useCase } from '../stores/case';
import type { ResultContent } from '../stores/content';
import { useProbe, type Reading } from '../stores/probe';
import { useView, type ProbeTarget } from '../stores/view';
import { componentName, isVector } from './fields';
import { timeUnitOf, unitOf } from './units';
import { add } from './vectors';
import './probe.css';

const DIGITS = 10;

type Row = [label: string, value: number];

function titleOf({ kind, id, index }: ProbeTarget): string {
  if (id !== undefined) return `${kind === 'node' ? 'Node' : 'Element'} ${id}`;
  return kind === 'node' ? `Point at index ${index} (no ids)` : 'Cell (no ids)';
}

function Values({ title, unit, rows }: { title: string; unit: string; rows: Row[] }) {
  return (
    <table>
      <caption>{withUnit(title, unit && `[${unit}]`)}</caption>
      <tbody>
        {rows.map(([label, value]) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            <td>{formatNumber(value, DIGITS)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function pointRows(point: number[]): Row[] {
  return point.map((value, axis) => ['xyz'[axis], value]);
}

function ReadingTables(props: {
  reading: Reading;
  results: ResultContent | null;
  isNode: boolean;
}) {
  const description = useCase((state) => state.description);
  const { coordinates, values, displacement } = props.reading;
  const variable = props.results?.variable;
  const isModeShape = props.results?.frame.mode !== undefined;
  // A case's own files may hold deformed coordinates; the workbench's never do.
  const isUndeformed = props.results?.source.kind !== 'files';
  const lengthUnit = unitOf('LENGTH', description);
  const nodeTitle = isUndeformed ? 'Undeformed' : 'Position in the file';
  const rows = values.map((value, index): Row => [
    (variable && componentName(variable, index)) || 'Value',
    value,
  ]);
  if (variable && isVector(variable)) rows.push(['Magnitude', Math.hypot(...values)]);
  return (
    <>
      {variable && (
        <Values
          title={variable.name}
          unit={isModeShape ? '' : unitOf(variable.name, description)}
          rows={rows}
        />
      )}
      {coordinates && (
        <Values
          title={props.isNode ? nodeTitle : 'Centre'}
          unit={lengthUnit}
          rows={pointRows(coordinates)}
        />
      )}
      {props.isNode && coordinates && displacement && isUndeformed && !isModeShape && (
        <Values
          title="Deformed"
          unit={lengthUnit}
          rows={pointRows(add(coordinates, displacement))}
        />
      )}
    </>
  );
}

/** The numbers at the node or element that was clicked or typed. */
export function ProbeCard() {
  const result = useProbe((state) => state.result);
  const timeUnit = useCase((state) => timeUnitOf(state.description));
  if (!result) return null;
  const { content, target, readings, error } = result;
  const results = content.kind === 'results' ? content : null;
  return (
    <section className="probe-card selectable" aria-label="Probe">
      <header>
        <strong>{titleOf(target)}</strong>
        {results && <span className="soft spacer">{describeFrame(results.frame, timeUnit)}</span>}
        <IconButton
          icon={X}
          label="Close the probe"
          onPress={() => useView.setState({ probe: null })}
        />
      </header>
      {results?.frame.converged === false && (
        <p className="legend-warning">This step did not converge.</p>
      )}
      {readings.length === 0 && <p>{error?.message ?? `There is no such ${target.kind} here.`}</p>}
      {readings.map((reading, index) => (
        <div
          key={index}
          className="probe-reading"
          role="group"
          aria-label={reading.modelPart ?? undefined}
        >
          {content.pieces.length > 1 && <h3>{reading.modelPart}</h3>}
          <ReadingTables reading={reading} results={results} isNode={target.kind === 'node'} />
        </div>
      ))}
    </section>
  );
}
