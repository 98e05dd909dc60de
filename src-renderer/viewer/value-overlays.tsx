import { selectResults, useContent, type ResultContent } from '../stores/content';
import { useView } from '../stores/view';
import { ExtremeMarkers } from './extreme-markers';
import type { Side } from './hover';
import { HoverValue } from './hover-value';
import { useAppearance } from './use-appearance';

function Overlays(props: { side: Side; content: ResultContent; left: ResultContent }) {
  const { side, content, left } = props;
  const appearance = useAppearance(left);
  const showsExtremes = useView((view) => view.showsExtremes);
  return (
    <>
      {showsExtremes && <ExtremeMarkers content={content} appearance={appearance} />}
      <HoverValue side={side} content={content} appearance={appearance} />
    </>
  );
}

/** The numbers that are written on the model: on the one on show, or on the one `beside` it. */
export function ValueOverlays({ beside }: { beside?: ResultContent }) {
  const left = useContent(selectResults);
  return left && <Overlays side={beside ? 'right' : 'left'} content={beside ?? left} left={left} />;
}
