/** Past this many live ripples, the weakest fade out early. */
export const MAX_RIPPLES = 320;

/** A number's limits, and the unit suffix that it accepts. */
export interface Range {
  readonly min: number;
  readonly max: number;
  readonly unit: string;
}

export interface Quantity extends Range {
  readonly default: number;
}

export const quantities = {
  depth: { default: 40, min: 0, max: 500, unit: 'px' },
  wavelength: { default: 30, min: 4, max: 500, unit: 'px' },
  speed: { default: 160, min: 10, max: 2000, unit: 'px/s' },
  refractiveIndex: { default: 1.3333, min: 1, max: 3, unit: '' },
  duration: { default: 2.5, min: 0.1, max: 20, unit: 's' },
  strength: { default: 1, min: 0, max: 3, unit: '' },
  light: { default: 1, min: 0, max: 2, unit: '' },
  wind: { default: 0, min: 0, max: 3, unit: '' },
} as const satisfies Record<string, Quantity>;

/** The horizon is a percentage of the image height, from the top. By default there is none. */
export const horizonRange = { min: -300, max: 95, unit: '%' } as const satisfies Range;

/** The first is the default. */
export const waveNames = ['natural', 'classic'] as const;
export type WaveName = (typeof waveNames)[number];

/** All water parameters. Lengths are in CSS pixels and times in seconds. */
export type Parameters = Record<keyof typeof quantities, number> & {
  wave: WaveName;
  bounce: boolean;
  horizon: number | null;
  mirror: boolean;
};
