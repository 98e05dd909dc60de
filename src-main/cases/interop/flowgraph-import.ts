// The links decide what belongs to which stage, so rewiring in the editor counts.
import { WorkbenchError } from '../../platform/errors';
import { objectAt, type JsonObject } from '../../platform/json';
import { SECTIONS, type Graph, type GraphNode, type NodeProperties } from './flowgraph-schema';

const describe = ({ id, type }: GraphNode) => `node ${id} (${type})`;
const hasRole = (role: NodeProperties['_role']) => (node: GraphNode) =>
  node.properties._role === role;

function invalid(problem: string, hint: string): WorkbenchError {
  return new WorkbenchError('InvalidGraph', `The graph ${problem}.`, { hint });
}

class GraphReader {
  readonly nodes: GraphNode[];
  readonly used = new Set<GraphNode>();

  constructor(private readonly graph: Graph) {
    this.nodes = graph.nodes.filter(({ mode }) => mode !== 2 && mode !== 4);
  }

  /** In the order of their links. */
  neighbours({ id }: GraphNode, role: NodeProperties['_role']): GraphNode[] {
    const ids = this.graph.links.flatMap(([, from, , to]) =>
      from === id ? to : to === id ? from : [],
    );
    const nodes = [...new Set(ids)].flatMap(
      (other) => this.nodes.find((node) => node.id === other) ?? [],
    );
    const found = nodes.filter(hasRole(role));
    for (const node of found) this.used.add(node);
    return found;
  }

  settingsOf(solver: GraphNode): JsonObject {
    const { _fragment, _extra, _analysis_stage } = solver.properties;
    const problems = this.neighbours(solver, 'problem_data');
    if (problems.length !== 1) {
      throw invalid(
        `links ${problems.length} ProblemData nodes to ${describe(solver)}`,
        'Link exactly one.',
      );
    }
    const components = this.neighbours(solver, 'solver_component').map(({ properties }) => {
      return [properties._key ?? '', properties._fragment] as const;
    });
    const repeated = components.find(
      ([key], index) => components.findIndex(([other]) => other === key) < index,
    );
    if (repeated) throw invalid(`links two ${repeated[0]} to ${describe(solver)}`, 'Unlink one.');
    return {
      ...(_analysis_stage && { analysis_stage: _analysis_stage }),
      problem_data: problems[0].properties._fragment,
      solver_settings: { ..._fragment, ...Object.fromEntries(components) },
      ...Object.fromEntries(SECTIONS.flatMap((section) => this.sectionOf(solver, section))),
      ..._extra,
    };
  }

  private sectionOf(solver: GraphNode, { section, role, lists }: (typeof SECTIONS)[number]) {
    const named = solver.properties[lists];
    const processes = this.neighbours(solver, role).map(({ properties }) => properties);
    const listOf = ({ _list = 'list_other_processes' }: NodeProperties) => _list;
    const entries = [...(named ?? []), ...processes.map(listOf)].map((list) => [
      list,
      processes.filter((process) => listOf(process) === list).map(({ _fragment }) => _fragment),
    ]);
    return named || entries.length > 0 ? [[section, Object.fromEntries(entries)]] : [];
  }
}

function stagedParameters(reader: GraphReader, orchestrator: GraphNode): JsonObject {
  const stages: JsonObject = {};
  for (const solver of reader.neighbours(orchestrator, 'solver_settings')) {
    const { _stage = 'stage', _stage_extra } = solver.properties;
    // A node that was copied in the editor still has the name of its original.
    const name = _stage in stages ? `${_stage}_${solver.id}` : _stage;
    stages[name] = { ..._stage_extra, stage_settings: reader.settingsOf(solver) };
  }
  const { _fragment, _extra } = orchestrator.properties;
  const settings = objectAt(_fragment, 'settings');
  const order = [settings.execution_list].flat().filter((name) => String(name) in stages);
  const known = reader.nodes.map(({ properties }) => properties._stage);
  const added = Object.keys(stages).filter((name) => !known.includes(name));
  const listed = Array.isArray(settings.execution_list) && { execution_list: [...order, ...added] };
  return {
    orchestrator: { ..._fragment, settings: { ...settings, ...listed } },
    stages,
    ..._extra,
  };
}

export function fromFlowGraph(graph: Graph): { parameters: JsonObject; warnings: string[] } {
  const reader = new GraphReader(graph);
  const foreign = reader.nodes.find(
    ({ id, properties }) =>
      !(properties._role && properties._fragment) &&
      graph.links.some(([, from, , to]) => from === id || to === id),
  );
  if (foreign) {
    throw invalid(
      `has a linked ${describe(foreign)} with no _role and _fragment, so its settings are unknown`,
      'Start from export_case_to_flowgraph, and copy its nodes. Or save the JSON from FlowGraph itself.',
    );
  }
  const orchestrators = reader.nodes.filter(hasRole('orchestrator'));
  const roots =
    orchestrators.length > 0 ? orchestrators : reader.nodes.filter(hasRole('solver_settings'));
  if (roots.length !== 1) {
    throw invalid(
      `has ${roots.length} ${orchestrators.length > 0 ? 'orchestrators' : 'solvers and no orchestrator'}`,
      'Keep one solver, or link several to one orchestrator.',
    );
  }
  const [root] = roots;
  reader.used.add(root);
  const parameters =
    orchestrators.length > 0 ? stagedParameters(reader, root) : reader.settingsOf(root);
  const left = graph.nodes.filter((node) => !reader.used.has(node));
  return {
    parameters,
    warnings: left.map((node) => `Left out ${describe(node)}: it is unlinked or muted.`),
  };
}
