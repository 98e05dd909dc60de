// Small files that would take a reader's memory or hours, if it believed them.
import { expect, test } from 'vitest';
import { ABAQUS_BLOCK, refusalOf } from '../testing/samples';
import { SQUARE, VTU_ENCODINGS, vtuFile } from '../testing/vtk-samples';
import { readAbaqus } from './abaqus/read';
import { readGrid } from './vtk/read';

const readInp = (more: string) => {
  const bytes = Buffer.from(ABAQUS_BLOCK + more);
  return readAbaqus(bytes, 'a.inp', () => bytes);
};

test.each([
  [
    'a set that doubles itself',
    `*Nset, nset=s\n1\n${'s\n'.repeat(64)}`,
    /each node over 200 times/,
  ],
  ['a keyword without end', `*Nset,\n${'nset=a,\n'.repeat(100_000)}`, /keyword is over/],
  ['a file that includes itself', '*Include, input=a.inp\n', /a\.inp, line/],
  ['a row of commas', `*Node\n9${','.repeat(1e6)}1\n`, /1000000 coordinates/],
])('Abaqus: %s is refused', (_, more, message) => {
  expect(refusalOf(() => readInp(more)).message).toMatch(message);
});

test.each([
  [1000, /more than the limit/],
  [100_000, /over 5000 arrays/],
])('VTU: %i arrays that share their bytes are refused', (count, message) => {
  const raw = VTU_ENCODINGS.map((encoding) => vtuFile(SQUARE, encoding).toString('latin1')).find(
    (text) => text.includes('encoding="raw"') && !text.includes('compressor'),
  );
  const size = 100_000;
  const tag = '<DataArray type="UInt8" format="appended" offset="5000"/>';
  const padded = raw.replace(/(<AppendedData[^_]*_)([^]*)(?=<\/AppendedData>)/, (_, head, data) => {
    const header = Buffer.from(Uint32Array.of(size, 0).buffer).toString('latin1');
    return head + data.padEnd(5000) + header + ' '.repeat(size);
  });
  const bytes = Buffer.from(padded.replace('<PointData>', `$&${tag.repeat(count)}`), 'latin1');
  expect(refusalOf(() => readGrid(bytes, 'a.vtu')).message).toMatch(message);
});
