import { pointerActions } from '../picking/pointer-actions';
import type { Bounds, Vector3 } from '../client/types';
import { cameraOf, useCamera } from '../stores/camera';
import { useCase } from '../stores/case';
import { useComparison } from '../stores/comparison';
import { useContent, type Content, type ModelContent } from '../stores/content';
import { useModeSwing } from '../stores/mode-swing';
import { usePicking } from '../stores/picking';
import { useQuality } from '../stores/quality';
import { useSetup } from '../stores/setup';
import { useSweeps } from '../stores/sweeps';
import { useView, type ViewState } from '../stores/view';
import { appearanceOf, showsEdges } from './appearance';
import { bindCameraControls } from './camera-controls';
import { ComparisonScene } from './comparison-scene';
import { GlyphView } from './glyph-view';
import { hoverOver } from './hover';
import { isPartHidden, partKey } from './part-colors';
import { fitViews, type PieceView } from './piece-view';
import { rehearseDrawing } from './rehearsal';
import { SelectionView } from './selection-view';
import { Stage } from './stage';
import { boundsOf, unionOf } from './vectors';

const LEGEND_WIDTH = 200;

const DRAWN_CHOICES = [
  'component',
  'isWarped',
  'warpFactor',
  'showsEdges',
  'showsGlyphs',
  'lockedRange',
  'spansAllSteps',
  'colorMap',
  'bands',
  'undeformed',
  'isCurved',
  'hiddenParts',
  'highlightedPart',
  'isolatedPart',
] as const satisfies (keyof ViewState)[];

function wholeBounds({ pieces }: ModelContent): Bounds {
  return unionOf(pieces.map(({ whole }) => whole.bounds));
}

/** Mirrors the stores in WebGL. However many changes come, it draws once per screen refresh. */
export class Scene {
  /** The window has one viewport at most. */
  static current: Scene | null = null;

  private readonly stage: Stage;
  private readonly selectionView: SelectionView;
  private readonly glyphView: GlyphView;
  private readonly lifetime = new AbortController();
  /** The model's and the results' meshes both stay, so that switching builds nothing. */
  private readonly views = { model: [] as PieceView[], results: [] as PieceView[] };
  private beside: ComparisonScene | null = null;
  private origin: Vector3 | null = null;
  private content: Content | null = null;
  private isStale = true;
  private frameRequest = 0;
  private geometryBuilds = 0;
  /** All that the steps of one run have covered, so that playing does not move the camera. */
  private swept: { source: unknown; warpFactor: number; bounds: Bounds } | null = null;

  constructor(
    private readonly element: HTMLElement,
    private readonly onFailure: (reason: string) => void,
  ) {
    const { signal } = this.lifetime;
    this.stage = new Stage(element);
    this.selectionView = new SelectionView(this.stage);
    this.glyphView = new GlyphView(this.stage);
    if (!useContent.getState().content) rehearseDrawing(this.stage);
    this.watchContext(this.stage, signal);
    const actions = pointerActions(() => this.drawing());
    const hover: typeof actions.hover = (pixel) => {
      actions.hover(pixel);
      if (this.origin) hoverOver('left', this.views.results, this.origin, pixel);
    };
    bindCameraControls(element, { ...actions, hover }, signal);

    const resizes = new ResizeObserver(([{ contentRect }]) => {
      const { width, height } = contentRect;
      if (width > 0 && height > 0) useCamera.setState({ size: { width, height } });
    });
    resizes.observe(element);
    const stops = [
      () => resizes.disconnect(),
      useCamera.subscribe(() => this.requestDraw()),
      useModeSwing.subscribe((now, before) => now.share !== before.share && this.invalidate()),
      useContent.subscribe((now, before) => now.content !== before.content && this.invalidate()),
      useComparison.subscribe(() => this.invalidate()),
      useSweeps.subscribe(() => this.invalidate()),
      useSetup.subscribe(
        (now, before) => now.conditions !== before.conditions && this.invalidate(),
      ),
      useCase.subscribe((now, before) => {
        if (now.selection !== before.selection && this.content?.kind === 'model') this.invalidate();
      }),
      usePicking.subscribe(
        (now, before) => now.selection !== before.selection && this.requestDraw(),
      ),
      useQuality.subscribe(
        (now, before) => (now.isColored || before.isColored) && this.invalidate(),
      ),
      useView.subscribe((now, before) => {
        if (DRAWN_CHOICES.some((choice) => now[choice] !== before[choice])) this.invalidate();
      }),
    ];
    for (const stop of stops) signal.addEventListener('abort', stop);
    this.requestDraw();
    Scene.current = this;
  }

  /** Draws without waiting for a refresh, of which a hidden window gets none. */
  drawNow(): HTMLCanvasElement | null {
    this.draw();
    return this.stage.canvas;
  }

  /** Draws the compared run in `element`, until the function that it returns is called. */
  drawBeside(element: HTMLElement): () => void {
    const beside = new ComparisonScene(element);
    this.watchContext(beside.stage, beside.lifetime.signal);
    this.beside = beside;
    this.invalidate();
    return () => {
      this.beside = null;
      beside.delete();
    };
  }

  private watchContext({ canvas }: Stage, signal: AbortSignal) {
    const onLost = () => this.onFailure('The graphics driver dropped the WebGL context.');
    canvas?.addEventListener('webglcontextlost', onLost, { signal });
  }

  private invalidate() {
    this.isStale = true;
    this.requestDraw();
  }

  private requestDraw() {
    this.frameRequest ||= requestAnimationFrame(() => {
      try {
        this.draw();
      } catch (error) {
        this.onFailure(error instanceof Error ? error.message : String(error));
      } finally {
        this.frameRequest = 0;
      }
    });
  }

  private draw() {
    const startedAt = performance.now();
    const buildsBefore = this.geometryBuilds;
    if (this.isStale) this.mirrorStores();
    this.isStale = false;
    const state = useCamera.getState();
    if (state.bounds && this.origin) {
      const { selection } = usePicking.getState();
      this.selectionView.show(
        this.content?.kind === 'model' ? selection?.surface : undefined,
        this.origin,
      );
      this.stage.draw(cameraOf(state), state.size, state.bounds, this.origin);
      this.beside?.draw();
    }
    this.element.dataset.geometryBuilds = String(this.geometryBuilds);
    const paths = new Set(this.content?.pieces.map((piece) => piece.path));
    this.element.dataset.drawn = [...paths].join('\n');
    // The GPU works after this returns, and holds up the next refresh until it is done.
    if (this.geometryBuilds !== buildsBefore) return;
    requestAnimationFrame(() => {
      useContent.setState({ drawMilliseconds: performance.now() - startedAt });
    });
  }

  private viewsFor(content: Content, origin: Vector3): PieceView[] {
    const known = this.views[content.kind];
    const views = fitViews(known, content.pieces, this.stage, origin);
    this.geometryBuilds += views.filter((view) => !known.includes(view)).length;
    this.views[content.kind] = views;
    return views;
  }

  private mirrorStores() {
    const { content } = useContent.getState();
    const choices = useView.getState();
    this.content = content;
    for (const view of [...this.views.model, ...this.views.results]) view.hide();
    this.glyphView.hide();
    if (!content) return;
    const origin = (this.origin ??= content.pieces[0].surface.origin);
    const views = this.viewsFor(content, origin);
    const withEdges = showsEdges(content, choices.showsEdges);
    const restBounds = unionOf(content.pieces.map((piece) => piece.surface.bounds));
    this.stage.setColorMap(choices.colorMap, content.kind === 'results' ? choices.bands : null);

    if (content.kind === 'model') {
      content.pieces.forEach((piece, index) => {
        if (isPartHidden(partKey(piece.path, ''), choices.hiddenParts)) return;
        views[index].showModel(piece, index, choices, withEdges);
      });
      if (choices.showsGlyphs) this.glyphView.show(wholeBounds(content), origin);
      useCamera.setState({ bounds: restBounds, reservedRight: 0 });
      return;
    }

    const appearance = appearanceOf(content, choices);
    const swung = {
      ...appearance,
      warpFactor: appearance.warpFactor * useModeSwing.getState().share,
    };
    content.pieces.forEach((piece, index) => views[index].showResults(piece, swung, withEdges));
    const comparison = useComparison.getState();
    this.beside?.show(comparison.content, swung, withEdges, origin);
    const { warpFactor } = appearance;
    const isSameSweep =
      this.swept?.source === content.source && this.swept.warpFactor === warpFactor;
    const warpedBounds = [...views, ...(this.beside?.views ?? [])].map((view) =>
      boundsOf(view.positions, origin),
    );
    const earlier = isSameSweep && this.swept ? this.swept.bounds : restBounds;
    const bounds = unionOf([earlier, ...warpedBounds]);
    // A live step that diverged is soon taken back, and the camera must come back with it.
    const mayBeTakenBack = content.source.kind === 'session' && content.frame.converged === false;
    if (!mayBeTakenBack) this.swept = { source: content.source, warpFactor, bounds };
    useCamera.setState({ bounds, reservedRight: comparison.jobId ? 0 : LEGEND_WIDTH });
  }

  private drawing() {
    const { content, origin } = this;
    return content && origin && { content, origin, views: this.views[content.kind] };
  }

  delete() {
    if (Scene.current === this) Scene.current = null;
    this.lifetime.abort();
    cancelAnimationFrame(this.frameRequest);
    for (const view of [...this.views.model, ...this.views.results]) view.delete();
    this.selectionView.delete();
    this.glyphView.delete();
    this.stage.delete();
  }
}
