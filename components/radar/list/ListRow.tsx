import type { TargetedFocusEvent, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { RADAR } from '@/components/radar/strings';
import { Avatar } from '@/components/ui/Avatar';
import { Icon } from '@/components/ui/Icon';
import { IconButton } from '@/components/ui/IconButton';
import { isBlocking, peopleOf, urlOf } from '@/lib/features/radar/report/items';
import type { Row } from '@/lib/features/radar/report/rows';
import { reasonFor } from './ItemText';
import { RowText } from './RowText';
import type { List } from './use-list';
import './row.css';

const CHEVRON = { path: 'm6 4 4 4-4 4' };
/** A row has room for this many buttons. The other commands have their keys, and their buttons above the thread. */
const MAX_ROW_BUTTONS = 6;

interface Props {
  row: Row;
  list: List;
}

/** One row: a link to an item, or the button that opens a folded pull request, with its checkbox and its actions. */
export function ListRow({ row, list }: Props): VNode {
  const { cursor, selection, hasThread } = list;
  const { key, item } = row;
  // Only the row under the pointer and the current one have buttons, which keeps a long list light.
  const [isPointedAt, setPointedAt] = useState(false);
  const isCurrent = cursor.current === row;
  const isSelected = selection.includes(row);

  function onClick(event: MouseEvent): void {
    // `detail` is the click count: 0 for Enter, and 2 for the second click of a double click.
    const isSingleClick = event.detail === 1;
    if (isSingleClick && event.shiftKey) {
      event.preventDefault();
      selection.extendTo(row);
      cursor.moveTo(key);
    } else if (!item) {
      cursor.setOpen(key, !cursor.isOpen(key));
    } else if (isSingleClick && !event.ctrlKey && !event.metaKey && (hasThread || item.comment)) {
      // A review is given on its forge, so in the popup its link is followed.
      event.preventDefault();
      list.openThread({ name: list.name, key });
    } else if (hasThread && event.detail > 1 && !isCurrent) {
      // The first click has changed the rows' heights, and put another row under the pointer.
      event.preventDefault();
    } else {
      list.markAnswerSeen(item);
    }
  }
  // The current row is taller, so a row that moved as the mouse button went down would miss its click.
  const onFocus = ({ currentTarget }: TargetedFocusEvent<HTMLElement>): void => {
    if (!isCurrent && !currentTarget.matches(':active')) cursor.moveTo(key);
  };
  const shared = {
    'data-key': key,
    'aria-current': isCurrent,
    tabIndex: row === (cursor.current ?? cursor.rows[0]) ? 0 : -1,
    onClick,
    onFocus,
  };
  const classes = {
    nested: row.foldKey,
    blocking: row.items.some(isBlocking),
    current: isCurrent,
    selected: isSelected,
  };

  return (
    <li
      class={['list-row', ...Object.entries(classes).flatMap(([name, isOn]) => (isOn ? name : []))].join(' ')}
      onPointerEnter={() => setPointedAt(true)}
      onPointerLeave={() => setPointedAt(false)}
    >
      {item ? (
        <a
          class="item"
          href={urlOf(item)}
          target="_blank"
          rel="noreferrer"
          title={isCurrent ? undefined : reasonFor(item)?.text}
          {...shared}
        >
          <Avatar name={peopleOf(item)[0] ?? item.pull.author ?? ''} />
          <RowText row={row} list={list} isCurrent={isCurrent} />
        </a>
      ) : (
        <button type="button" class="fold" aria-expanded={cursor.isOpen(key)} {...shared}>
          <span class="chevron">
            <Icon shape={CHEVRON} />
          </span>
          <RowText row={row} list={list} isCurrent={isCurrent} />
        </button>
      )}
      {row.items.length > 0 && (selection.items.length > 0 || (isPointedAt && item)) && (
        <input
          type="checkbox"
          aria-label={RADAR.row.select}
          tabIndex={-1}
          checked={isSelected}
          onClick={({ shiftKey }) => {
            if (shiftKey && !isSelected) selection.extendTo(row);
            else selection.toggle(row.items);
            cursor.moveTo(key);
          }}
        />
      )}
      {(isPointedAt || isCurrent) && !selection.items.length && (
        <div class="row-actions">
          {list.commands.slice(0, MAX_ROW_BUTTONS).map(({ key: shortcut, icon, label, run }) => (
            <IconButton key={shortcut} icon={icon} label={label} shortcut={shortcut} onClick={() => run(row)} />
          ))}
        </div>
      )}
    </li>
  );
}
