import type { Variable } from '../client/types';
import { NumberInput } from '../shell/controls/number-input';
import { withUnit } from '../shell/format';
import { formatSetting } from '../shell/tree/tree-node';
import { useCase } from '../stores/case';
import type { LiveElement } from '../stores/live-probe';
import { setParameters } from '../stores/session-actions';
import { attempt } from '../stores/toasts';
import { Values, type Row } from '../viewer/probe-values';
import { unitOf } from '../viewer/units';

function rowsOf(points: LiveElement['values'][string], variable?: Variable): Row[] {
  return points.flatMap((value, point) => {
    const components = [value].flat();
    const names = variable?.components === components.length ? variable.component_names : [];
    return components.map((component, index): Row => {
      const name = components.length > 1 ? `, ${names[index] ?? index}` : '';
      return [`Point ${point + 1}${name}`, component];
    });
  });
}

/** The narrowest of the case's material parts that holds the element. */
function useMaterialPart({ model_parts }: LiveElement): string | undefined {
  const materials = useCase((state) => state.description?.materials);
  const holders = materials
    ?.map((each) => each.model_part)
    .filter((part) => model_parts.includes(part));
  return holders?.toSorted((a, b) => b.length - a.length).at(0);
}

/** An element in the solver's memory: its material, and its values at each integration point. */
export function LiveElementEditor({
  element,
  variables,
}: {
  element: LiveElement;
  variables: Variable[];
}) {
  const description = useCase((state) => state.description);
  const part = useMaterialPart(element) ?? element.model_parts.at(-1);

  function change(variable: string, value: number | null) {
    if (value !== null) attempt(setParameters({ material: { model_part: part, variable, value } }));
  }

  const results = Object.entries(element.values).toSorted(
    ([, a], [, b]) => a.flat().length - b.flat().length,
  );
  return (
    <>
      <p className="soft truncate">{element.type}</p>
      <div className="live-group">
        <h4>
          <span className="truncate">
            Material <span className="soft">of all {part}</span>
          </span>
        </h4>
        {Object.entries(element.material).map(([name, value]) => {
          const unit = unitOf(name, description);
          return (
            <div key={`${part} ${name}`} className="live-row">
              <span className="spacer">{withUnit(name, unit && `[${unit}]`)}</span>
              <NumberInput
                label={name}
                width={96}
                value={formatSetting(value)}
                onCommit={(to) => change(name, to)}
              />
            </div>
          );
        })}
      </div>
      {results.map(([name, points]) => (
        <Values
          key={name}
          title={name}
          unit={unitOf(name, description)}
          rows={rowsOf(
            points,
            variables.find((variable) => variable.name === name),
          )}
        />
      ))}
    </>
  );
}
