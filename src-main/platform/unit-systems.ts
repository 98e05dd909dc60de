import { z } from 'zod';

export const unitSystemSchema = z.enum(['SI', 'mm-N-t-s']);

export type UnitSystem = z.infer<typeof unitSystemSchema>;

export const temperatureScaleSchema = z.enum(['K', 'degC']);

export type TemperatureScale = z.infer<typeof temperatureScaleSchema>;
