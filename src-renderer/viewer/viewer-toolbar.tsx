import { ArrowDownToLine, Eye, Gauge, Scissors, Spline } from 'lucide-react';
import { FilterToggle } from '../filters/filter-bar';
import { PickingTools } from '../picking/picking-tools';
import { ActionButton } from '../shell/action-button';
import { Choice } from '../shell/controls/choice';
import { NumberInput } from '../shell/controls/number-input';
import { Segments } from '../shell/controls/segments';
import { formatNumber } from '../shell/format';
import { selectResults, useContent, type ResultContent } from '../stores/content';
import { probeKindOf } from '../stores/probe';
import { useQuality } from '../stores/quality';
import { hasResults, sessionIdOf, useResults } from '../stores/results';
import { showVariable, useView } from '../stores/view';
import { DisplayOptions } from './display-options';
import { componentName, isVector, MAGNITUDE, variableKey, variableLabel } from './fields';
import { useAppearance } from './use-appearance';

function ModeSwitch() {
  const hasFrames = useResults(hasResults);
  const isLive = useResults(sessionIdOf) !== null;
  const mode = useView((view) => view.mode);
  return (
    <Segments
      label="Show"
      value={hasFrames ? mode : 'model'}
      options={[
        { id: 'model', label: 'Model' },
        { id: 'results', label: isLive ? 'Live' : 'Results', isDisabled: !hasFrames },
      ]}
      onChange={(chosen) => useView.setState({ mode: chosen })}
    />
  );
}

function FieldControls({ content }: { content: ResultContent }) {
  const view = useView();
  const { variable, variables } = content;
  const { component, canWarp, warpFactor } = useAppearance(content);
  if (!variable) return null;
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
          width={factorText.length > 3 ? 104 : 80}
          value={view.warpFactor === null ? '' : factorText}
          placeholder={`auto ${factorText}`}
          onCommit={(factor) => useView.setState({ warpFactor: factor })}
        />
      )}
    </>
  );
}

function InsightTools() {
  const { clip, hiddenParts, isolatedPart, showsGlyphs } = useView();
  const isColored = useQuality((state) => state.isColored);
  return (
    <>
      {(hiddenParts.length > 0 || isolatedPart) && <ActionButton id="showAllParts" icon={Eye} />}
      <ActionButton id="toggleGlyphs" icon={ArrowDownToLine} isSelected={showsGlyphs} />
      <ActionButton id="toggleClip" icon={Scissors} isSelected={clip !== null} />
      <ActionButton id="toggleQuality" icon={Gauge} isSelected={isColored} />
    </>
  );
}

function ProbeInput() {
  const content = useContent((state) => state.content);
  const { probe } = useView();
  const kind = probeKindOf(content);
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

function PickSwitch() {
  const livePick = useView((view) => view.livePick);
  return (
    <Segments
      label="A click picks"
      value={livePick}
      options={[
        { id: 'node', label: 'Node' },
        { id: 'element', label: 'Element' },
      ]}
      onChange={(kind) => useView.setState({ livePick: kind, probe: null })}
    />
  );
}

export function ViewerToolbar() {
  const results = useContent(selectResults);
  const hasFailed = useContent((state) => state.error !== null);
  const isOfResults = useView((view) => view.mode === 'results');
  const isOfModel = !results && !(hasFailed && isOfResults);
  return (
    <div className="viewer-toolbar">
      <ModeSwitch />
      {results && <FieldControls content={results} />}
      {isOfModel && <PickingTools />}
      {results && <FilterToggle content={results} />}
      {results && <DisplayOptions content={results} />}
      <span className="spacer" />
      {results?.source.kind === 'session' && <PickSwitch />}
      {isOfModel && <InsightTools />}
      <ProbeInput />
    </div>
  );
}
