import { useEffect, useState } from 'preact/hooks';

/** As many of the shortest cards as overfill the popup. */
const CARDS_ON_SCREEN = 6;

/** How many of the cards to render: a screenful until the first paint, and then all. */
export function useFirstScreen(cards: number): number {
  const [isPainted, setPainted] = useState(cards <= CARDS_ON_SCREEN);
  // An effect runs while its frame is still being drawn, and a long render would then hold that up.
  useEffect(() => void requestAnimationFrame(() => setTimeout(() => setPainted(true))), []);
  return isPainted ? cards : Math.min(cards, CARDS_ON_SCREEN);
}
