import { Layers2, X } from 'lucide-react';
import type { Filter } from '../client/types';
import { IconButton } from '../shell/controls/button';
import { Choice, optionsOf } from '../shell/controls/choice';
import { selectResults, useContent, type ResultContent } from '../stores/content';
import { isFlat, operandsOf, startingFilter } from './choices';
import { DensityControls, LevelControls, OperandChoice } from './field-controls';
import { FilterNote } from './filter-note';
import { PlaneAxis, PlanePosition } from './plane-controls';
import { setFilter, useFilter } from './store';
import './filter-bar.css';

export function FilterToggle({ content }: { content: ResultContent }) {
  const { filter } = useFilter();
  const start = () =>
    (isFlat(content) && startingFilter('isosurface', content)) || startingFilter('slice', content);
  return (
    <IconButton
      icon={Layers2}
      label="Slices and filters"
      isSelected={filter !== null}
      onPress={() => setFilter(filter ? null : start())}
    />
  );
}

function KindChoice({ filter, content }: { filter: Filter; content: ResultContent }) {
  const kinds = optionsOf({
    slice: 'Slice',
    clip: 'Clip',
    isosurface: isFlat(content) ? 'Isoline' : 'Isosurface',
    threshold: 'Threshold',
    arrows: 'Arrows',
    streamlines: 'Streamlines',
  });
  const isPlane = (kind: Filter['kind']) => kind === 'slice' || kind === 'clip';
  const isOffered = (kind: Filter['kind']) =>
    kind === filter.kind || isPlane(kind) || operandsOf(kind, content).length > 0;
  return (
    <Choice
      label="Filter kind"
      value={filter.kind}
      options={kinds.filter(({ id }) => isOffered(id))}
      onChange={(kind) =>
        setFilter(
          'normal' in filter && isPlane(kind) ? { ...filter, kind } : startingFilter(kind, content),
        )
      }
    />
  );
}

function Settings({ filter, content }: { filter: Filter; content: ResultContent }) {
  if ('normal' in filter) return <PlanePosition filter={filter} content={content} />;
  if (filter.kind === 'arrows' || filter.kind === 'streamlines') {
    return <DensityControls filter={filter} />;
  }
  return <LevelControls filter={filter} content={content} />;
}

export function FilterBar() {
  const { filter } = useFilter();
  const content = useContent(selectResults);
  if (!filter || !content) return null;
  return (
    <section className="viewer-toolbar filter-bar" aria-label="Filter">
      <KindChoice filter={filter} content={content} />
      {'normal' in filter ? (
        <PlaneAxis filter={filter} content={content} />
      ) : (
        <OperandChoice filter={filter} content={content} />
      )}
      <Settings filter={filter} content={content} />
      {content.filtering && <FilterNote filtering={content.filtering} />}
      <IconButton icon={X} label="Show the whole model" onPress={() => setFilter(null)} />
    </section>
  );
}
