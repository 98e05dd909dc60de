import { constants, existsSync } from 'node:fs';
import { copyFile, mkdir, rm } from 'node:fs/promises';
import path from 'node:path';
import type { JsonDocument } from '../cases/json-document';
import type { LoadedCase } from '../cases/loaded-case';
import { referencesIn } from '../cases/references';
import { isObject, valueAt, type JsonObject } from '../platform/json';
import type { Checkpoint } from './timeline';

const CHECKPOINT_NAME = 'checkpoint';

/** How to build a session's model again, whatever has happened to the case's files since. */
export class Blueprint {
  private rebuildable: JsonDocument;

  constructor(
    /** As the solver first read it. */
    readonly document: JsonDocument,
    /** The case in the folder where the solver runs. */
    readonly loaded: LoadedCase,
    private readonly folder: string,
  ) {
    this.rebuildable = document;
  }

  /** Keeps the meshes and materials as they are now. */
  async keepInputs(): Promise<void> {
    await mkdir(this.folder, { recursive: true });
    for (const [index, { kind, value, extension, at }] of referencesIn(this.document).entries()) {
      const source = path.resolve(this.loaded.case_dir, value + extension);
      if (kind === 'output' || !existsSync(source)) continue;
      const copy = path.join(this.folder, `input${index}`);
      await copyFile(source, kind === 'mesh' ? `${copy}.mdpa` : copy, constants.COPYFILE_FICLONE);
      this.rebuildable = this.rebuildable.with(at, copy);
    }
  }

  /** Kratos adds .rest to it. */
  checkpointStem(label: string): string {
    return path.join(this.folder, `${CHECKPOINT_NAME}_${label}`);
  }

  async removeCheckpoints(checkpoints: Checkpoint[]): Promise<void> {
    for (const { label } of checkpoints) {
      await rm(`${this.checkpointStem(label)}.rest`, { force: true });
    }
  }

  parametersFrom(checkpoint: Checkpoint | undefined): string {
    if (!checkpoint) return this.rebuildable.text;
    return this.rebuildable.with(['solver_settings', 'model_import_settings'], {
      input_type: 'rest',
      input_filename: CHECKPOINT_NAME,
      input_output_path: this.folder,
      restart_load_file_label: checkpoint.label,
    }).text;
  }

  /** Modelers would run again on top of a restart, and a coupled solver has none. */
  get canRestart(): boolean {
    const { value } = this.document;
    const hasModelers = Array.isArray(value.modelers) && value.modelers.length > 0;
    return !hasModelers && isObject(valueAt(value, ['solver_settings', 'model_import_settings']));
  }

  get settings(): JsonObject {
    return this.document.value;
  }
}
