/** For a test that repeats a journey elsewhere, or sweeps much data or a whole build: `npm run test:wide`. */
export const WIDE = { tag: '@wide' };

export const wideUnless = (isUsual) => (isUsual ? {} : WIDE);
