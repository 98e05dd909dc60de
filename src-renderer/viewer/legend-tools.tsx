import { Crosshair, Lock, LockOpen, Palette, Ruler } from 'lucide-react';
import { Menu, MenuItem, MenuTrigger, Popover } from 'react-aria-components';
import { IconButton } from '../shell/controls/button';
import type { ResultContent } from '../stores/content';
import { lockRange, useView, type Range } from '../stores/view';
import { COLOR_MAPS, type ColorMapName } from './color-maps';
import { DISPLAY_UNITS, unitLabel } from './display-units';
import { useFieldUnit } from './use-appearance';

const SCALED_QUANTITIES = ['stress', 'length', 'force'] as const;

function nextColorMap() {
  const names = Object.keys(COLOR_MAPS) as ColorMapName[];
  useView.setState(({ colorMap }) => ({
    colorMap: names[(names.indexOf(colorMap) + 1) % names.length],
  }));
}

function UnitMenu({ content }: { content: ResultContent }) {
  const { label } = useFieldUnit(content);
  const quantity = SCALED_QUANTITIES.find((each) =>
    Object.keys(DISPLAY_UNITS[each]).map(unitLabel).includes(label),
  );
  if (!quantity) return null;
  const choose = (unit: string) =>
    useView.setState(({ displayUnits }) => ({
      displayUnits: { ...displayUnits, [quantity]: unit },
    }));
  return (
    <MenuTrigger>
      <IconButton icon={Ruler} label="Change the unit" />
      <Popover className="popover" offset={4} placement="bottom end">
        <Menu>
          {Object.keys(DISPLAY_UNITS[quantity]).map((unit) => (
            <MenuItem key={unit} className="menu-item" onAction={() => choose(unit)}>
              {unitLabel(unit)}
            </MenuItem>
          ))}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}

export function LegendTools(props: { content: ResultContent; range: Range; isLocked: boolean }) {
  const { content, range, isLocked } = props;
  const { colorMap, showsExtremes } = useView();
  return (
    <div className="legend-tools">
      <IconButton
        icon={isLocked ? Lock : LockOpen}
        label="Lock the colour range"
        isSelected={isLocked}
        onPress={() =>
          isLocked ? useView.setState({ lockedRange: null }) : lockRange(content, range)
        }
      />
      <IconButton icon={Palette} label={`Colours: ${colorMap}`} onPress={nextColorMap} />
      <IconButton
        icon={Crosshair}
        label="Mark the extremes"
        isSelected={showsExtremes}
        onPress={() => useView.setState({ showsExtremes: !showsExtremes })}
      />
      <UnitMenu content={content} />
    </div>
  );
}
