import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useKeyboardShortcuts } from '@/components/radar/use-keyboard-shortcuts';
import { Markdown } from '@/components/ui/Markdown';
import { isWithin } from '@/lib/core/utils/time';
import { reminderFor } from '@/lib/features/radar/replies/compose';
import { ReplaceTokenLink } from './ReplaceTokenLink';
import { ReplyNotices } from './ReplyNotices';
import { REPLY_BOX as TEXT } from './strings';
import { type Press, type ReplyProps, type ReplyState, useReply } from './use-reply';
import './reply.css';

/** The second stroke of a double press would resolve the next item's thread, unread. */
const MIN_RESOLVE_INTERVAL_MS = 300;
let resolveKeyPressedAt: number | undefined;

interface Props extends ReplyProps {
  /** Raising this number moves the focus into the box. Zero leaves the focus alone. */
  focusRequest: number;
  /** Gives what the user typed before the box could take the focus. */
  takeTypedAhead(): string;
}

export function ReplyBox({ focusRequest, takeTypedAhead, ...props }: Props): VNode {
  const { item, conversation, actions, onLeave } = props;
  const state = useReply(props);
  const { draft, press, isSending, obstacles, tokenHint, accountId } = state;
  const field = useRef<HTMLTextAreaElement>(null);
  const [hasFocus, setHasFocus] = useState(false);
  const [isPreview, setPreview] = useState(false);
  const isOpen = hasFocus || draft.text !== '';
  const reminder = reminderFor(item);
  const offeredReminder = draft.text || isSending ? undefined : reminder;
  const opening = state.show('').trim();

  useKeyboardShortcuts({
    R() {
      if (!isWithin(MIN_RESOLVE_INTERVAL_MS, resolveKeyPressedAt, Date.now())) press('resolve');
      resolveKeyPressedAt = Date.now();
    },
  });

  function startWriting(typedAhead = ''): void {
    const element = field.current;
    if (!element) return;
    setPreview(false);
    const text = (offeredReminder ?? draft.text) + typedAhead;
    if (typedAhead) draft.edit(text);
    else if (offeredReminder) draft.suggest(text);
    // The field is made ready here, since the next key may come before the next render.
    Object.assign(element, { hidden: false, value: text }).focus();
    element.setSelectionRange(text.length, text.length);
  }
  useLayoutEffect(() => {
    if (focusRequest) startWriting(takeTypedAhead());
  }, [focusRequest]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === 'Escape') {
      draft.dropSuggestion();
      onLeave();
    } else if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    else if (!event.repeat) press(event.shiftKey ? 'reply-and-resolve' : 'reply');
    event.preventDefault();
    event.stopPropagation();
  }

  function onFocusOut({ currentTarget, relatedTarget }: FocusEvent): void {
    if (relatedTarget instanceof Node && currentTarget instanceof Node && currentTarget.contains(relatedTarget)) return;
    setHasFocus(false);
    draft.share();
  }

  const showsPreview = isOpen && isPreview;
  const canResolve = state.hasOpenThread && !obstacles.resolve;
  const isReady = Boolean(draft.text.trim()) && !obstacles.reply && !state.lengthError;
  const renderButton = (kind: Press, label: string, keys: string, isEnabled: boolean): VNode => (
    <button
      type="button"
      class={kind === 'reply' ? 'button primary' : 'button'}
      title={`${label} (${keys})`}
      data-keys={keys}
      aria-disabled={!isEnabled || isSending}
      onClick={() => press(kind)}
    >
      {label}
    </button>
  );
  const renderMode = (label: string, isForPreview: boolean): VNode => (
    <button type="button" aria-pressed={isPreview === isForPreview} onClick={() => setPreview(isForPreview)}>
      {label}
    </button>
  );

  return (
    <section class="reply-box" aria-label={TEXT.reply} onKeyDown={onKeyDown} onFocusOut={onFocusOut}>
      <ReplyNotices state={state} conversation={conversation} actions={actions} />
      <div class={isOpen ? 'reply-editor open' : 'reply-editor'}>
        {isOpen && !showsPreview && opening && (
          <div class="reply-opening">
            <Markdown text={opening} />
          </div>
        )}
        <textarea
          ref={field}
          rows={1}
          dir="auto"
          aria-label={TEXT.label}
          placeholder={
            reminder
              ? TEXT.reminderPlaceholder
              : TEXT.placeholder(item.kind === 'request' ? item.comment.asker : undefined)
          }
          hidden={showsPreview}
          readOnly={isSending}
          value={draft.text}
          onFocus={() => setHasFocus(true)}
          onInput={({ currentTarget }) => draft.edit(currentTarget.value)}
        />
        {showsPreview && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: A long preview scrolls, which must work by keyboard.
          <section class="reply-preview" aria-label={TEXT.preview} tabIndex={0}>
            {draft.text.trim() ? (
              <Markdown text={state.show(draft.text)} />
            ) : (
              <p class="muted">{TEXT.nothingToPreview}</p>
            )}
          </section>
        )}
        {isOpen && tokenHint && accountId && (
          <p class="reply-hint">
            {tokenHint} <ReplaceTokenLink accountId={accountId} />
          </p>
        )}
        <div class="reply-bar">
          {isOpen && (
            <div class="reply-modes">
              {renderMode(TEXT.write, false)}
              {renderMode(TEXT.preview, true)}
            </div>
          )}
          {isOpen && state.showsAuthor && <AuthorChoice state={state} />}
          <div class="reply-buttons">
            {offeredReminder && (
              <button
                type="button"
                class="button"
                title={`${TEXT.remind} (${TEXT.remindKeys})`}
                data-keys={TEXT.remindKeys}
                onClick={() => startWriting()}
              >
                {TEXT.remind}
              </button>
            )}
            {canResolve &&
              (draft.text.trim() && !obstacles.reply
                ? renderButton('reply-and-resolve', TEXT.replyAndResolve, TEXT.replyAndResolveKeys, isReady)
                : renderButton('resolve', TEXT.resolve, TEXT.resolveKeys, true))}
            {isOpen && renderButton('reply', TEXT.reply, TEXT.replyKeys, isReady)}
          </div>
        </div>
      </div>
    </section>
  );
}

function AuthorChoice({ state: { authors, author, draft } }: { state: ReplyState }): VNode {
  return (
    <label class="reply-author">
      {TEXT.author}
      <select value={author?.id} onChange={({ currentTarget }) => draft.chooseUser(currentTarget.value)}>
        {authors.map(({ id, handle }) => (
          <option key={id} value={id}>
            {handle}
          </option>
        ))}
      </select>
    </label>
  );
}
