import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { SuggestedEdit as Edit } from '@/lib/core/types/thread-code';
import { editLines } from '@/lib/features/radar/thread/edit-lines';
import { CODE } from '@/lib/features/radar/thread/strings';
import { CodeLines, LoadingLines } from './CodeLines';
import { COMMENT as TEXT } from './strings';

interface Props {
  edit: Edit;
  path: string;
  /** How many replaced lines are still being read. */
  loadingLines?: number;
}

export function SuggestedEdit({ edit, path, loadingLines = 0 }: Props): VNode {
  const lines = useMemo(() => editLines(edit), [JSON.stringify(edit)]);
  const lacksOldLines = !edit.before.length && !loadingLines;
  const note = !edit.after.length ? TEXT.removesLines : lacksOldLines && TEXT.replacesLines;
  return (
    <figure class="suggested-edit">
      <figcaption>
        {CODE.suggestedEdit}
        {note && <span class="muted"> {note}</span>}
      </figcaption>
      {loadingLines > 0 && <LoadingLines count={loadingLines} />}
      {lines.length > 0 && <CodeLines lines={lines} language={path} isExcerpt />}
    </figure>
  );
}
