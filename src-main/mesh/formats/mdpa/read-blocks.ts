import { alternativesHint } from '../../../platform/suggest';
import { quote } from '../quote';
import type { Block, Scanner } from './scanner';

/** By block name. Each reads its block's header, content and `End`. */
export type BlockReaders = Record<string, (block: Block) => void>;

export function readBlock(scanner: Scanner, block: Block, readers: BlockReaders): void {
  if (!Object.hasOwn(readers, block.name)) {
    throw scanner.error(
      `${quote(block.name)} is not a block that may stand here.`,
      alternativesHint(block.name, Object.keys(readers), 'blocks'),
      block.line,
    );
  }
  readers[block.name](block);
}

/** Reads the blocks inside the open one, up to its `End`. */
export function readChildren(scanner: Scanner, readers: BlockReaders): void {
  for (let block = scanner.beginOrEnd(); block; block = scanner.beginOrEnd()) {
    readBlock(scanner, block, readers);
  }
}

/** The name in a header or entry. A missing one would otherwise swallow the next word. */
export function readName(scanner: Scanner, of: string, pattern = /^[A-Za-z_][\w.-]*$/): string {
  const name = scanner.word();
  if (pattern.test(name) && name !== 'Begin' && name !== 'End') return name;
  throw scanner.error(
    `expected the name of ${of} but found ${quote(name)}.`,
    'Check for a word too many or too few here. Names and values have no spaces or quotes.',
  );
}
