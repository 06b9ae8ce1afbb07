import { useMemo, useRef, useState } from 'preact/hooks';
import { createOrderKeeper, isSingle, type Row, rowsOf, successorOf } from '@/lib/features/radar/report/rows';
import type { ListName, PullGroup, Section } from '@/lib/features/radar/report/views';

/** The rows of a list, and the user's position in them. */
export interface Cursor {
  /** Every row, also those in closed folds. */
  allRows: Row[];
  rows: Row[];
  current: Row | undefined;
  /** Grows each time that the user moves, so that the list can take the focus then. */
  moves: number;
  moveTo(key: string | undefined): void;
  /** Returns the row that it has moved to. */
  moveBy(step: 1 | -1): Row | undefined;
  isOpen(foldKey: string): boolean;
  setOpen(foldKey: string, isOpen: boolean): void;
}

interface Options {
  list: ListName;
  initialKey?: string;
  /** Whether the first row is current before the user has moved. */
  startsOnFirst: boolean;
  isAlwaysFolded(group: PullGroup): boolean;
}

/**
 * The position is kept in a ref and corrected during the render. With state, a frame or a keystroke could come between
 * the leaving of a row and the move to the next.
 */
export function useCursor(sections: Section[], { list, initialKey, startsOnFirst, isAlwaysFolded }: Options): Cursor {
  const [moves, setMoves] = useState(0);
  const { current: last } = useRef({
    list,
    rows: [] as Row[],
    key: undefined as string | undefined,
    wantedKey: initialKey,
    openFolds: new Set<string>(),
  });
  if (last.list !== list) Object.assign(last, { list, rows: [], key: undefined, openFolds: new Set() });

  const keepOrder = useMemo(createOrderKeeper, [list]);
  const allRows = useMemo(() => rowsOf(keepOrder(sections), isAlwaysFolded), [sections]);
  const find = (key: string | undefined): Row | undefined => allRows.find((row) => row.key === key);
  const current =
    find(last.wantedKey) ??
    find(last.key) ??
    (last.key ? successorOf(last.key, last.rows, allRows) : startsOnFirst ? allRows.find(isSingle) : undefined);
  Object.assign(last, { rows: allRows, key: current?.key, wantedKey: undefined });
  const { openFolds } = last;
  if (current?.foldKey) openFolds.add(current.foldKey);
  const rows = allRows.filter(({ foldKey }) => !foldKey || openFolds.has(foldKey));

  function moveTo(key: string | undefined): void {
    last.wantedKey = key;
    setMoves((count) => count + 1);
  }
  return {
    allRows,
    rows,
    current,
    moves,
    moveTo,
    moveBy(step) {
      const next = current ? (rows[rows.indexOf(current) + step] ?? current) : rows[0];
      moveTo(next?.key);
      return next;
    },
    isOpen: (foldKey) => openFolds.has(foldKey),
    setOpen(foldKey, isOpen) {
      if (isOpen) openFolds.add(foldKey);
      else openFolds.delete(foldKey);
      moveTo(foldKey);
    },
  };
}
