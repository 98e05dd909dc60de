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
import { add } from './vectors';
import './probe.css';

function titleOf({ kind, id, index }: ProbeTarget): string {
  if (id !== undefined) return `${kind === 'node' ? 'Node' : 'Element'} ${id}`;
  return kind === 'node' ? `Point at index ${index} (no ids)` : 'Cell (no ids)';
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
  const isReference = props.results?.source.kind !== 'files';
  const lengthUnit = unitOf('LENGTH', description);
  const nodeTitle = isReference ? 'Reference position' : 'Position in the file';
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
      {props.isNode && coordinates && displacement && isReference && !isModeShape && (
        <Values
          title="Deformed"
          unit={lengthUnit}
          rows={pointRows(add(coordinates, displacement))}
        />
      )}
    </>
  );
}

function LiveReading({ reading, results }: { reading: Reading; results: ResultContent }) {
  const { node, element, modelPart } = reading;
  const unit = useCase((state) => unitOf('LENGTH', state.description));
  if (element) return <LiveElementEditor element={element} variables={results.variables} />;
  if (!node) return null;
  return (
    <>
      <LiveNodeEditor
        node={node}
        modelPart={modelPart ?? undefined}
        shownField={results.variable?.name}
      />
      <Values title="Reference position" unit={unit} rows={pointRows(node.initial_coordinates)} />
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
