import { sortedUnique } from '../../mesh/columns';
import type { ModelFacts, PartFacts } from '../model-facts';
import type { IntegralQuery } from './arguments';
import { flowBalance, sumAt } from './flow-rate';
import { among, isAllAmong, sharedNodeWarnings } from './held-nodes';
import { union, type Findings, type Model } from './model';
import type { Sums } from './schema';
import { percent } from './wrench';

/** As rounded in Kratos' thermal faces. */
const STEFAN_BOLTZMANN = 5.67e-8;
const NOTABLE_IMBALANCE = 1e-3;
const HINT =
  "Heat flow needs the result of a thermal run. The case's own output must list this variable.";

/** The heat into each face, by the laws of Kratos' thermal faces. */
function heatByFace(model: Model, { boundary }: ModelFacts) {
  const temperature = model.needNodal('TEMPERATURE', 1, HINT);
  const given = model.needNodal('FACE_HEAT_FLUX', 1, HINT);
  const { cells } = model.faces;
  const [flux, convection, radiation] = [0, 1, 2].map(() => new Float64Array(cells.types.length));
  for (const group of boundary.thermal_faces) {
    const { ambient_temperature: ambient, convection_coefficient, emissivity } = group;
    model.integrate({ cells, indices: model.faces.ofConditions([group]) }, (point, around) => {
      const area = around * point.size;
      const here = point.interpolate(temperature);
      flux[point.index] += area * point.interpolate(given);
      convection[point.index] += area * convection_coefficient * (ambient - here);
      radiation[point.index] += area * emissivity * STEFAN_BOLTZMANN * (ambient ** 4 - here ** 4);
    });
  }
  return { flux, convection, radiation };
}

function heatMade(model: Model): number {
  const source = model.needNodal('HEAT_FLUX', 1, HINT);
  if (source.every((value) => value === 0)) return 0;
  let made = 0;
  model.integrate({ cells: model.grid.cells, indices: model.whole.cells }, (point, around) => {
    made += around * point.size * point.interpolate(source);
  });
  return made;
}

export function sumHeatFlows(model: Model, query: IntegralQuery): Findings {
  const facts = model.needFacts('where heat enters');
  const { flux, convection, radiation } = heatByFace(model, facts);
  const fixed = facts.boundary.fixed_temperature_nodes;
  const reactions =
    fixed.length > 0 ? model.needReactions('REACTION_FLUX', 1) : new Float64Array(0);

  const locate = (part: PartFacts) => ({
    name: part.name,
    // A wall that only ends on a held part must not claim that part's heat.
    nodes:
      part.cells.length > 0 || isAllAmong(part, fixed)
        ? among(part.nodes, fixed)
        : new Uint32Array(0),
    faces: union([
      model.faces.ofPart(part),
      sortedUnique(model.faces.ofConditions(part.conditions)),
    ]),
  });
  const sum = (nodes: Uint32Array, faces: Uint32Array): Sums => {
    const ways = {
      fixed_temperature: sumAt(reactions, nodes),
      surface_flux: sumAt(flux, faces),
      convection: sumAt(convection, faces),
      radiation: sumAt(radiation, faces),
    };
    return { heat_flow: Object.values(ways).reduce((a, b) => a + b), ...ways };
  };

  const named = model.partsNamed(query.parts);
  const parts = (named ?? model.boundaryParts).map(locate);
  const summed = named ? parts : [locate(model.whole)];
  const source = heatMade(model);
  const atFixed = Float64Array.from(fixed, (node) => reactions[node]);
  const balance = { ...flowBalance([atFixed, flux, convection, radiation], source), source };

  const warnings = sharedNodeWarnings(parts.map(({ nodes }) => nodes));
  const heldFaces = model.faces.within(fixed);
  const isPartlyHeld = ({ nodes, faces }: (typeof parts)[number]) =>
    nodes.length === 0 && among(faces, heldFaces).length > 0;
  for (const { name } of parts.filter(isPartlyHeld)) {
    warnings.push(
      `Only some of ${name} has a fixed temperature. The heat through that is left out of its row.`,
    );
  }
  if (!facts.boundary.is_steady) {
    warnings.push(
      'Stored heat, and heat that a flow carries, are left out, so they make up the imbalance.',
    );
  } else if (balance.relative_imbalance > NOTABLE_IMBALANCE) {
    warnings.push(
      `Heat in and out differ by ${percent(balance.relative_imbalance)}. The step may not be converged, or a condition is of a kind that is not summed.`,
    );
  }
  return {
    convention: `Heat per time, positive into the body.${model.depthNote}`,
    parts: parts.map(({ name, nodes, faces }) => ({ part: name, ...sum(nodes, faces) })),
    total: sum(union(summed.map(({ nodes }) => nodes)), union(summed.map(({ faces }) => faces))),
    balance,
    warnings,
  };
}
