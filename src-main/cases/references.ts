import {
  isObject,
  objectAt,
  objectsIn,
  stringAt,
  type JsonObject,
  type JsonPath,
} from '../platform/json';
import type { JsonDocument } from './json-document';

/** A path that a case's settings name. Kratos resolves each against the folder where it runs. */
export interface Reference {
  kind: 'mesh' | 'materials' | 'solver' | 'output';
  document: JsonDocument;
  at: JsonPath;
  /** As written. */
  value: string;
  /** What Kratos appends to it. */
  extension: string;
  modelPart: string | null;
  /** Kratos deletes this folder, with all in it, before it writes. */
  isErased: boolean;
}

const ERASING_PROCESSES: Record<string, string> = {
  vtk_output_process: 'VTK_Output',
  vtu_output_process: 'VTU_Output',
  ensight_output_process: 'EnSight_Output',
  tikz_output_process: 'tikZ_Output',
};
const OUTPUT_KEYS = ['output_path', 'folder_name', 'output_name', 'output_file_name'];

export interface ProcessEntry {
  block: JsonObject;
  at: JsonPath;
  /** Without its package. */
  module: string;
  parameters: JsonObject;
}

export function processesIn(document: JsonDocument): ProcessEntry[] {
  const entries: ProcessEntry[] = [];
  for (const [block, at] of objectsIn(document.value)) {
    if (!at.includes('processes') && !at.includes('output_processes')) continue;
    const name = stringAt(block, 'python_module') ?? stringAt(block, 'name');
    if (!name || typeof at.at(-1) !== 'number' || at.includes('Parameters')) continue;
    // The registry's form names the class, as in Processes.KratosMultiphysics.VtkOutputProcess.
    const module = (name.split('.').at(-1) ?? '').replace(/\B[A-Z]/g, '_$&').toLowerCase();
    const parameters = objectAt(block, isObject(block.Parameters) ? 'Parameters' : 'parameters');
    entries.push({ block, at, module, parameters });
  }
  return entries;
}

function inputsIn(document: JsonDocument): Reference[] {
  const found: Reference[] = [];
  for (const [object, path] of objectsIn(document.value)) {
    const add = (kind: Reference['kind'], at: JsonPath, extension = '') => {
      const value = stringAt(object, ...at);
      if (!value || value === 'use_input_model_part') return;
      found.push({
        kind,
        document,
        at: [...path, ...at],
        value,
        extension: value.endsWith(extension) ? '' : extension,
        modelPart: stringAt(object, 'model_part_name'),
        isErased: false,
      });
    };
    if ((stringAt(object, 'model_import_settings', 'input_type') ?? 'mdpa') === 'mdpa') {
      add('mesh', ['model_import_settings', 'input_filename'], '.mdpa');
    }
    if (/import_?mdpa/i.test(`${object.name} ${object.modeler_name}`)) {
      const key = isObject(object.Parameters) ? 'Parameters' : 'parameters';
      add('mesh', [key, 'input_filename'], '.mdpa');
      const mesh = found.at(-1);
      if (mesh) mesh.modelPart = stringAt(object, key, 'model_part_name');
    }
    add('materials', ['material_import_settings', 'materials_filename']);
    add('solver', ['solver_wrapper_settings', 'input_file'], '.json');
  }
  return found;
}

function outputsIn(document: JsonDocument): Reference[] {
  return processesIn(document).flatMap(({ block, at, module, parameters }) => {
    const base = [...at, isObject(block.Parameters) ? 'Parameters' : 'parameters'];
    const erases =
      Object.hasOwn(ERASING_PROCESSES, module) && parameters.save_output_files_in_folder !== false;
    const output = (path: JsonPath, value: string, isErased: boolean): Reference => {
      return {
        kind: 'output',
        document,
        at: path,
        value,
        extension: '',
        modelPart: null,
        isErased,
      };
    };
    const found: Reference[] = [];
    for (const [object, path] of objectsIn(parameters, base)) {
      for (const key of OUTPUT_KEYS) {
        const value = stringAt(object, key);
        if (value !== null) found.push(output([...path, key], value, erases));
      }
    }
    const byDefault = output([...base, 'output_path'], ERASING_PROCESSES[module], true);
    return erases && found.length === 0 ? [byDefault] : found;
  });
}

export function referencesIn(document: JsonDocument): Reference[] {
  return [...inputsIn(document), ...outputsIn(document)];
}
