import { test } from 'vitest';
import { READER_PROPERTIES } from '../testing/reader-properties';

test.each(READER_PROPERTIES)('%s', (_, check) => check({ seed: 1, numRuns: 200 }));
