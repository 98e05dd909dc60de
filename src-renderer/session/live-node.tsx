import { ChartLine, Lock, LockOpen, PinOff } from 'lucide-react';
import { useState } from 'react';
import { IconButton } from '../shell/controls/button';
import { Choice } from '../shell/controls/choice';
import { NumberInput } from '../shell/controls/number-input';
import { formatNumber } from '../shell/format';
import { useCase } from '../stores/case';
import type { LiveNode } from '../stores/live-probe';
import { addWatch, setNodalValues } from '../stores/session-actions';
import { attempt } from '../stores/toasts';
import { PROBE_DIGITS } from '../viewer/probe-values';
import { unitOf } from '../viewer/units';
import { LoadEditor } from './load-editor';
import './live-probe.css';

interface NodeProps {
  node: LiveNode;
  modelPart: string | undefined;
}

function ComponentRow({
  node,
  modelPart,
  name,
  index,
}: NodeProps & { name: string; index: number }) {
  const values = [node.values[name]].flat();
  const axis = values.length === 3 ? 'XYZ'[index] : null;
  const variable = axis ? `${name}_${axis}` : name;
  const isFixed = [node.fixed[name]].flat()[index] ?? false;
  const canFix = node.unknowns.includes(name) || node.unknowns.includes(variable);
  const place = { variable, model_part: modelPart };

  function change(request: { value: number } | { fix: boolean } | { release: true }) {
    attempt(setNodalValues({ ...place, node_ids: [node.id], ...request }));
  }

  return (
    <div className="live-row live-component">
      <span>{axis}</span>
      <NumberInput
        label={variable}
        width="100%"
        value={formatNumber(values[index], PROBE_DIGITS)}
        onCommit={(value) => value !== null && change({ value })}
      />
      {node.held.includes(variable) && (
        <IconButton
          icon={PinOff}
          label={`Release ${variable} to the case's own conditions`}
          onPress={() => change({ release: true })}
        />
      )}
      {canFix && (
        <IconButton
          icon={isFixed ? Lock : LockOpen}
          label={`${isFixed ? 'Free' : 'Fix'} ${variable}`}
          isSelected={isFixed}
          onPress={() => change({ fix: !isFixed })}
        />
      )}
      <IconButton
        icon={ChartLine}
        label={`Watch ${variable}`}
        onPress={() => attempt(addWatch({ ...place, node_id: node.id }))}
      />
    </div>
  );
}

/** A node in the solver's memory: its values and fixity, and the loads that act on it. */
export function LiveNodeEditor({ shownField, ...props }: NodeProps & { shownField?: string }) {
  const { node } = props;
  const [chosen, setChosen] = useState<string | null>(null);
  const names = Object.keys(node.values).filter((each) =>
    [1, 3].includes([node.values[each]].flat().length),
  );
  const name =
    [chosen, shownField, ...node.unknowns].find((each) => each && names.includes(each)) ?? names[0];
  const unit = useCase((state) => unitOf(name ?? '', state.description));
  return (
    <>
      {name && (
        <div className="live-group">
          <h4>
            <Choice
              label="Nodal variable"
              value={name}
              options={names.map((id) => ({ id, label: id }))}
              onChange={setChosen}
            />
            {unit && <span className="soft">[{unit}]</span>}
          </h4>
          {[node.values[name]].flat().map((_, index) => (
            // Typing must not carry over to another node or variable.
            <ComponentRow
              key={`${node.id} ${name} ${index}`}
              {...props}
              name={name}
              index={index}
            />
          ))}
        </div>
      )}
      {node.loads.map((load) => (
        <LoadEditor key={`${load.process_list} ${load.index}`} load={load} />
      ))}
    </>
  );
}
