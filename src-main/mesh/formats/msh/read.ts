import { isUtf8 } from 'node:buffer';
import { dropFaceCentres } from '../../import/raw-edits';
import { mergeRepeatedCells } from '../../import/labelled-cells';
import type { RawBlock, RawMesh } from '../../raw-mesh';
import { Scanner } from '../mdpa/scanner';
import { quote } from '../quote';
import { BinaryInput, DAMAGED } from './input';
import { keyOf, MshReading } from './reading';
import { VERSION_2 } from './version-2';
import { VERSION_4 } from './version-4';

const BOM = Buffer.from('\uFEFF');
const GROUP_NOUNS = ['point', 'curve', 'surface', 'volume'];

function readFormat(reading: MshReading) {
  const { scanner, text } = reading;
  const version = scanner.word();
  const isOld = /^2(?:\.[012])?$/.test(version);
  if (!isOld && version !== '4.1') {
    throw text.error(
      `version ${quote(version)} of the format cannot be read.`,
      'Save it from Gmsh as version 4.1 or 2.2.',
    );
  }
  const [isBinary, dataSize] = [text.size(), text.size()];
  if (isBinary) {
    if (dataSize !== 8 && (isOld || dataSize !== 4)) {
      throw text.error(`${dataSize} is not a data size.`);
    }
    reading.passLineEnd();
    reading.input = new BinaryInput(scanner, isOld ? 4 : dataSize);
  }
  return isOld ? VERSION_2 : VERSION_4;
}

function readGroupNames(reading: MshReading): void {
  const { scanner, text } = reading;
  for (let left = reading.claim(text.size(), 3, 'names'); left > 0; left--) {
    const key = keyOf(text.int(), text.int());
    const { position, line } = scanner;
    reading.passLineEnd();
    const rest = scanner.bytes.subarray(position, scanner.position);
    const name = /^\s*"(.*)"\s*$/.exec(rest.toString(isUtf8(rest) ? 'utf8' : 'latin1'))?.[1];
    if (name === undefined) {
      throw scanner.error(
        'expected a name in double quotes.',
        'Write it as in: 2 1 "inlet".',
        line,
      );
    }
    if (name !== '') reading.groupNames.set(key, name);
  }
}

const endOf = (section: string) => `$End${section.slice(1)}`;

function skipSection({ scanner }: MshReading, section: string): void {
  const end = scanner.bytes.indexOf(endOf(section), scanner.position);
  const stop = end < 0 ? scanner.bytes.length : end;
  for (; scanner.position < stop; scanner.position++) {
    if (scanner.bytes[scanner.position] === 10) scanner.line++;
  }
}

/** Gives the readers of the file's version. */
function readSections(reading: MshReading) {
  const { scanner, text } = reading;
  let readers: typeof VERSION_4 | undefined;
  while (scanner.peek() >= 0) {
    const name = scanner.word();
    if (!/^\$\w+$/.test(name) || (!readers && name !== '$MeshFormat' && name !== '$Comments')) {
      throw text.error(
        `expected ${readers ? 'a section such as $Nodes' : '$MeshFormat'} but found ${quote(name)}.`,
        readers ? DAMAGED : 'A Gmsh file starts so. For a Fluent mesh, give file_format "ansys".',
      );
    }
    scanner.open.push({ name, line: scanner.line });
    if (reading.isBinary) reading.passLineEnd();
    if (name === '$MeshFormat') readers = readFormat(reading);
    else if (name === '$PhysicalNames') readGroupNames(reading);
    else if (readers?.[name]) readers[name](reading);
    else skipSection(reading, name);
    const found = scanner.word();
    if (found !== endOf(name)) {
      throw reading.input.error(
        `expected ${endOf(name)} but found ${quote(found)}.`,
        'The section holds more than its counts say. Export the file again.',
      );
    }
    scanner.open.pop();
  }
  return readers;
}

function labelOf(key: string): string {
  const [dimension, tag] = key.split(' ');
  return `${GROUP_NOUNS[Number(dimension)]}_${tag}`;
}

function unmeshedEntities({ entityGroups }: MshReading, blocks: RawBlock[]): string[] {
  const meshed = new Set(blocks.map(({ cell, entityTag = 0 }) => keyOf(cell.dimension, entityTag)));
  const keys = [...entityGroups.keys()];
  const top = keys.at(-1)?.[0];
  return keys.filter((key) => key[0] === top && !meshed.has(key)).map(labelOf);
}

/** Reads Gmsh's format 2.2 or 4.1, or throws `InvalidMesh`. `file` is for messages. */
export function readMsh(bytes: Buffer, file: string): RawMesh {
  const scanner = new Scanner(bytes, file);
  if (bytes.subarray(0, BOM.length).equals(BOM)) scanner.position = BOM.length;
  if (scanner.peek() < 0) throw scanner.error('the file is empty.', 'Export it again.', 1);
  if (/^\$\w+\r+[^\r\n]/.test(bytes.toString('latin1', scanner.position, scanner.position + 20))) {
    throw scanner.error('its lines end in a bare carriage return.', 'Save it with LF or CRLF.');
  }
  const reading = new MshReading(scanner);
  const repeatsCells = readSections(reading) === VERSION_2;
  const { groupNames, usedTypes } = reading;
  const nameOf = (key: string) => groupNames.get(key) ?? labelOf(key);
  const found = reading.cells.blocks();
  const usedKeys = new Set(found.flatMap(({ groups }) => groups));
  const blocks = found.map((block) => ({ ...block, groups: block.groups.map(nameOf) }));
  const raw: RawMesh = {
    nodes: { ids: reading.nodeIds.toArray(), coordinates: reading.coordinates.toArray() },
    blocks: repeatsCells ? mergeRepeatedCells(blocks) : blocks,
    nodeSets: new Map(),
    unmeshed: unmeshedEntities(reading, found),
    notes: [...groupNames]
      .filter(([key]) => !usedKeys.has(key))
      .map(
        ([, name]) =>
          `The physical group ${quote(name)} has no cells, so it gives no part. Format 2.2 loses its groups under Mesh.SaveAll.`,
      ),
  };
  const isReduced = [...usedTypes].some(({ cell, nodeCount }) => nodeCount > cell.nodeCount);
  return isReduced ? dropFaceCentres(raw) : raw;
}
