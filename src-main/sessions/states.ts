import { mkdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { SYSTEM_ACTOR } from '../platform/command';
import type { ResultRecord } from '../results/index-schema';
import type { SessionResults, WatchRecord } from '../results/source';
import type { LiveModel } from './model';
import type { StepRecord } from './schema';
import type { Session } from './session';
import type { Sessions } from './sessions';

/** Calls that were given an earlier state may still be reading it. */
const KEPT_STATES = 8;

/** Gives live models to the tools that read result files. */
export class SessionStates implements SessionResults {
  private readonly files = new WeakMap<Session, string[]>();

  constructor(private readonly sessions: Sessions) {}

  present(sessionId: string, modelPart?: string): Promise<ResultRecord> {
    const session = this.find(sessionId);
    return session.turn(async (model) => {
      model.refuseIfBroken();
      const { clock, timeline, summary } = model;
      const model_part = modelPart ?? summary.model_part;
      return {
        file: await this.write(session, model, model_part),
        series: `${model_part}:state`,
        model_part,
        step: clock.step,
        time: clock.time,
        converged: timeline.steps.at(-1)?.converged ?? null,
        first_unconverged_step: timeline.unconverged.at(0),
      };
    });
  }

  written(sessionId: string, modelPart?: string): ResultRecord[] {
    const { model } = this.find(sessionId);
    if (!model) return [];
    const part = modelPart ?? model.summary.model_part;
    const records = model.timeline
      .resultRecords()
      .filter(({ file, model_part }) => /\.vt[ku]$/.test(file) && model_part === part);
    return records.filter(({ series }) => series === records[0].series);
  }

  watches(sessionId: string): WatchRecord[] {
    const { model } = this.find(sessionId);
    if (!model) return [];
    return [...model.watches.values()].map(({ name, kind, variable, location, ...watch }) => ({
      name,
      variable,
      association: location === 'elements' ? 'cell' : 'point',
      node_id: kind === 'point' ? watch.node_id : undefined,
      root: (watch.model_part ?? model.summary.model_part).split('.')[0],
      first_unconverged_step: model.timeline.unconverged.at(0),
      rows: model.timeline.steps
        .filter(({ watches }) => Object.hasOwn(watches, name))
        .map(({ time, step, converged, watches }) => ({
          time,
          step,
          converged,
          value: watches[name],
        })),
    }));
  }

  steps(sessionId: string): StepRecord[] {
    return this.find(sessionId).model?.timeline.steps ?? [];
  }

  logFile(sessionId: string): string {
    return this.find(sessionId).records.logFile;
  }

  private find(sessionId: string): Session {
    const session = this.sessions.find(sessionId, SYSTEM_ACTOR, 'read');
    session.refuseIfEnded();
    return session;
  }

  private async write(session: Session, model: LiveModel, model_part: string): Promise<string> {
    const folder = session.records.stateFolder;
    const file = path.join(folder, `${encodeURIComponent(model_part)}-${model.revision}.vtu`);
    const files = this.files.get(session) ?? [];
    this.files.set(session, files);
    if (files.includes(file)) return file;
    await mkdir(folder, { recursive: true });
    await model.link.request('snapshot', { model_part, file });
    files.push(file);
    for (const old of files.splice(0, files.length - KEPT_STATES)) await rm(old, { force: true });
    return file;
  }
}
