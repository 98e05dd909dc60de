import { existsSync } from 'node:fs';
import { copyFile, mkdir, mkdtemp, readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import type { MeshStore } from '../../meshes/store/mesh-store';
import type { Command, CommandContext } from '../../platform/command';
import { WorkbenchError } from '../../platform/errors';
import { EventLog } from '../../platform/events';
import { scratchFolder } from '../../platform/home';
import type { JsonObject } from '../../platform/json';
import { SharedFiles } from '../../platform/shared-files';
import { Cases, type CaseArguments } from '../cases';
import { claimFiles } from '../templates/create-project';
import { lookUp } from '../templates/registry';
import { describePreset } from './describe';
import { PRESETS } from './registry';
import type { ReadyCaseArguments } from './schema';
import { writeInlineCase } from './write-inline';
import { runSteps, writeCommandPreset, writeTemplatePreset } from './write-preset';

type Source = ReadyCaseArguments & CaseArguments;

interface Destination {
  directory?: string;
  overwrite?: boolean;
}

function isReady({ preset, overrides, case: inline, case_dir, parameters_file }: Source): boolean {
  const given = [preset, inline, case_dir ?? parameters_file].filter((one) => one !== undefined);
  if (given.length > 1 || (overrides && preset === undefined)) {
    throw new WorkbenchError('ValidationError', 'The arguments do not name one case.', {
      hint: 'Give one of case_dir, case and preset. Only preset takes overrides.',
    });
  }
  return preset !== undefined || inline !== undefined;
}

/** Makes cases of presets and of documents. Each is drafted aside, and then written at once. */
export class ReadyCases {
  private readonly folder: string;
  /** Its writes are no edits: nobody reviews them, hears of them or can undo them. */
  readonly drafting: Cases;
  private readonly makers: readonly Command[];
  /** Folders that are being written, or wait for approval. */
  private readonly reserved = new Set<string>();

  /** `makersFor` gives the commands that presets may name. */
  constructor(
    readonly cases: Cases,
    readonly store: MeshStore,
    makersFor: (cases: Cases) => readonly Command[],
  ) {
    const { home } = cases.services;
    const events = new EventLog();
    const files = new SharedFiles(events, scratchFolder(home), {
      needsReview: () => false,
      review: async () => {},
      keep: (_change, replace) => replace(),
    });
    this.folder = path.join(home, 'cases');
    this.drafting = new Cases({ ...cases.services, events, files });
    this.makers = makersFor(this.drafting);
  }

  newFolder(name: string): string {
    for (let copy = 1; ; copy++) {
      const folder = path.join(this.folder, copy === 1 ? name : `${name}-${copy}`);
      if (!existsSync(folder) && !this.reserved.has(folder)) return folder;
    }
  }

  async createPreset(
    request: Destination & { preset: string; overrides?: JsonObject | null },
    context: CommandContext,
  ) {
    const { preset } = request;
    const { required_applications } = describePreset(preset, lookUp(PRESETS, preset, 'preset'));
    const made = await this.create(
      { preset, overrides: request.overrides ?? {} },
      request,
      context,
    );
    return { ...made, required_applications };
  }

  /** The arguments, with a `case_dir` in the home folder if they name a preset or give a case. */
  async kept<Input extends Source>(input: Input, context: CommandContext): Promise<Input> {
    if (!isReady(input)) return input;
    const { case_dir } = await this.create(input, {}, context);
    return { ...input, case_dir };
  }

  /** Like `kept`, but the case lasts only while it is used. */
  async borrowed<Input extends Source, Result>(
    input: Input,
    context: CommandContext,
    use: (input: Input) => Promise<Result>,
  ): Promise<Result> {
    if (!isReady(input)) return use(input);
    return this.withDraft(input, context, (case_dir) => use({ ...input, case_dir }));
  }

  private create(source: Source, { directory, overwrite }: Destination, context: CommandContext) {
    const { services } = this.cases;
    return this.withDraft(source, context, async (draft) => {
      const entries = await readdir(draft, { recursive: true, withFileTypes: true });
      const sources = entries
        .filter((entry) => entry.isFile())
        .map((entry) => path.join(entry.parentPath, entry.name));
      const case_dir = directory ?? this.newFolder(source.preset ?? 'case');
      this.reserved.add(case_dir);
      try {
        const placed = (file: string) =>
          services.paths.resolve(path.relative(draft, file), case_dir);
        const created = sources.map(placed);
        await claimFiles(services, context.actor, created, overwrite ?? false);
        await services.files.writeAll(context.actor, created, (drafts) =>
          Promise.all(sources.map((file, index) => copyFile(file, drafts[index]))),
        );
        return { case_dir, created };
      } finally {
        this.reserved.delete(case_dir);
      }
    });
  }

  private async withDraft<Result>(
    source: Source,
    context: CommandContext,
    use: (folder: string) => Promise<Result>,
  ): Promise<Result> {
    // Among the cases, since the scratch folder may be outside the allowed roots.
    await mkdir(this.folder, { recursive: true });
    const folder = await mkdtemp(path.join(this.folder, '.draft-'));
    try {
      await this.write(source, folder, context);
      return await use(folder);
    } finally {
      await rm(folder, { recursive: true, force: true, maxRetries: 3 });
    }
  }

  private async write(source: Source, folder: string, context: CommandContext): Promise<void> {
    const { preset: name = '', overrides = {}, case: inline } = source;
    if (inline) return writeInlineCase(inline, await this.store.get(inline.mesh), folder);
    const preset = lookUp(PRESETS, name, 'preset');
    if ('command' in preset) {
      await writeCommandPreset(preset, overrides, folder, this.makers, context);
    } else {
      const named = { problem_name: name, ...overrides };
      await writeTemplatePreset(preset, named, folder, this.drafting, context.actor);
    }
    await runSteps(preset.steps, folder, this.makers, context);
  }
}
