import { test } from 'vitest';
import { MSH_PROPERTIES } from '../../src-main/mesh/testing/msh-properties';

test.each(MSH_PROPERTIES)('%s', (_, check) => check({ seed: 2, numRuns: 20_000 }));
