/** For a test that repeats a journey on another forge, channel or tracker, or sweeps much data: `npm run test:wide`. */
export const WIDE = { tag: '@wide' };

export const wideUnless = (isUsual) => (isUsual ? {} : WIDE);
