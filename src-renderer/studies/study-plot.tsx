import { useCallback, useEffect, useMemo, useRef, useState } from 'react';
import type { MeshConvergence, StudyStatus } from '../client/types';
import { curveData } from '../plots/curve-options';
import { headingOf } from '../plots/curve-plot';
import type { Caption } from '../plots/export';
import { PlotFrame } from '../plots/plot-frame';
import { usePlot } from '../plots/use-plot';
import { Choice } from '../shell/controls/choice';
import { useShownJob } from '../stores/results';
import { attempt } from '../stores/toasts';
import { NO_UNIT } from '../viewer/display-units';
import { openVariant } from './actions';
import { csvRows, describeCell, variantName, type Column, type Columns } from './columns';
import { spannedCurves, studyColor, studyPlotOptions, type Picture } from './plot-options';
import { curvesOf } from './plot-points';
import { hasRun, variantVerdict } from './study-facts';

const BY_INDEX: Column = { name: 'Variant', unit: NO_UNIT, read: ({ index }) => index };
const MOST_NAMED_CURVES = 4;

interface StudyPlotProps {
  study: StudyStatus;
  columns: Columns;
  convergence?: Record<string, MeshConvergence>;
}

function legendOf({ curves, limit }: Picture): Caption[] {
  const points = curves.flatMap((curve) => curve.points);
  const count = (tone: string) => points.filter((point) => point.tone === tone).length;
  const named = curves.map(({ label }, index) => ({ text: label, color: studyColor(index) }));
  return [
    ...(named.length <= MOST_NAMED_CURVES ? named : []),
    { text: limit === undefined ? '' : '╌ extrapolated', color: '--text-soft' },
    { text: count('error') ? `× ${count('error')} failed` : '', color: '--error' },
    { text: count('warning') ? `△ ${count('warning')} in doubt` : '', color: '--warning' },
  ].filter(({ text }) => text);
}

function ColumnChoice(props: {
  label: string;
  columns: Column[];
  value: number;
  onChange(index: number): void;
}) {
  const { columns, ...choice } = props;
  const options = columns.map(({ name, unit }, id) => ({ id, label: headingOf(name, unit.label) }));
  return <Choice {...choice} options={options} />;
}

/** Against the first input at first, and the first response. */
function usePicture({ study, columns, convergence }: StudyPlotProps, xAt: number, yAt: number) {
  const shownJobId = useShownJob()?.job_id;
  return useMemo(() => {
    const { variants, specification } = study;
    const isNumeric = (column: Column) =>
      variants.every((variant) => typeof column.read(variant) !== 'string');
    const abscissas = [...columns.inputs.filter(isNumeric), BY_INDEX];
    const [x, y] = [abscissas[xAt], columns.responses[yAt]];
    const isGrid = specification.kind === 'parameter' && specification.combination === 'product';
    const held = isGrid && x !== BY_INDEX ? columns.inputs.filter((each) => each !== x) : [];
    const limit = xAt === 0 ? convergence?.[y.name]?.extrapolated : null;
    const picture: Picture = {
      curves: curvesOf(variants, x, y, held),
      isScatter: specification.kind === 'latin_hypercube' || x === BY_INDEX,
      limit: typeof limit === 'number' ? y.unit.convert(limit) : undefined,
      shownJobId,
    };
    return { abscissas, x, y, picture };
  }, [study, columns, convergence, xAt, yAt, shownJobId]);
}

export function StudyPlot(props: StudyPlotProps) {
  const { study, columns } = props;
  const [xAt, setXAt] = useState(0);
  const [yAt, setYAt] = useState(0);
  const [hoveredIndex, setHovered] = useState<number | null>(null);
  const { abscissas, x, y, picture } = usePicture(props, xAt, yAt);
  const drawn = useRef(picture);
  const view = usePlot(useCallback(() => studyPlotOptions(() => drawn.current, setHovered), []));
  const { plot, zoomer } = view;

  useEffect(() => {
    drawn.current = picture;
    plot?.setData(curveData(spannedCurves(picture)));
  }, [plot, picture]);

  function choosing(set: (index: number) => void) {
    return (index: number) => {
      set(index);
      zoomer.reset();
    };
  }

  const legend = legendOf(picture);
  const hovered = study.variants.find(({ index }) => index === hoveredIndex);
  const readout = hovered
    ? [describeCell(y, hovered), variantName(columns, hovered), variantVerdict(hovered).label]
    : null;
  return (
    <div className="column study-plot">
      <PlotFrame
        title={y.name}
        imageTitle={headingOf(y.name, y.unit.label)}
        xLabel={headingOf(x.name, x.unit.label)}
        legend={legend}
        count={study.variants.filter((variant) => y.read(variant) !== undefined).length}
        view={view}
        rows={() => csvRows(columns, study.variants)}
        onClick={() =>
          hovered && hasRun(hovered) && attempt(openVariant(hovered, variantName(columns, hovered)))
        }
        readout={
          <ColumnChoice
            label="Response to plot"
            columns={columns.responses}
            value={yAt}
            onChange={choosing(setYAt)}
          />
        }
      />
      <div className="study-plot-foot">
        {!readout && (
          <>
            {' '}
            <span className="soft">against</span>
            <ColumnChoice
              label="Plot against"
              columns={abscissas}
              value={xAt}
              onChange={choosing(setXAt)}
            />
          </>
        )}
        <p className="study-legend numeric truncate">
          {readout?.join(' · ') ??
            legend.map(({ text, color }) => (
              <span key={text} style={{ color: `var(${color})` }}>
                {text}
              </span>
            ))}
        </p>
      </div>
    </div>
  );
}
