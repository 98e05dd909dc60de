import { existsSync } from 'node:fs';
import path from 'node:path';
import type { z } from 'zod';
import { settingsFile } from '../cases/case-settings';
import type { CaseDescription } from '../cases/schema';
import type { Compute } from '../platform/compute-process';
import { cancelled, WorkbenchError } from '../platform/errors';
import { scratchFolder, withScratchFolder } from '../platform/home';
import type { ResultDependencies } from '../results/commands';
import { orShown, resolveSource, type Source } from '../results/source';
import { Offscreen } from './offscreen';
import type { StagedFrame } from './order';
import { renderSchema, type Style } from './schema';
import type { PictureTasks } from './tasks';

const FOLDERS_ABOVE = 4;
const MOST_WARNINGS = 5;

export interface PictureDependencies {
  home: string;
  desktopScript: string;
  offscreenPage: string;
  compute: Compute<PictureTasks>;
  results: ResultDependencies;
  describeCase(folder: string): Promise<CaseDescription>;
  sessionCaseDir(sessionId: string): string;
}

export interface Drawing {
  style: Style;
  signal?: AbortSignal;
  /** Its case gives the units, since its files lie elsewhere. */
  sessionId?: string;
  fps?: number;
  /** Each source is drawn once for each of these shares of its displacement. */
  amplitudes?: number[];
}

/** The nearest folder above a result that records a unit system. */
function caseAround(file: string): string | undefined {
  let folder = path.dirname(file);
  for (let level = 0; level <= FOLDERS_ABOVE; level++, folder = path.dirname(folder)) {
    if (existsSync(settingsFile(folder))) return folder;
  }
  return undefined;
}

/** Every frame of an animation may bring its own. */
function firstWarnings(parts: { warnings: string[] }[]): string[] {
  const distinct = [...new Set(parts.flatMap(({ warnings }) => warnings))];
  const more = distinct.length - MOST_WARNINGS;
  return more > 0 ? [...distinct.slice(0, MOST_WARNINGS), `And ${more} more like it.`] : distinct;
}

export class Pictures {
  private readonly offscreen: Offscreen;

  constructor(readonly deps: PictureDependencies) {
    this.offscreen = new Offscreen({ ...deps, scratchFolder: scratchFolder(deps.home) });
  }

  /** Takes the arguments of results_render, and writes no file. The PNG is in base64. */
  async png(given: z.input<typeof renderSchema>, signal?: AbortSignal) {
    const style = renderSchema.parse(given);
    const { results } = this.deps;
    const named = orShown(style, results.shown());
    const source = await resolveSource(named, results);
    const drawn = await this.draw([source], { style, signal, sessionId: named.session_id });
    return { ...source.provenance, ...drawn };
  }

  draw(sources: Source[], { style, signal, sessionId, fps, amplitudes = [1] }: Drawing) {
    return withScratchFolder(this.deps.home, async (folder) => {
      const staged = await this.stageAll(sources, style, folder, signal);
      const frames = sources.flatMap(({ provenance }, index) =>
        amplitudes.map((amplitude) => ({ ...staged[index], provenance, amplitude })),
      );
      const description = await this.caseOf(sources[0].provenance.file, sessionId);
      const drawn = await this.offscreen.draw({ frames, style, description, fps }, signal);
      const warnings = [sources, staged, [drawn]].flatMap(firstWarnings);
      const { camera, window_size, component = null, warp_by = null, crop_bounds = null } = style;
      return { ...drawn, component, warp_by, camera, window_size, crop_bounds, warnings };
    });
  }

  dispose(): Promise<void> {
    return this.offscreen.dispose();
  }

  private async stageAll(
    sources: Source[],
    style: Style,
    folder: string,
    signal?: AbortSignal,
  ): Promise<StagedFrame[]> {
    const staged = [];
    for (const { provenance } of sources) {
      if (signal?.aborted) throw cancelled();
      staged.push(await this.stage(provenance.file, style, folder));
    }
    const scales = new Set(staged.flatMap(({ arrowScale }) => arrowScale || []));
    if (style.filter?.kind !== 'arrows' || scales.size <= 1) return staged;
    // Fitted to each step, the arrows would hide that a flow speeds up.
    const { scale: _fitted, ...arrows } = style.filter;
    const filter = { ...arrows, length_per_unit: Math.min(...scales) };
    return this.stageAll(sources, { ...style, filter }, folder, signal);
  }

  private async stage(file: string, style: Style, folder: string): Promise<StagedFrame> {
    try {
      return await this.deps.compute.run('stageFrame', { file, style, folder });
    } catch (error) {
      // One of many steps may be the one that lacks a variable.
      if (!(error instanceof WorkbenchError) || error.type !== 'UnknownVariable') throw error;
      throw new WorkbenchError(error.type, `${file}: ${error.message}`, error);
    }
  }

  /** A case that cannot be read costs the legend its units, and no more. */
  private async caseOf(file: string, sessionId?: string): Promise<CaseDescription | null> {
    const folder = sessionId ? this.deps.sessionCaseDir(sessionId) : caseAround(file);
    return folder ? this.deps.describeCase(folder).catch(() => null) : null;
  }
}
