import path from 'node:path';
import type { Actor } from '../platform/command';
import type { EventLog } from '../platform/events';
import { FileWatcher } from '../platform/file-watcher';
import type { SharedFiles } from '../platform/shared-files';
import type { EntryChoice } from './analysis-entry';
import { Attention } from './attention';
import { locateCase, type CaseLocation } from './case-folder';
import { settingsFile } from './case-settings';
import { describeCase } from './description';
import { FolderClaims } from './folder-claims';
import { inspectCase, type InspectedCase, type InspectionServices } from './inspect-case';
import type { Drafts } from './loaded-case';
import { RecentCases } from './recent-cases';
import type { CaseDescription } from './schema';
import { validateCase } from './validation/validate-case';

export interface CaseServices extends InspectionServices {
  home: string;
  events: EventLog;
  files: SharedFiles;
}

export interface CaseArguments {
  case_dir?: string;
  parameters_file?: string;
}

/** Finds, inspects and opens cases for every feature that takes one. */
export class Cases {
  readonly attention: Attention;
  readonly recent: RecentCases;
  readonly claims = new FolderClaims();
  private readonly watcher: FileWatcher;

  constructor(readonly services: CaseServices) {
    this.attention = new Attention(services.events);
    this.recent = new RecentCases(services.home);
    this.watcher = new FileWatcher(services.events);
  }

  /** The case that the arguments name, or else the open one. */
  locate(given: CaseArguments, actor: Actor, purpose: 'read' | 'write'): Promise<CaseLocation> {
    const options = { paths: this.services.paths, pickFirst: purpose === 'read' };
    if (given.case_dir) return locateCase(given.case_dir, given.parameters_file, options);
    const { attention } = this;
    const open = purpose === 'read' ? attention.forReading(actor) : attention.forWriting(actor);
    return locateCase(open.case_dir, given.parameters_file ?? open.parameters_file, options);
  }

  inspect(location: CaseLocation, choice?: EntryChoice, drafts?: Drafts): Promise<InspectedCase> {
    return inspectCase(location, this.services, choice, drafts);
  }

  async validate(location: CaseLocation, choice?: EntryChoice, drafts?: Drafts) {
    return validateCase(await this.inspect(location, choice, drafts), this.services);
  }

  /** For a reply that an edit of the parameters will rest on. */
  async markRead({ case_dir, parameters_file }: CaseLocation, actor: Actor): Promise<void> {
    for (const file of [path.join(case_dir, parameters_file), settingsFile(case_dir)]) {
      await this.services.files.markRead(actor, file);
    }
  }

  async describe(location: CaseLocation, actor: Actor, quick = false): Promise<CaseDescription> {
    const { files, paths } = this.services;
    const revisions = new Map<string, string>();
    const markRead = async (file: string) => {
      const isReadable = !revisions.has(file) && paths.allows(file);
      if (isReadable) revisions.set(file, await files.markRead(actor, file));
    };
    await markRead(path.join(location.case_dir, location.parameters_file));
    await markRead(settingsFile(location.case_dir));
    const inspected = quick
      ? await inspectCase(location, this.services, undefined, undefined, { readsMeshes: false })
      : await this.validate(location);
    for (const { kind, file } of inspected.references) {
      if (kind !== 'output') await markRead(file).catch(() => {});
    }
    const open = this.attention.current;
    if (open?.case_dir === location.case_dir && open.parameters_file === location.parameters_file) {
      this.watcher.watch(revisions);
    }
    return describeCase(inspected);
  }

  async open(location: CaseLocation, actor: Actor, quick = false): Promise<CaseDescription> {
    this.attention.set(actor, location);
    const [description] = await Promise.all([
      this.describe(location, actor, quick),
      this.recent.add(location),
    ]);
    return description;
  }

  close(actor: Actor): void {
    this.attention.set(actor, null);
    this.watcher.watch(new Map());
  }

  dispose(): void {
    this.watcher.dispose();
  }
}
