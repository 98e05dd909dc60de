import { X } from 'lucide-react';
import { LiveElementEditor } from '../session/live-element';
import { LiveNodeEditor } from '../session/live-node';
import { PinInput } from '../sharing/pins';
import { IconButton } from '../shell/controls/button';
import { describeFrame } from '../shell/format';
import { useCase } from '../stores/case';
import type { ResultContent } from '../stores/content';
import { useProbe, type Reading } from '../stores/probe';
import { useShownSession } from '../stores/results';
import { isSound } from '../stores/session-facts';
import { useView, type ProbeTarget } from '../stores/view';
import { componentName, isVector } from './fields';
import { Values, type Row } from './probe-values';
import { timeUnitOf, unitOf } from './units';
import { useDisplayUnit, useFieldUnit } from './use-appearance';
import { add } from './vectors';
import './probe.css';

function titleOf({ kind, id, index }: ProbeTarget): string {
  if (id !== undefined) return `${kind === 'node' ? 'Node' : 'Element'} ${id}`;
  return kind === 'node' ? `Point at index ${index} (no ids)` : 'Cell (no ids)';
}

function pointRows(point: number[]): Row[] {
  return point.map((value, axis) => ['xyz'[axis], value]);
}

function FieldValues({ results, values }: { results: ResultContent; values: number[] }) {
  const { variable } = results;
  const { label, convert } = useFieldUnit(results);
  if (!variable) return null;
  const rows = values.map((value, index): Row => [
    componentName(variable, index) || 'Value',
    convert(value),
  ]);
  if (isVector(variable)) rows.push(['Magnitude', convert(Math.hypot(...values))]);
  return <Values title={variable.name} unit={label} rows={rows} />;
}

function ReadingTables(props: {
  reading: Reading;
  results: ResultContent | null;
  isNode: boolean;
}) {
  const { coordinates, values, displacement } = props.reading;
  const isModeShape = props.results?.frame.mode !== undefined;
  // A case's own files may hold deformed coordinates; the workbench's never do.
  const isReference = props.results?.source.kind !== 'files';
  const length = useDisplayUnit('LENGTH');
  const nodeTitle = isReference ? 'Reference position' : 'Position in the file';
  return (
    <>
      {props.results && <FieldValues results={props.results} values={values} />}
      {coordinates && (
        <Values
          title={props.isNode ? nodeTitle : 'Centre'}
          unit={length.label}
          rows={pointRows(coordinates.map(length.convert))}
        />
      )}
      {props.isNode && coordinates && displacement && isReference && !isModeShape && (
        <Values
          title="Deformed"
          unit={length.label}
          rows={pointRows(add(coordinates, displacement).map(length.convert))}
        />
      )}
    </>
  );
}

function LiveReading({ reading, results }: { reading: Reading; results: ResultContent }) {
  const { node, element, modelPart } = reading;
  const length = useDisplayUnit('LENGTH');
  const name = results.variable?.name ?? '';
  // What is typed into the solver stays in the case's units, so converted values get a table.
  const isConverted =
    useFieldUnit(results).label !== useCase((state) => unitOf(name, state.description));
  if (element) return <LiveElementEditor element={element} variables={results.variables} />;
  if (!node) return null;
  return (
    <>
      {isConverted && name in node.values && (
        <FieldValues results={results} values={[node.values[name]].flat()} />
      )}
      <LiveNodeEditor
        node={node}
        modelPart={modelPart ?? undefined}
        shownField={results.variable?.name}
      />
      <Values
        title="Reference position"
        unit={length.label}
        rows={pointRows(node.initial_coordinates.map(length.convert))}
      />
    </>
  );
}

/** The numbers at the node or element that was clicked or typed. */
export function ProbeCard() {
  const result = useProbe((state) => state.result);
  const timeUnit = useCase((state) => timeUnitOf(state.description));
  const session = useShownSession();
  if (!result) return null;
  const { content, target, readings, error } = result;
  const results = content.kind === 'results' ? content : null;
  // An advancing solver is read later than it was drawn, so its numbers have their own step.
  const live = readings.at(0)?.node ?? readings.at(0)?.element;
  const frame = results && { ...results.frame, ...(live && { step: live.step, time: live.time }) };
  return (
    <section className="probe-card selectable" aria-label="Probe">
      <header>
        <strong>{titleOf(target)}</strong>
        {frame && <span className="soft spacer">{describeFrame(frame, timeUnit)}</span>}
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
        <fieldset
          key={index}
          className="probe-reading"
          disabled={session !== undefined && !isSound(session)}
          data-live={live !== undefined}
          aria-label={reading.modelPart ?? undefined}
        >
          {content.pieces.length > 1 && <h3>{reading.modelPart}</h3>}
          {live && results ? (
            <LiveReading reading={reading} results={results} />
          ) : (
            <ReadingTables reading={reading} results={results} isNode={target.kind === 'node'} />
          )}
        </fieldset>
      ))}
      {readings.at(0)?.coordinates && <PinInput />}
    </section>
  );
}
