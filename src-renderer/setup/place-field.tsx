import { ChoiceField, TextField } from '../shell/controls/fields';
import { formatCount } from '../shell/format';
import type { Place } from './place';

/** No part can have this name. */
const PICKED = '.';

export function PlaceField({ place }: { place: Place }) {
  const { parts, picked, part } = place;
  if (!picked) {
    return (
      <ChoiceField
        label="On"
        placeholder="Choose a part…"
        note={part === null && 'Or pick in the model, with the tools above it.'}
        options={parts}
        value={part}
        onChange={place.choose}
      />
    );
  }
  const label = `${formatCount(picked.count, picked.kind.slice(0, -1))} picked`;
  return (
    <>
      <ChoiceField
        label="On"
        options={[{ id: PICKED, label }, ...parts]}
        value={PICKED}
        onChange={(id) => id !== PICKED && place.choose(id)}
      />
      <TextField label="New part" value={place.name} onChange={place.setName} />
    </>
  );
}
