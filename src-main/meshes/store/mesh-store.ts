import { existsSync } from 'node:fs';
import { mkdir, readdir, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { nowSeconds } from '../../platform/clock';
import type { Actor } from '../../platform/command';
import { WorkbenchError } from '../../platform/errors';
import type { FileTasks } from '../../platform/file-tasks';
import type { Progress } from '../../platform/progress';
import { fileRevision } from '../../platform/revision';
import { readStoredJson } from '../../platform/stored-json';
import { alternativesHint } from '../../platform/suggest';
import { importCad, isCadFile } from '../cad/import';
import { cadFormatOf } from '../cad/sources';
import { formatOf } from '../formats/file-formats';
import { importMeshFile } from '../formats/import';
import type { MeshServices } from '../services';
import { verdict } from '../writing';
import { meshName } from './names';
import { uploadFactsSchema, type InspectedMesh, type StoredMesh } from './schema';
import type { MeshFacts, UploadOptions } from './schema';
import type { Source } from './source';
import type { StoreTasks } from './tasks';
import { unusedArguments } from './unused-arguments';

const recordSchema = uploadFactsSchema.extend({
  version: z.literal(1),
  /** What the import said. */
  notes: z.array(z.string()),
});

/** A folder for each name, with the model that was made of the file and a record of its upload. */
export class MeshStore {
  private readonly folder: string;
  private readonly facts = new Map<string, { revision: string; facts: MeshFacts }>();

  constructor(private readonly services: MeshServices) {
    this.folder = path.join(services.home, 'meshes', 'store');
    // Through the files, so that an undo or an edit of a stored mesh is announced too.
    services.events.subscribe(({ type, data, actor }) => {
      if (type !== 'file.changed') return;
      const entry = path.dirname(data.path);
      if (path.dirname(entry) !== this.folder) return;
      queueMicrotask(() => {
        services.events.emit('mesh_store.changed', { name: path.basename(entry) }, actor);
      });
    });
  }

  async names(): Promise<string[]> {
    await mkdir(this.folder, { recursive: true });
    return (await readdir(this.folder)).filter((name) => this.has(name)).sort();
  }

  async get(given: string): Promise<StoredMesh & { notes: string[] }> {
    const name = await this.existing(given);
    const [mesh, record] = this.filesOf(name);
    const { version: _version, ...upload } = recordSchema.parse(
      await readStoredJson(record, recordSchema),
    );
    return { name, path: mesh, ...upload, ...(await this.factsOf(mesh)) };
  }

  async inspect(name: string): Promise<InspectedMesh> {
    const { notes, ...stored } = await this.get(name);
    const examined = await this.compute.run('examineMesh', { file: stored.path });
    const { issues, warnings } = verdict(examined.problems);
    return { ...stored, ...examined, warnings: [...notes, ...issues, ...warnings] };
  }

  refuseTaken(name: string): void {
    if (!this.has(name)) return;
    throw new WorkbenchError('AlreadyExists', `The store already holds ${name}.`, {
      status: 409,
      hint: 'Choose another name, or pass overwrite: true to replace it.',
    });
  }

  async add(source: Source, options: UploadOptions, actor: Actor, progress: Progress) {
    const { services } = this;
    const { name, file } = source;
    const targets = await this.claim(name, actor);
    await services.files.writeAll(actor, targets, async ([draft, recordDraft]) => {
      if (!options.overwrite) this.refuseTaken(name);
      const destination = { draft, file: name };
      const { notes, isScaled } = await this.convert(source, options, destination, progress);
      const [sha256] = await this.compute.run('hashFiles', { files: [file] }, progress);
      const record: z.infer<typeof recordSchema> = {
        version: 1,
        format: cadFormatOf(name) ?? formatOf(name),
        bytes: (await stat(file)).size,
        sha256,
        uploaded_at: nowSeconds(),
        units: isScaled ? options.units : null,
        physics: options.physics ?? null,
        notes: [...notes, ...unusedArguments(name, options, isScaled)],
      };
      await writeFile(recordDraft, `${JSON.stringify(record, null, 2)}\n`);
    });
    progress.report('Measuring its quality');
    return this.inspect(name);
  }

  async delete(given: string, actor: Actor): Promise<string> {
    const name = await this.existing(given);
    await this.services.files.writeAll(actor, await this.claim(name, actor), async () => {});
    return name;
  }

  private get compute() {
    return this.services.compute.client<StoreTasks & FileTasks>();
  }

  private async convert(
    source: Source,
    options: UploadOptions,
    destination: { draft: string; file: string },
    progress: Progress,
  ) {
    const { services } = this;
    if (!isCadFile(source.name)) {
      const { notes } = await importMeshFile(services, source, options, destination, progress);
      return { notes, isScaled: options.length_unit !== undefined };
    }
    const meshed = await importCad(services, source.file, options, destination, progress);
    return { notes: meshed.notes, isScaled: meshed.lengthUnit !== undefined };
  }

  private filesOf(name: string): string[] {
    return ['mesh.mdpa', 'upload.json'].map((file) => path.join(this.folder, name, file));
  }

  private has(name: string): boolean {
    return this.filesOf(name).every(existsSync);
  }

  private async existing(given: string): Promise<string> {
    const name = meshName(given);
    if (this.has(name)) return name;
    throw new WorkbenchError('NotFound', `The store has no mesh ${name}.`, {
      status: 404,
      hint: `${alternativesHint(name, await this.names(), 'meshes')} upload_mesh adds one.`,
    });
  }

  private async claim(name: string, actor: Actor): Promise<string[]> {
    const targets = this.filesOf(name);
    for (const file of targets) await this.services.files.markRead(actor, file);
    return targets;
  }

  /** From the file as it is now, since the editing tools may change it. */
  private async factsOf(file: string): Promise<MeshFacts> {
    const revision = await fileRevision(file);
    const known = this.facts.get(file);
    if (known?.revision === revision) return known.facts;
    const facts = await this.compute.run('meshFacts', { file });
    this.facts.set(file, { revision, facts });
    return facts;
  }
}
