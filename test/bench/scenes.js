const tap = { action: 'tap' };
const rain = { action: 'drops', rate: 10 };
const webgl = { attributes: { renderer: 'webgl' } };
// These draw every pixel in every frame, so a short run is as good as a long one.
const constant = { warmUp: 5, frames: 40 };
const wind = { action: 'rest', attributes: { wind: '' }, warmUp: 75, frames: 75 };
const windy = (attributes) => ({ ...wind, attributes: { wind: '', ...attributes } });
const lake = {
  picture: '/demo/pictures/lake.webp',
  attributes: { mask: '/demo/pictures/lake-mask.png' },
};

/** `versus` names the scene whose time is divided by this one's. */
export const scenes = {
  'jquery.ripples: tap': { ...tap, ...constant, contender: 'jqueryRipples' },
  'jquery.ripples: 10 drops/s': { ...rain, ...constant, contender: 'jqueryRipples' },
  'Paper Water': { action: 'rest', ...constant, contender: 'paperWater' },
  'pixi Shockwave: tap': { ...tap, ...constant, contender: 'pixiShockwave' },
  'per-pixel trigonometry: tap': { ...tap, warmUp: 0, contender: 'perPixel' },
  'auto: tap': { ...tap, versus: 'jquery.ripples: tap' },
  'auto: 10 drops/s': { ...rain, versus: 'jquery.ripples: 10 drops/s' },
  'webgl: tap': { ...tap, ...webgl, versus: 'jquery.ripples: tap' },
  'webgl: 10 drops/s': { ...rain, ...webgl, versus: 'jquery.ripples: 10 drops/s' },
  'auto: wind': { ...wind, versus: 'Paper Water' },
  'webgl: wind': { ...windy({ renderer: 'webgl' }), versus: 'Paper Water' },
  'empty frames': { action: 'rest', draws: false },
  '1 drop/s': { ...rain, rate: 1 },
  'hover trail': { action: 'trail', attributes: { trigger: 'hover' } },
  'rain="3"': { action: 'rest', attributes: { rain: 3 } },
  'rain="60"': { action: 'rest', attributes: { rain: 60 } },
  'mask: 10 drops/s': { ...rain, ...lake },
  'bounce: 10 drops/s': { ...rain, attributes: { bounce: '' } },
  'horizon: wind': windy({ horizon: 60 }),
  'horizon: wind and rain="10"': windy({ horizon: 60, rain: 10 }),
  'horizon="-150": wind': windy({ horizon: -150 }),
  'mirror: wind': windy({ horizon: 60, mirror: '' }),
  'mirror: tap': { ...tap, down: 0.8, attributes: { horizon: 40, mirror: '' } },
  transition: {
    action: 'change',
    next: '/demo/pictures/tiles.webp',
    attributes: { transition: '' },
  },
  'target image: tap': { ...tap, contender: 'target' },
  'target background: tap': { ...tap, contender: 'target', background: 'scroll' },
  'target background: 10 drops/s': { ...rain, contender: 'target', background: 'scroll' },
  'target fixed background: tap while scrolling': {
    action: 'scroll',
    contender: 'target',
    background: 'fixed',
  },
  'video: tap': { ...tap, video: true },
  'canvas child: tap': { ...tap, canvas: true },
  'depth="500": tap': { ...tap, attributes: { depth: 500 } },
  'rings: tap': { ...tap, unreadable: true },
  'rings: rain="3"': { action: 'rest', unreadable: true, attributes: { rain: 3 } },
  'rings: hover trail': { action: 'trail', unreadable: true, attributes: { trigger: 'hover' } },
  'rings: wind': { ...wind, unreadable: true },
  'rings: horizon: wind': { ...windy({ horizon: 60 }), unreadable: true },
  'classic: tap': { ...tap, attributes: { wave: 'classic' } },
  'wavelength="8": tap': { ...tap, attributes: { wavelength: 8 } },
  'wavelength="200" speed="500": tap': { ...tap, attributes: { wavelength: 200, speed: 500 } },
  '30 cards: tap on each': { ...tap, cards: true },
  '3840×2160: tap': { ...tap, size: [3840, 2160] },
  '1366×768 at ratio 2: tap': { ...tap, size: [1366, 768], pixelRatio: 2 },
  'phone: tap': { ...tap, size: [390, 844], pixelRatio: 3, throttle: 4 },
};

export const defaults = {
  picture: '/demo/pictures/pebbles.webp',
  size: [1920, 1080],
  pixelRatio: 1,
  throttle: 1,
  draws: true,
  // One whole life of a ripple each.
  warmUp: 150,
  frames: 150,
};
