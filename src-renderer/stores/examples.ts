import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Output } from '../client/types';

export type Reference = Output<'list_presets'>['presets'][number]['reference'];

/** What theory says of the cases that were made from examples, by their folders. */
export const useExamples = create(
  persist((): Record<string, Reference | undefined> => ({}), { name: 'examples' }),
);
