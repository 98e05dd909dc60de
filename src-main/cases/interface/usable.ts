import type { InspectedCase } from '../inspect-case';
import { checkInput, checkOutput, describeFault } from './check';
import { leftOutWarning, readDeclarations, type ReadDeclarations } from './read';

/** The declarations in a folder that fit the case, and a warning for each of the others. */
export async function usableDeclarations(inspected: InspectedCase): Promise<ReadDeclarations> {
  const { declarations, warnings } = await readDeclarations(inspected.case_dir);
  function fitting<Term>(
    side: 'input' | 'output',
    terms: Record<string, Term>,
    check: (term: Term, inspected: InspectedCase) => void,
  ) {
    const fits = ([name, term]: [string, Term]) => {
      try {
        check(term, inspected);
        return true;
      } catch (error) {
        warnings.push(leftOutWarning(side, name, describeFault(error)));
        return false;
      }
    };
    return Object.fromEntries(Object.entries(terms).filter(fits));
  }
  const inputs = fitting('input', declarations.inputs, checkInput);
  const outputs = fitting('output', declarations.outputs, checkOutput);
  return { declarations: { inputs, outputs }, warnings };
}
