import { Bookmark, Braces, Columns2, FileText, Pencil, Trash2 } from 'lucide-react';
import { baseName } from '../../client/paths';
import type { UnitSystem } from '../../client/types';
import { perform } from '../actions';
import { REPRODUCE_ACTIONS } from '../../runs/reproduce-actions';
import { DiskUseRow, RunButtons } from '../../runs/run-tools';
import { useCase } from '../../stores/case';
import { setUnits } from '../../stores/case-actions';
import { openDocument } from '../../stores/documents';
import { selectedPart } from '../../stores/parts';
import { attempt } from '../../stores/toasts';
import { UNIT_SYSTEM_LABELS } from '../../viewer/units';
import { Button, IconButton } from '../controls/button';
import { Choice } from '../controls/choice';
import { EmptyState, Notice } from '../controls/feedback';
import { PartButtons, PartNameRow } from './part-tools';
import type { TreeNode } from './tree-node';
import './properties.css';

const UNIT_OPTIONS = Object.entries(UNIT_SYSTEM_LABELS).map(([id, label]) => ({
  id: id as UnitSystem,
  label,
}));

function UnitsRow() {
  const units = useCase((state) => state.description?.units ?? null);
  return (
    <div>
      <dt>Units</dt>
      <dd>
        <Choice
          label="Units"
          placeholder="Unknown"
          value={units}
          options={UNIT_OPTIONS}
          onChange={(chosen) => attempt(setUnits(chosen))}
        />
      </dd>
    </div>
  );
}

export function Properties({ node }: { node: TreeNode | undefined }) {
  if (!node?.properties) {
    return <EmptyState title="Properties" hint="Select a part, material, condition or run." />;
  }
  const { id, label, place, status, properties, onEdit, onRemove, onReport, onCompare } = node;
  const hasProblem = place && status;
  const part = selectedPart();
  const { configureCheckpoints } = REPRODUCE_ACTIONS;
  return (
    <section className="column" aria-label="Properties">
      <header className="section-title">
        <span className="truncate spacer">{label}</span>
        {part && <PartButtons part={part} />}
        {onEdit && (
          <Button variant="quiet" icon={Pencil} onPress={onEdit}>
            Edit
          </Button>
        )}
        {id === 'solver' && configureCheckpoints.isAvailable() && (
          <IconButton
            icon={Bookmark}
            label="Checkpoints…"
            onPress={() => perform(configureCheckpoints)}
          />
        )}
        {onReport && (
          <Button variant="quiet" icon={FileText} onPress={onReport}>
            Report
          </Button>
        )}
        {onCompare && <IconButton icon={Columns2} label="Compare with…" onPress={onCompare} />}
        {onRemove && <IconButton icon={Trash2} label="Remove" onPress={onRemove} />}
        {place && (
          <span title={`${baseName(place.file)}, line ${place.line}`}>
            <IconButton
              icon={Braces}
              label="Edit JSON"
              onPress={() => attempt(openDocument(place.file, place.line))}
            />
          </span>
        )}
      </header>
      <div className="fill scroll" tabIndex={0}>
        {hasProblem && <Notice tone={status.tone} title={status.label} />}
        {node.jobId && <RunButtons jobId={node.jobId} />}
        <dl className="properties selectable">
          {id === 'solver' && <UnitsRow />}
          {node.jobId && <DiskUseRow jobId={node.jobId} />}
          {part && <PartNameRow part={part} label={label} />}
          {properties.map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      </div>
    </section>
  );
}
