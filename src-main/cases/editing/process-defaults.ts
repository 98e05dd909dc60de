import type { JsonObject } from '../../platform/json';
import type { Cases } from '../cases';

interface ProcessRequest {
  python_module: string;
  kratos_module?: string | null;
  parameters?: JsonObject | null;
  merge_defaults: boolean;
}

export async function describeProcess(_cases: Cases, request: ProcessRequest) {
  const kratosModule = request.kratos_module ?? 'KratosMultiphysics';
  return { kratosModule, parameters: request.parameters ?? {}, warnings: [] as string[] };
}
