import { create } from 'zustand';
import type { Execution } from '../../src-main/jobs/execution';
import { fieldsOf, NumberField, optionalNumber, Row, TextField } from '../shell/controls/fields';
import { Segments } from '../shell/controls/segments';

/** What the form holds. Empty text and NaN leave the choice to the cluster. */
export interface ExecutionDraft {
  executor: 'local' | 'slurm';
  partition: string;
  nodes: number;
  tasks: number;
  time: string;
  memory: string;
}

/** What any form last asked for, since a cluster's settings are tedious to type. */
export const useLastExecution = create<ExecutionDraft>(() => ({
  executor: 'local',
  partition: '',
  nodes: NaN,
  tasks: NaN,
  time: '',
  memory: '',
}));

/** The `executor` and `slurm` of a run, a study or a pipeline. */
export function executionArguments(draft: ExecutionDraft): Execution {
  if (draft.executor === 'local') return { executor: 'local' };
  return {
    executor: 'slurm',
    slurm: {
      partition: draft.partition.trim() || undefined,
      nodes: optionalNumber(draft.nodes),
      tasks: optionalNumber(draft.tasks),
      time: draft.time.trim() || undefined,
      memory: draft.memory.trim().toUpperCase() || undefined,
    },
  };
}

const EXECUTORS = [
  { id: 'local' as const, label: 'Directly' },
  { id: 'slurm' as const, label: 'Through Slurm' },
];
const CLUSTER_DEFAULT = "The cluster's default";

interface ExecutionFieldsProps {
  value: ExecutionDraft;
  onChange(value: ExecutionDraft): void;
}

/** The rows of a form that say where its jobs run. */
export function ExecutionFields({ value, onChange }: ExecutionFieldsProps) {
  const field = fieldsOf(value, onChange);
  return (
    <>
      <Row label="Run">
        <Segments label="Where to run" options={EXECUTORS} {...field('executor')} />
      </Row>
      {value.executor === 'slurm' && (
        <>
          <TextField label="Partition" placeholder={CLUSTER_DEFAULT} {...field('partition')} />
          <NumberField label="Nodes" rule="count" placeholder="As needed" {...field('nodes')} />
          <NumberField
            label="Tasks"
            rule="count"
            placeholder="1"
            unit="MPI ranks, if more than 1"
            {...field('tasks')}
          />
          <TextField
            label="Time limit"
            placeholder={CLUSTER_DEFAULT}
            note="Minutes, or hours:minutes:seconds"
            {...field('time')}
          />
          <TextField
            label="Memory"
            placeholder={CLUSTER_DEFAULT}
            note="For each node, such as 500M or 4G"
            {...field('memory')}
          />
        </>
      )}
    </>
  );
}
