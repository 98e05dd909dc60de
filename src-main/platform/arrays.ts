import { z } from 'zod';

// Typed arrays reach the window as binary, and agents as a summary unless they ask for all.
export const float64Schema = z.custom<Float64Array>((value) => value instanceof Float64Array);
export const float32Schema = z.custom<Float32Array>((value) => value instanceof Float32Array);
export const uint32Schema = z.custom<Uint32Array>((value) => value instanceof Uint32Array);

export const vector3Schema = z.tuple([z.number(), z.number(), z.number()]);
export const boundsSchema = z.object({ min: vector3Schema, max: vector3Schema });

export type Vector3 = z.infer<typeof vector3Schema>;
export type Bounds = z.infer<typeof boundsSchema>;
