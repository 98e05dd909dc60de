import type { Input, Load } from '../client/types';
import { isNumber } from '../shell/controls/number-input';
import { TextInput } from '../shell/controls/text-input';
import { formatSetting } from '../shell/tree/tree-node';
import { useCase } from '../stores/case';
import { setParameters } from '../stores/session-actions';
import { attempt } from '../stores/toasts';
import { unitOf } from '../viewer/units';

type LoadChange = NonNullable<Input<'session_set_parameters'>['load']>;
type Setting = number | string;

interface SettingRowProps {
  load: Load;
  name: string;
  value: Setting;
  toChange(value: Setting): LoadChange;
}

/** A number, or a formula in x, y, z and t, which the service checks. */
function SettingRow({ load, name, value, toChange }: SettingRowProps) {
  const { process_list, index, variable, model_part } = load;

  function commit(text: string) {
    if (text === '') return;
    const change = toChange(isNumber(text) ? Number(text) : text);
    attempt(setParameters({ load: { process_list, index, variable, model_part, ...change } }));
  }

  return (
    <div className="live-row">
      <span>{name}</span>
      <TextInput
        label={`${variable} ${name.toLowerCase()}`}
        width="100%"
        value={formatSetting(value)}
        onCommit={commit}
      />
    </div>
  );
}

function isSetting(value: unknown): value is Setting {
  return typeof value === 'number' || typeof value === 'string';
}

function ValueRows({ load }: { load: Load }) {
  const { value } = load;
  if (isSetting(value)) {
    return <SettingRow load={load} name="Value" value={value} toChange={(to) => ({ value: to })} />;
  }
  const components = Array.isArray(value)
    ? value.map((each) => (isSetting(each) ? each : null))
    : [];
  return components.map(
    (component, axis) =>
      component !== null && (
        <SettingRow
          key={axis}
          load={load}
          name={`Value ${'XYZ'[axis]}`}
          value={component}
          toChange={(to) => ({ value: components.with(axis, to) })}
        />
      ),
  );
}

/** One of the case's loads or supports. A change holds for its whole part, from the next step. */
export function LoadEditor({ load }: { load: Load }) {
  const { variable, model_part, modulus, direction, is_changed } = load;
  const unit = useCase((state) => unitOf(variable.replace(/_[XYZ]$/, ''), state.description));
  return (
    <div className="live-group">
      <h4>
        <span className="truncate" title={model_part}>
          {variable} {unit && `[${unit}] `}
          <span className="soft">on {model_part.slice(model_part.indexOf('.') + 1)}</span>
        </span>
        {is_changed && <span className="badge tone-warning">changed</span>}
      </h4>
      {modulus !== undefined && (
        <SettingRow
          load={load}
          name="Modulus"
          value={modulus}
          toChange={(to) => ({ modulus: to })}
        />
      )}
      {direction !== undefined && (
        <div className="live-row">
          <span>Direction</span>
          <code>{formatSetting(direction)}</code>
        </div>
      )}
      <ValueRows load={load} />
    </div>
  );
}
