import { baseName } from '../client/paths';
import type { FileDiff } from '../client/types';
import './diff-view.css';

const LINE_KINDS: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'hunk' };

/** Deeply nested JSON would otherwise leave no room for its text. */
function withoutCommonIndent(lines: string[]): string[] {
  const isText = (line: string) => /^[-+ ]\s*\S/.test(line);
  const indents = lines.filter(isText).map((line) => line.slice(1).search(/\S/));
  const common = Math.min(...indents);
  return lines.map((line) => (isText(line) ? `${line[0]} ${line.slice(1 + common)}` : line));
}

export function DiffView({ files }: { files: FileDiff[] }) {
  return files.map(({ path, change, diff }) => (
    <div
      key={path}
      className="diff selectable"
      role="group"
      aria-label={`Changes to ${baseName(path)}`}
    >
      <p className="truncate" title={path}>
        {baseName(path)} <span className="soft">{change}</span>
      </p>
      <pre tabIndex={0}>
        {withoutCommonIndent(diff.split('\n')).map((line, index) => (
          <span key={index} data-kind={LINE_KINDS[line[0]]}>{`${line}\n`}</span>
        ))}
      </pre>
    </div>
  ));
}
