import { useEffect, useRef, useState } from 'react';
import UPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { useLayout } from '../stores/layout';
import { Zoomer, type PlotOptions } from './zoom';
import './step-plot.css';

/** A plot that fills its container. It is built anew when `makeOptions` or the theme changes. */
export function usePlot(makeOptions: () => PlotOptions) {
  const container = useRef<HTMLDivElement>(null);
  const [plot, setPlot] = useState<UPlot | null>(null);
  const [isZoomed, setZoomed] = useState(false);
  const [zoomer] = useState(() => new Zoomer(setZoomed));
  const theme = useLayout((state) => state.theme);

  useEffect(() => () => zoomer.reset(), [makeOptions, zoomer]);

  useEffect(() => {
    const element = container.current;
    if (!element) return undefined;
    const created = new UPlot(zoomer.extend(makeOptions()), [[], []], element);
    const resizes = new ResizeObserver(([{ contentRect }]) => created.setSize(contentRect));
    resizes.observe(element);
    setPlot(created);
    return () => {
      resizes.disconnect();
      created.destroy();
    };
  }, [makeOptions, theme, zoomer]);

  return { container, plot, zoomer, isZoomed };
}
