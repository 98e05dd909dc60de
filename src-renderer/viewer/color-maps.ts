export type Rgb = [red: number, green: number, blue: number];

/** Evenly spaced stops. */
export const COLOR_MAPS = {
  Turbo:
    '#4145ab #4675ed #39a2fc #1bcfd4 #24eca6 #61fc6c #a4fc3b #d1e834 #f3c63a #fe9b2d #f36315 #d93806 #b11901',
  Viridis: '#440154 #472d7b #3b528b #2c728e #21918c #28ae80 #5ec962 #addc30 #fde725',
  'Cool to warm': '#3b4cc0 #6282ea #8db0fe #b8d0f9 #f2ece9 #f5c4ad #f49a7b #de604d #b40426',
};

export type ColorMapName = keyof typeof COLOR_MAPS;

export const NO_VALUE_COLOR = '#8d9199';

export function colorStops(name: ColorMapName): string[] {
  return COLOR_MAPS[name].split(' ');
}

/** The colour of each band from the lowest up, spread over the whole map. */
export function bandColors(name: ColorMapName, bands: number): string[] {
  const stops = colorStops(name).map(parseColor);
  return Array.from({ length: bands }, (_, band) => {
    const place = (band / (bands - 1)) * (stops.length - 1);
    const [below, above] = [stops[Math.floor(place)], stops[Math.ceil(place)]];
    const mixed = below.map((low, i) => Math.round(low + (above[i] - low) * (place % 1)));
    return `#${mixed.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
  });
}

/** From 0 to 255. */
export function parseColor(hex: string): Rgb {
  const channel = (start: number) => parseInt(hex.slice(start, start + 2), 16);
  return [channel(1), channel(3), channel(5)];
}

/** From 0 to 1, as vtk.js takes it. */
export function unitColor(hex: string): Rgb {
  const [red, green, blue] = parseColor(hex);
  return [red / 255, green / 255, blue / 255];
}
