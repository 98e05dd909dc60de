import { useContent } from '../stores/content';
import { colorRangeOf, METRIC_LABELS, useQuality } from '../stores/quality';
import { useView } from '../stores/view';
import { ColorBar } from '../viewer/legend';

export function QualityLegend() {
  const { isColored, ratings } = useQuality();
  const colorMap = useView((view) => view.colorMap);
  const showsModel = useContent(({ content }) => content?.kind === 'model');
  const range = colorRangeOf(ratings);
  if (!isColored || !showsModel || !range) return null;
  const { metric } = ratings[0].quality;
  return (
    <section className="viewer-card legend quality-legend numeric selectable" aria-label="Legend">
      <strong>{METRIC_LABELS[metric]}</strong>
      <p className="soft">{metric === 'min_angle' && '[°] '}Worst at the top</p>
      <div className="legend-body">
        <ColorBar range={range} colorMap={colorMap} />
      </div>
    </section>
  );
}
