import { z } from 'zod';
import { float32Schema, uint32Schema, vector3Schema } from '../../platform/arrays';

const figure = z.number().nullable();
const ids = z.array(z.number());

const histogramSchema = z.object({
  edges: z.array(z.number()).describe('One more than the counts; empty if there is no value'),
  counts: z.array(z.number()),
});

const typeQualitySchema = z.object({
  count: z.number(),
  measure: z.object({ min: figure, max: figure, mean: figure, total: z.number() }),
  aspect_ratio: z.object({ max: figure, mean: figure, worst_ids: ids }),
  scaled_jacobian: z.object({ min: figure, mean: figure, worst_ids: ids }),
  angle_degrees: z.object({ min: figure, max: figure, worst_ids: ids }).optional(),
  non_positive_or_invalid: z.object({ count: z.number(), ids }).optional(),
});

export const qualityReportSchema = z.object({
  ok: z.boolean().describe('No cell is flat, inverted or folded'),
  elements: z.record(z.string(), typeQualitySchema),
  conditions: z.record(z.string(), typeQualitySchema),
  histogram: histogramSchema.describe("Of the elements' scaled Jacobians"),
});

export const qualityMetricSchema = z.enum(['scaled_jacobian', 'aspect_ratio', 'min_angle', 'size']);

const ratedCellSchema = z.object({
  id: z.number(),
  index: z.number().describe('Its 0-based place among the elements'),
  value: figure,
  centre: vector3Schema,
});

export const cellQualitySchema = z.object({
  metric: qualityMetricSchema,
  higher_is_better: z.boolean(),
  element_ids: uint32Schema.describe('In file order'),
  values: float32Schema.describe('Of each element; not finite where the metric does not apply'),
  min: figure,
  max: figure,
  mean: figure,
  histogram: histogramSchema,
  worst: z.array(ratedCellSchema).describe('The worst first'),
  inverted_count: z.number().describe('Elements that are flat, inverted or folded'),
  inverted: z.array(ratedCellSchema).describe('The first 100 of them'),
});

export type Histogram = z.infer<typeof histogramSchema>;
export type TypeQuality = z.infer<typeof typeQualitySchema>;
export type QualityReport = z.infer<typeof qualityReportSchema>;
export type QualityMetric = z.infer<typeof qualityMetricSchema>;
export type CellQuality = z.infer<typeof cellQualitySchema>;
