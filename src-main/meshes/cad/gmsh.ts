// The service's calls to Gmsh.
import { WorkbenchError } from '../../platform/errors';
import type { Progress } from '../../platform/progress';
import type { MeshServices } from '../services';
import { meshedDimension, type CadDescription } from './description';
import type { PointRun } from './projection';
import { isScript, nameOf, type Geometry, type Meshing, type Recipe } from './recipe';
import { gmshOptions } from './sizing';

const DEFAULT_TIMEOUT_SECONDS = 3600;

export interface GmshOptions {
  run_script?: boolean;
  timeout?: number;
}

/** Gmsh on one geometry. Every call goes through here, so no script runs unasked. */
export class Gmsh {
  constructor(
    private readonly services: MeshServices,
    readonly model: Pick<Recipe, 'geometry' | 'make_solids'>,
    private readonly options: GmshOptions,
    private readonly progress: Progress,
  ) {
    if (!options.run_script && isScript(model.geometry)) throw unaskedScript(model.geometry);
  }

  describe(): Promise<CadDescription> {
    return this.call('describe', {});
  }

  /** Writes a .msh file, and gives notes on it. */
  async mesh(description: CadDescription, meshing: Meshing, output: string): Promise<string[]> {
    const { mended, invalid } = await this.call<{ mended: number; invalid: number }>('mesh', {
      dimension: meshedDimension(description, meshing.dim),
      options: gmshOptions(meshing),
      local_sizes: meshing.local_sizes,
      output,
    });
    return [
      ...(mended > 0 ? [`Curving folded ${mended} cells, which were mended.`] : []),
      ...(invalid > 0
        ? [
            `${invalid} curved cells are folded and could not be mended. Use a smaller size or size_min, or order 1.`,
          ]
        : []),
    ];
  }

  project(runs: PointRun[], folder: string): Promise<void> {
    return this.call('project', { runs, folder });
  }

  private call<Result>(name: string, more: object): Promise<Result> {
    const { geometry, make_solids } = this.model;
    const call = {
      module: `cad_${name}`,
      function: name,
      arguments: { geometry: geometry, make_solids, ...more },
      timeoutSeconds: this.options.timeout ?? DEFAULT_TIMEOUT_SECONDS,
    };
    return this.services.tools.run(call, this.progress);
  }
}

function unaskedScript(geometry: Geometry): WorkbenchError {
  const message = `${nameOf(geometry)} is a script, which can run any command on this computer.`;
  return new WorkbenchError('ScriptNotAllowed', message, {
    status: 403,
    hint: 'If you trust it, call again with run_script: true.',
  });
}
