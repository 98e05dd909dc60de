import { Wrench } from 'lucide-react';
import { withoutToolAdvice } from '../client/hints';
import { baseName } from '../client/paths';
import type { Problem } from '../client/types';
import { Button } from '../shell/controls/button';
import { StatusMark } from '../shell/controls/feedback';
import { useCase } from '../stores/case';
import { attempt } from '../stores/toasts';
import { applyFix } from './fixes';
import { canReveal, revealProblem } from './reveal';
import './problem-list.css';

interface ListProps {
  label: string;
  problems: Problem[];
  /** Called before a problem is shown or fixed. */
  onAct?(): void;
}

export function ProblemList({ label, problems, onAct }: ListProps) {
  const folder = useCase((state) => state.description?.case_dir);
  const shorten = (text: string) => (folder ? text.replaceAll(`${folder}/`, '') : text);
  const act = (work: () => Promise<unknown>) => () => {
    onAct?.();
    attempt(work());
  };
  return (
    <ul className="column scroll problem-list" aria-label={label}>
      {problems.map((problem, index) => {
        const { severity, message, hint, file, line, fixes = [] } = problem;
        return (
          <li key={index}>
            <button
              className="row-button problem selectable"
              disabled={!canReveal(problem)}
              onClick={act(() => revealProblem(problem))}
            >
              <StatusMark tone={severity} label={severity} />
              <span className="spacer">
                {shorten(message)} <span className="soft">{withoutToolAdvice(hint)}</span>
              </span>
              {file && (
                <span className="soft problem-place">
                  {line ? `${baseName(file)}:${line}` : baseName(file)}
                </span>
              )}
            </button>
            {fixes.length > 0 && (
              <div className="problem-fixes">
                {fixes.map((fix) => (
                  <Button key={fix.title} icon={Wrench} onPress={act(() => applyFix(fix))}>
                    {fix.title}
                  </Button>
                ))}
              </div>
            )}
          </li>
        );
      })}
    </ul>
  );
}
