import type { VNode } from 'preact';
import { type Command, REPLY_KEY } from '@/components/radar/list/commands';
import { Reason } from '@/components/radar/list/ItemText';
import { ReviewFacts } from '@/components/radar/list/ReviewFacts';
import type { List } from '@/components/radar/list/use-list';
import { runOnSelection } from '@/components/radar/list/use-list-keys';
import { IconButton } from '@/components/ui/IconButton';
import { renderInlineCode } from '@/components/ui/inline-code';
import { PullTools } from '@/components/ui/PullTools';
import { urlOf } from '@/lib/features/radar/report/items';
import type { Row } from '@/lib/features/radar/report/rows';
import { FORGES } from '@/lib/integrations/forges/descriptions';
import { INBOX } from './strings';

const BACK_ICON = { path: 'M13 8H3m4-4L3 8l4 4' };

/** The pull request's title, and the commands for a row. It stays in view while the thread scrolls. */
export function PaneHeader({ row, list, close }: { row: Row; list: List; close(): void }): VNode {
  const { pull, item, items } = row;
  const forge = FORGES[pull.repository.forge].name;
  const selected = list.selection.items.length;
  const scope = selected ? INBOX.selectedItems(selected) : items.length > 1 && INBOX.allItems(items.length);
  // The reply box stands for its own command.
  const commands = list.commands.filter(({ key }) => key !== REPLY_KEY);
  const renderButton = (command: Command): VNode => {
    const { key, label, icon, isMinor } = command;
    // A button does what its key does, which is to act on the selection if there is one.
    const run = (): void => (selected ? runOnSelection(command, list) : command.run(row));
    return isMinor ? (
      <IconButton key={key} icon={icon} label={label} shortcut={key} onClick={run} />
    ) : (
      <button key={key} type="button" class="button" aria-keyshortcuts={key} onClick={run}>
        {label}
      </button>
    );
  };
  return (
    <header class="pane-header">
      <div class="pane-title">
        <IconButton icon={BACK_ICON} label={INBOX.back} onClick={close} />
        <h2 dir="auto" title={pull.title}>
          {renderInlineCode(pull.title)}
        </h2>
      </div>
      <p class="pane-details">
        <bdi>{pull.repository.name}</bdi> #{pull.number}
        {pull.author && ` · ${INBOX.by(pull.author)}`}
        {' · '}
        <a href={item ? urlOf(item) : pull.url} target="_blank" rel="noreferrer">
          {INBOX.open(forge)}
        </a>
        <PullTools pull={pull} />
      </p>
      {item?.kind === 'review' && <ReviewFacts pull={pull} review={item.review} />}
      {item && <Reason item={item} />}
      <div class="pane-actions">
        {item?.kind === 'review' && (
          <a class="button primary" href={pull.url} target="_blank" rel="noreferrer">
            {INBOX.review(forge)}
          </a>
        )}
        {scope && <span class="muted">{scope}</span>}
        {commands.filter(({ isMinor }) => !isMinor).map(renderButton)}
        <span class="minor">{commands.filter(({ isMinor }) => isMinor).map(renderButton)}</span>
      </div>
    </header>
  );
}
