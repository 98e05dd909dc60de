import type { StageNode, StageStatus } from '../../src-main/pipelines/schema';
import { StatusMark } from '../shell/controls/feedback';
import { layOut, NODE } from './graph-layout';
import { STATUS_TONES, usePipelines } from './store';

/** Without a status before the pipeline has run. */
export type ShownStage = StageNode & Partial<StageStatus>;

export function Graph({ stages, chosen }: { stages: ShownStage[]; chosen?: string }) {
  const { nodes, edges, width, height } = layOut(stages);
  const statusOf = (name: string) => stages.find((stage) => stage.name === name)?.status;
  return (
    <div className="pipeline-graph scroll">
      <div role="group" aria-label="Stages" style={{ width, height }}>
        <svg width={width} height={height} aria-hidden>
          {edges.map(({ from, to, path }) => (
            <path key={`${from}/${to}`} d={path} data-status={statusOf(to)} />
          ))}
        </svg>
        {nodes.map(({ stage: { name, kind, status, summary, description }, left, top }) => (
          <button
            key={name}
            className={`pipeline-node tone-${STATUS_TONES[status ?? 'pending']}`}
            style={{ left, top, ...NODE }}
            data-status={status}
            aria-label={status ? `${name}: ${status}` : name}
            aria-pressed={name === chosen}
            title={summary || description}
            onClick={() => usePipelines.setState({ stage: name })}
          >
            <span>
              <strong className="truncate spacer">{name}</strong>
              {status && <StatusMark tone={STATUS_TONES[status]} />}
            </span>
            <span className="soft">
              <span className="spacer">{kind}</span>
              <span className="pipeline-node-status">{status}</span>
            </span>
            <span className="soft">
              <span className="truncate">{summary}</span>
            </span>
          </button>
        ))}
      </div>
    </div>
  );
}
