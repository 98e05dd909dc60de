import { CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState, Notice } from '../shell/controls/feedback';
import { describeFrame } from '../shell/format';
import { useCase } from '../stores/case';
import { timeUnitOf } from '../viewer/units';
import type { Answer } from './use-answer';

interface Provenance {
  file: string;
  step?: number;
  time?: number;
  stage?: number;
  mode?: number;
}

/** Which step a reply is of. It may be behind the viewport, or ahead of it. */
export function describeOrigin({ file, step, time, stage, mode }: Provenance): string {
  const frame = { step: step ?? null, time: time ?? null, stage, mode, converged: null };
  const timeUnit = timeUnitOf(useCase.getState().description);
  return describeFrame({ ...frame, files: [{ path: file, modelPart: null }] }, timeUnit);
}

export function Warnings({ warnings }: { warnings: string[] }) {
  return (
    warnings.length > 0 && (
      <Notice tone="warning" title="" hint={[...new Set(warnings)].join(' ')} />
    )
  );
}

interface AnsweredProps<Data> {
  answer: Answer<Data>;
  children(data: Data): ReactNode;
}

/** A reply under its warnings, or why there is none. */
export function Answered<Data extends { warnings: string[] }>(props: AnsweredProps<Data>) {
  const { data, error } = props.answer;
  if (error) return <EmptyState icon={CircleX} title={error.message} hint={error.hint} />;
  if (!data) return <EmptyState title="Reading the results…" />;
  return (
    <>
      <Warnings warnings={data.warnings} />
      {props.children(data)}
    </>
  );
}
