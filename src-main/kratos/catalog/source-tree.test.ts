import fc from 'fast-check';
import { expect, test } from 'vitest';
import { declaredNames } from './source-tree';

const gap = fc.constantFrom('', ' ', '\t', '\r\n  ', ' /* a "note" */ ', ' // why\n');
const declaration = fc.record({
  name: fc.stringMatching(/^[A-Z]\w{0,12}$/),
  gaps: fc.tuple(gap, gap),
  hidden: fc.constantFrom('no', 'line', 'block'),
});

function written({ name, gaps, hidden }) {
  if (hidden === 'line') return `// KRATOS_REGISTER_ELEMENT("${name}", m)`;
  if (hidden === 'block') return `/*\nKRATOS_REGISTER_ELEMENT(\n"${name}", m)\n*/`;
  return `KRATOS_REGISTER_ELEMENT${gaps[0]}(${gaps[1]}"${name}", m); print("// /*");`;
}

test('finds the declarations outside comments, however they are laid out', () => {
  const property = fc.property(fc.array(declaration), (declarations) => {
    const shown = declarations.filter(({ hidden }) => hidden === 'no').map(({ name }) => name);
    expect(declaredNames(declarations.map(written).join('\n'), 'elements')).toEqual(shown);
  });
  fc.assert(property, { seed: 1 });
});
