import { test } from 'vitest';
import { READER_PROPERTIES } from '../../src-main/mesh/testing/reader-properties';

test.each(READER_PROPERTIES)('%s', (_, check) => check({ seed: 2, numRuns: 20_000 }));
