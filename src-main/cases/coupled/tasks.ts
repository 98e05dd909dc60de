import { writeFile } from 'node:fs/promises';
import { writeMdpa } from '../../mesh/formats/mdpa/write';
import { structuredMesh, type StructuredMeshOptions } from '../../mesh/generate/structured';

/** A structured mesh that meets another. */
export interface PlacedGrid extends StructuredMeshOptions {
  origin?: number[];
  /** New names for its parts. */
  renamed?: Record<string, string>;
}

/** These run in the compute process. */
export const coupledTasks = {
  async createPlacedGrid({
    file,
    origin = [],
    renamed = {},
    ...grid
  }: PlacedGrid & { file: string }) {
    const mesh = structuredMesh(grid);
    const { coordinates } = mesh.nodes;
    for (let index = 0; index < coordinates.length; index++) {
      coordinates[index] += origin[index % 3] ?? 0;
    }
    for (const part of mesh.parts) part.name = renamed[part.name] ?? part.name;
    await writeFile(file, writeMdpa(mesh));
  },
};

export type CoupledTasks = typeof coupledTasks;
