import { extractBoundary } from '../../mesh/edit/boundary-extract';
import { extrudeMesh } from '../../mesh/edit/extrude';
import { editTask, meshFiles } from '../mesh-files';
import { qualityByCell, qualityReport } from './quality-report';
import type { QualityMetric } from './schema';

interface QualityRequest {
  file: string;
  worst: number;
}

export const topologyTasks = {
  async reportQuality({ file, worst }: QualityRequest) {
    return qualityReport((await meshFiles.read(file)).mesh, worst);
  },

  async rateCells({ file, metric, worst }: QualityRequest & { metric: QualityMetric }) {
    return qualityByCell((await meshFiles.read(file)).mesh, metric, worst);
  },

  extractBoundary: editTask(extractBoundary),
  extrudeMesh: editTask(extrudeMesh),
};

export type TopologyTasks = typeof topologyTasks;
