import { isObject, objectAt, stringAt, type JsonObject } from '../../platform/json';
import { analysisTypeOf } from '../analysis-entry';
import { stagesOf, type StageSettings } from '../loaded-case';
import { classNameOf } from '../python-names';
import { SECTIONS, type NodeProperties } from './flowgraph-schema';

const SOLVER_NODES: Record<string, string> = {
  structural: 'Solvers/Structural mechanics/StructuralMechanicsSolver',
  fluid: 'Solvers/Fluid dynamics/FluidDynamicsSolver',
  thermal: 'Solvers/Convection diffusion/ConvectionDiffusionSolver',
};
const COMPONENT_NODES: Record<string, string> = {
  linear_solver_settings: 'Solvers/Linear Solvers/LinearSolver',
  model_import_settings: 'Solvers/Components/ModelImportSettings',
  material_import_settings: 'Solvers/Components/MaterialImportSettings',
};
const [COLUMN_WIDTH, ROW_HEIGHT] = [280, 140];

function omit(object: JsonObject, keys: string[]): JsonObject {
  return Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));
}

class GraphBuilder {
  private readonly nodes: ReturnType<GraphBuilder['node']>[] = [];
  private readonly links: [number, number, number, number, number, string][] = [];
  private readonly rows: number[] = [];

  add(type: string, column: number, properties: NodeProperties): number {
    return this.nodes.push(this.node(type, column, properties));
  }

  /** The editor draws and saves a link only if both of its nodes list it. */
  link(from: number, to: number, name: string): void {
    const id = this.links.length + 1;
    const slot = this.nodes[to - 1].inputs.push({ name, type: '*', link: id }) - 1;
    this.nodes[from - 1].outputs[0].links.push(id);
    this.links.push([id, from, 0, to, slot, '*']);
  }

  finish() {
    const { nodes, links } = this;
    const counts = { last_node_id: nodes.length, last_link_id: links.length };
    return { ...counts, nodes, links, groups: [], config: {}, version: 0.4 };
  }

  private node(type: string, column: number, properties: NodeProperties) {
    const id: number = this.nodes.length + 1;
    const row = (this.rows[column] = (this.rows[column] ?? 0) + 1);
    return {
      id,
      type,
      pos: [column * COLUMN_WIDTH, row * ROW_HEIGHT],
      size: [220, 100],
      flags: {},
      mode: 0,
      inputs: [] as { name: string; type: string; link: number }[],
      outputs: [{ name: 'settings', type: '*', links: [] as number[] }],
      properties,
    };
  }
}

function addStage(graph: GraphBuilder, { name, settings }: StageSettings, around: JsonObject) {
  const _stage = name ?? undefined;
  const solver = objectAt(settings, 'solver_settings');
  const components = Object.keys(COMPONENT_NODES).filter((key) => isObject(solver[key]));
  const sections = SECTIONS.filter(({ section }) => {
    const lists = settings[section];
    return (
      isObject(lists) &&
      Object.values(lists).every((list) => Array.isArray(list) && list.every(isObject))
    );
  });
  const own = [
    'solver_settings',
    'problem_data',
    'analysis_stage',
    ...sections.map(({ section }) => section),
  ];
  const id = graph.add(SOLVER_NODES[analysisTypeOf(settings) ?? ''] ?? 'Solvers/Solver', 2, {
    _role: 'solver_settings',
    _stage,
    _analysis_stage: stringAt(settings, 'analysis_stage'),
    ...Object.fromEntries(
      sections.map(({ section, lists }) => [lists, Object.keys(objectAt(settings, section))]),
    ),
    _fragment: omit(solver, components),
    _extra: omit(settings, own),
    _stage_extra: omit(around, ['stage_settings']),
  });
  const problem = {
    _role: 'problem_data',
    _stage,
    _fragment: objectAt(settings, 'problem_data'),
  } as const;
  graph.link(graph.add('Analysis stages/Components/ProblemData', 1, problem), id, 'problem_data');
  for (const _key of components) {
    const properties = {
      _role: 'solver_component',
      _stage,
      _key,
      _fragment: objectAt(solver, _key),
    } as const;
    graph.link(graph.add(COMPONENT_NODES[_key], 1, properties), id, _key);
  }
  for (const { section, role } of sections) {
    for (const [_list, blocks] of Object.entries(objectAt(settings, section))) {
      for (const _fragment of [blocks].flat().filter(isObject)) {
        const title = classNameOf(
          stringAt(_fragment, 'python_module') ?? stringAt(_fragment, 'name') ?? 'process',
        );
        graph.link(
          id,
          graph.add(`Processes/${title}`, 3, { _role: role, _stage, _list, _fragment }),
          _list,
        );
      }
    }
  }
  return id;
}

export function toFlowGraph(parameters: JsonObject) {
  const graph = new GraphBuilder();
  const orchestrator = isObject(parameters.orchestrator)
    ? graph.add('Orchestrators/SequentialOrchestrator', 0, {
        _role: 'orchestrator',
        _fragment: parameters.orchestrator,
        _extra: omit(parameters, ['orchestrator', 'stages']),
      })
    : undefined;
  for (const stage of stagesOf(parameters)) {
    const id = addStage(graph, stage, objectAt(parameters, 'stages', stage.name ?? ''));
    if (orchestrator) graph.link(orchestrator, id, 'orchestrator');
  }
  return graph.finish();
}
