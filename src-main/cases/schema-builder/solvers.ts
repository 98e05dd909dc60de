import type { Catalog } from '../../kratos/catalog/catalog';
import { plainSolverType } from '../../kratos/catalog/solver-names';
import { objectsIn, stringAt, type JsonObject } from '../../platform/json';
import descriptions from './descriptions.json';
import {
  implication,
  objectOf,
  offering,
  schemaOfDefaults,
  withBranches,
  type Schema,
} from './keys';
import type { Scope } from './scope';

const MEANINGS = new Map(Object.entries(descriptions.solvers));
const CONTACT_KEYS = ['contact_settings', 'mpc_contact_settings'];
const EIGENSOLVERS = ['eigen_eigensystem', 'spectra_sym_g_eigs_shift'];

function settingsWithSolverType(scope: Scope): JsonObject[] {
  const objects = [...objectsIn(scope.settings)].map(([object]) => object);
  return objects.filter(({ solver_type }) => typeof solver_type === 'string');
}

/** Holds for the settings from which the wrapper makes the same solver as from these. */
function choosesSame(settings: JsonObject, spellings: string[]): Schema {
  const method = stringAt(settings, 'time_integration_method') ?? 'implicit';
  const contacts = CONTACT_KEYS.filter((key) => key in settings);
  const absent = CONTACT_KEYS.filter((key) => !(key in settings)).map((key) => [key, false]);
  return {
    required: [
      'solver_type',
      ...contacts,
      ...(method === 'implicit' ? [] : ['time_integration_method']),
    ],
    properties: {
      solver_type: { enum: spellings },
      time_integration_method: { const: method },
      ...Object.fromEntries(absent),
    },
  };
}

export async function solverSchema(catalog: Catalog, scope: Scope): Promise<Schema> {
  const branches = new Map<string, Promise<Schema | undefined>>();
  const offered: string[] = [];
  for (const application of scope.applications) {
    const types = await catalog.solverTypes(application);
    offered.push(...types);
    const others = scope.full ? types.map((solver_type) => ({ solver_type })) : [];
    for (const settings of [...settingsWithSolverType(scope), ...others]) {
      const type = String(settings.solver_type);
      const spellings = types.filter((name) => plainSolverType(name) === plainSolverType(type));
      const condition = choosesSame(settings, spellings);
      const key = JSON.stringify(condition);
      if (!types.includes(type) || branches.has(key)) continue;
      const rules = { strict: scope.strict, typed: scope.strict };
      const found = catalog.solverDefaults(application, settings);
      branches.set(
        key,
        found.then(
          (defaults) => defaults && implication(condition, schemaOfDefaults(defaults, rules)),
        ),
      );
    }
  }
  const solver_type = offering(
    offered.map((name) => [name, MEANINGS.get(plainSolverType(name)) ?? '']),
  );
  return withBranches(objectOf({ solver_type }), await Promise.all(branches.values()));
}

export async function linearSolverSchema(catalog: Catalog, scope: Scope): Promise<Schema> {
  const { linear_solvers } = await catalog.components(scope.applications);
  const names = [...linear_solvers.values()].map(({ name, application }) =>
    application === 'Core' ? name : `${application}.${name}`,
  );
  names.push(...EIGENSOLVERS);
  const used = settingsWithSolverType(scope).map(({ solver_type }) => solver_type);
  // Direct solvers have no settings.
  const detailed = names.filter(
    (name) => !/lu|qr/.test(name) && (scope.full || used.includes(name)),
  );
  const branches = detailed.map(async (name) => {
    const defaults = await catalog.linearSolverDefaults(name);
    const condition = { required: ['solver_type'], properties: { solver_type: { const: name } } };
    return (
      defaults && implication(condition, schemaOfDefaults(defaults, { strict: true, typed: true }))
    );
  });
  return withBranches(objectOf({ solver_type: { examples: names } }), await Promise.all(branches));
}
