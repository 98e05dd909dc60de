import { WorkbenchError } from '../../platform/errors';
import type { ProbeQuery } from '../probe';
import type { Probe } from '../reply-schema';
import type { Series } from '../series';
import type { WatchRecord } from '../source';
import type { History, HistorySample } from './schema';

export type ProbeFile = (file: string, query: ProbeQuery) => Promise<Probe>;

export const entityIndex = (probe: Probe) => probe.node_index ?? probe.cell_index ?? null;

function describePlace({ variable, association, component_names, node_id, element_id }: Probe) {
  return { variable, association, component_names, node_id, element_id };
}

/** One file at a time, so that other calls get their turns in the compute process. */
export async function historyOfFiles(
  series: Series,
  query: ProbeQuery,
  probeFile: ProbeFile,
): Promise<History> {
  const samples: HistorySample[] = [];
  const probes: Probe[] = [];
  for (const { provenance } of series.steps) {
    const { file, time, step, converged, mode } = provenance;
    if (time === undefined || mode !== undefined) {
      const problem =
        mode === undefined ? `No index gives the time of ${file}.` : 'Modes have no time.';
      throw new WorkbenchError('InvalidArguments', problem, {
        hint: 'Give the job_id of a run in time, or source as a list of {file, time}.',
      });
    }
    const probe = await probeFile(file, query);
    const { variable, association, coordinates, distance_from_query, value } = probe;
    probes.push(probe);
    samples.push({
      file,
      time,
      step,
      converged,
      series: series.name,
      variable,
      association,
      entity_index: entityIndex(probe),
      coordinates,
      distance_from_query,
      value,
    });
  }

  const warnings = [...series.warnings];
  const doubtful = samples.filter((_, i) => probes[i].warnings.length > 0);
  const first = probes.find((probe) => probe.warnings.length > 0);
  for (const warning of first?.warnings ?? [])
    warnings.push(
      `At ${doubtful.length} of ${samples.length} steps, first at time ${doubtful[0].time}: ${warning}`,
    );
  if (!query.interpolate && samples.some((one) => one.entity_index !== samples[0].entity_index)) {
    warnings.push(
      'The mesh moves or changes, so the samples are not all of one node or cell. Give node_id to follow a node, or interpolate to stay at the point.',
    );
  }
  return { ...describePlace(probes[0]), samples, warnings };
}

/** `probe` tells where the watched node is, if it was found by its place. */
export function historyOfWatch(watch: WatchRecord, probe?: Probe): History {
  const { name, variable, association, node_id, rows } = watch;
  const samples = rows.map(({ value, ...moment }) => ({
    file: null,
    ...moment,
    series: name,
    variable,
    association,
    entity_index: probe ? entityIndex(probe) : null,
    coordinates: probe?.coordinates ?? null,
    distance_from_query: probe?.distance_from_query ?? null,
    value: Number.isFinite(value) ? value : null,
  }));
  const warnings = [...(probe?.warnings ?? [])];
  const failed = watch.first_unconverged_step;
  if (failed !== undefined)
    warnings.push(`Step ${failed} did not converge, so the values from there on may be wrong.`);
  return { variable, association, node_id, watch: name, samples, warnings };
}
