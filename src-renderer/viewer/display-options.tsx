import { Columns2, SlidersHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { Dialog, DialogTrigger, Popover } from 'react-aria-components';
import { ACTIONS, isAvailable, perform } from '../shell/actions';
import { Button, IconButton } from '../shell/controls/button';
import { Choice, optionsOf } from '../shell/controls/choice';
import { Checkbox } from '../shell/controls/fields';
import { useCase } from '../stores/case';
import type { ResultContent } from '../stores/content';
import { useSetup } from '../stores/setup';
import { useView } from '../stores/view';
import { COLOR_MAPS, type ColorMapName } from './color-maps';
import { DISPLAY_UNITS, unitLabel, type Quantity } from './display-units';
import './display-options.css';

const BAND_COUNTS = [5, 8, 10, 12, 16, 20];
const COLOR_OPTIONS = Object.keys(COLOR_MAPS).map((id) => ({ id: id as ColorMapName, label: id }));
const UNDEFORMED_OPTIONS = optionsOf({
  outline: 'Outline',
  wireframe: 'Wireframe',
  none: 'Hidden',
});
const QUANTITIES = optionsOf<Quantity>({
  stress: 'Stress',
  length: 'Length',
  force: 'Force',
  temperature: 'Temperature',
});
const OWN_UNIT = 'case';
const TOGGLES = [
  ['spansAllSteps', 'toggleAllSteps'],
  ['showsExtremes', 'toggleExtremes'],
  ['showsHover', 'toggleHover'],
  ['isCurved', 'toggleCurved'],
] as const;

function Option({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="display-option">
      <span className="soft">{label}</span>
      {children}
    </div>
  );
}

function UnitOptions() {
  const hasUnits = useCase((state) => Boolean(state.description?.units));
  const hasScale = useSetup((state) => state.temperature !== null);
  const chosen = useView((view) => view.displayUnits);
  if (!hasUnits) {
    return (
      <p className="soft">The case's units are unknown. Set them in the solver's properties.</p>
    );
  }
  return QUANTITIES.filter(({ id }) => id !== 'temperature' || hasScale).map(({ id, label }) => (
    <Option key={id} label={label}>
      <Choice<string>
        label={`${label} unit`}
        value={chosen[id] ?? OWN_UNIT}
        options={[
          { id: OWN_UNIT, label: 'As in the case' },
          ...Object.keys(DISPLAY_UNITS[id]).map((unit) => ({ id: unit, label: unitLabel(unit) })),
        ]}
        onChange={(unit) =>
          useView.setState({
            displayUnits: { ...chosen, [id]: unit === OWN_UNIT ? undefined : unit },
          })
        }
      />
    </Option>
  ));
}

function DrawingOptions({ content }: { content: ResultContent }) {
  const view = useView();
  const counts = [...new Set([0, ...BAND_COUNTS, view.bands ?? 0])].toSorted((a, b) => a - b);
  const canCurve = content.pieces.some(({ surface }) => surface.curved);
  return (
    <>
      <Option label="Colours">
        <Choice
          label="Colour map"
          value={view.colorMap}
          options={COLOR_OPTIONS}
          onChange={(colorMap) => useView.setState({ colorMap })}
        />
      </Option>
      <Option label="Bands">
        <Choice
          label="Bands"
          value={view.bands ?? 0}
          options={counts.map((id) => ({ id, label: id === 0 ? 'Smooth' : String(id) }))}
          onChange={(bands) => useView.setState({ bands: bands || null })}
        />
      </Option>
      {content.pieces.some((piece) => piece.displacement) && (
        <Option label="Undeformed">
          <Choice
            label="Undeformed model"
            value={view.undeformed}
            options={UNDEFORMED_OPTIONS}
            onChange={(undeformed) => useView.setState({ undeformed })}
          />
        </Option>
      )}
      {TOGGLES.filter(([key]) => key !== 'isCurved' || canCurve).map(([key, id]) => (
        <Checkbox
          key={key}
          label={ACTIONS[id].title}
          value={view[key]}
          onChange={() => perform(ACTIONS[id])}
        />
      ))}
    </>
  );
}

function CompareButton({ close }: { close(): void }) {
  function compare() {
    close();
    perform(ACTIONS.compare);
  }
  return (
    <Button icon={Columns2} isDisabled={!isAvailable(ACTIONS.compare)} onPress={compare}>
      Compare with…
    </Button>
  );
}

export function DisplayOptions({ content }: { content: ResultContent }) {
  return (
    <DialogTrigger>
      <IconButton icon={SlidersHorizontal} label="Display options" />
      <Popover className="popover" placement="bottom start" offset={4}>
        <Dialog className="display-options" aria-label="Display options">
          {({ close }) => (
            <>
              <DrawingOptions content={content} />
              <strong>Units</strong>
              <UnitOptions />
              <CompareButton close={close} />
            </>
          )}
        </Dialog>
      </Popover>
    </DialogTrigger>
  );
}
