import { Axis3d, Grid3x3, Maximize, Spline } from 'lucide-react';
import { Button, ToggleButton, ToggleButtonGroup } from 'react-aria-components';
import { ActionButton } from '../shell/action-button';
import { ACTIONS, perform } from '../shell/actions';
import { Choice } from '../shell/controls/choice';
import { NumberInput } from '../shell/controls/number-input';
import { formatNumber } from '../shell/format';
import { selectResults, useContent, type ResultContent } from '../stores/content';
import { probeKindOf } from '../stores/probe';
import { useResults } from '../stores/results';
import { showVariable, useView } from '../stores/view';
import { appearanceOf, showsEdges } from './appearance';
import { componentName, isVector, MAGNITUDE, variableKey, variableLabel } from './fields';

const AXIS_VIEWS = { X: ACTIONS.viewX, Y: ACTIONS.viewY, Z: ACTIONS.viewZ };

function ModeSwitch() {
  const hasFrames = useResults(({ source }) => (source?.frames.length ?? 0) > 0);
  const mode = useView((view) => view.mode);
  return (
    <ToggleButtonGroup
      className="segments"
      aria-label="Show"
      disallowEmptySelection
      selectedKeys={[hasFrames ? mode : 'model']}
    >
      <ToggleButton id="model" onPress={() => useView.setState({ mode: 'model' })}>
        Model
      </ToggleButton>
      <ToggleButton
        id="results"
        isDisabled={!hasFrames}
        onPress={() => useView.setState({ mode: 'results' })}
      >
        Results
      </ToggleButton>
    </ToggleButtonGroup>
  );
}

function FieldControls({ content }: { content: ResultContent }) {
  const view = useView();
  const { variable, variables } = content;
  if (!variable) return null;
  const { component, canWarp, warpFactor } = appearanceOf(content, view);
  const components = [
    ...(isVector(variable) ? [MAGNITUDE] : []),
    ...Array(variable.components).keys(),
  ];
  const factorText = formatNumber(warpFactor, 6);
  return (
    <>
      <Choice
        label="Field"
        value={variableKey(variable)}
        options={variables.map((each) => ({ id: variableKey(each), label: variableLabel(each) }))}
        onChange={showVariable}
      />
      {variable.components > 1 && (
        <Choice
          label="Component"
          value={component}
          options={components.map((id) => ({ id, label: componentName(variable, id) }))}
          onChange={(chosen) => useView.setState({ component: chosen, lockedRange: null })}
        />
      )}
      {canWarp && <ActionButton id="toggleWarp" icon={Spline} isSelected={view.isWarped} />}
      {canWarp && view.isWarped && (
        <NumberInput
          label="Warp factor (empty for automatic)"
          width={80}
          value={view.warpFactor === null ? '' : factorText}
          placeholder={`auto ${factorText}`}
          onCommit={(factor) => useView.setState({ warpFactor: factor })}
        />
      )}
    </>
  );
}

function ProbeInput() {
  const kind = useContent((state) => probeKindOf(state.content));
  const probe = useView((view) => view.probe);
  const label = kind === 'node' ? 'Node id' : 'Element id';
  return (
    <NumberInput
      label={label}
      placeholder={label}
      width={84}
      wholeOnly
      value={probe?.kind === kind ? String(probe.id ?? '') : ''}
      onCommit={(id) => useView.setState({ probe: id === null ? null : { kind, id } })}
    />
  );
}

export function ViewerToolbar() {
  const results = useContent(selectResults);
  const chosenEdges = useView((view) => view.showsEdges);
  return (
    <div className="viewer-toolbar">
      <ModeSwitch />
      {results && <FieldControls content={results} />}
      <span className="spacer" />
      <ProbeInput />
      <span className="divider" />
      <ActionButton id="toggleEdges" icon={Grid3x3} isSelected={showsEdges(results, chosenEdges)} />
      {Object.entries(AXIS_VIEWS).map(([axis, action]) => (
        <Button
          key={axis}
          className="button quiet axis-button"
          aria-label={action.title}
          onPress={() => perform(action)}
        >
          {axis}
        </Button>
      ))}
      <ActionButton id="viewIsometric" icon={Axis3d} />
      <ActionButton id="fit" icon={Maximize} />
    </div>
  );
}
