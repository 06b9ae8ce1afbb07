import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Actor, PullRequest } from '@/lib/core/types/conversation';
import { accountsOf, possibleAuthors } from '@/lib/features/radar/replies/accounts';
import type { ReplyActions } from '@/lib/features/radar/replies/actions';
import { versionOf, watchedIn } from '@/lib/features/radar/replies/changes';
import { compose, openingOf } from '@/lib/features/radar/replies/compose';
import { obstacleTo, tokenHint } from '@/lib/features/radar/replies/obstacles';
import { placeOf } from '@/lib/features/radar/replies/place';
import { findForItem } from '@/lib/features/radar/replies/status';
import { type ReplyProblem, statusLineOf } from '@/lib/features/radar/replies/strings';
import type { Reply, ReplyTarget } from '@/lib/features/radar/replies/types';
import type { CommentItem } from '@/lib/features/radar/report/items';
import type { Snapshot } from '@/lib/features/radar/types';
import { activeAccounts, FORGES } from '@/lib/integrations/forges/descriptions';
import { REPLY_RULES } from '@/lib/integrations/forges/reply-rules';
import { REPLY_BOX as TEXT } from './strings';
import { type ReplyDraft, useReplyDraft } from './use-reply-draft';

export interface ReplyProps {
  item: CommentItem;
  conversation: PullRequest;
  snapshot: Snapshot;
  actions: ReplyActions;
  /** Gives the focus back to the list. */
  onLeave(): void;
  /** Takes a short status. It is also called after the box has been unmounted. */
  onNotice(text: string): void;
}

export type Press = 'reply' | 'reply-and-resolve' | 'resolve';

export interface ReplyState {
  target: ReplyTarget;
  draft: ReplyDraft;
  /** A text as people would read it, with the quotation and the mention that go before it. */
  show(text: string): string;
  hasOpenThread: boolean;
  authors: Actor[];
  author: Actor | undefined;
  /** There are several users to choose from, or the chosen one's account has been removed. */
  showsAuthor: boolean;
  /** The author's account that is meant for this repository. */
  accountId: string | undefined;
  tokenHint: string | undefined;
  obstacles: { reply?: ReplyProblem; resolve?: ReplyProblem };
  /** Set while the text is longer than the forge allows. */
  lengthError?: string;
  /** Who has written in the thread since the user began to type. */
  newWriters: string[];
  failed?: Reply;
  isSending: boolean;
  press(press: Press): void;
}

export function useReply({ item, conversation, snapshot, actions, onLeave, onNotice }: ReplyProps): ReplyState {
  const { commentId, url } = item.comment;
  const { forge, site } = conversation.repository;
  const stored = findForItem(snapshot.drafts, item.pull, item.key);
  const last = findForItem(snapshot.replies, item.pull, item.key);
  const failed = last?.state === 'failed' ? last : undefined;
  // A draft that has followed its thread from an earlier item stays under its own key.
  const [key] = useState((stored ?? failed ?? item).key);
  const target = { key, commentId, url };
  const draft = useReplyDraft(target, stored, actions);

  const place = useMemo(() => placeOf(conversation, commentId), [conversation, commentId]);
  const opening = useMemo(() => place && openingOf(item, place), [place]);
  const authors = possibleAuthors(conversation, place, snapshot.accounts);
  const chosenId = draft.userId ?? failed?.userId;
  const author = authors.find(({ id }) => id === chosenId) ?? authors[0];

  const watched = useMemo(
    () =>
      (place && author ? watchedIn(conversation, place, author.id) : []).map((comment) => ({
        version: versionOf(comment),
        handle: comment.author?.handle ?? TEXT.someone,
      })),
    [place, author?.id],
  );
  const beforeTyping = useRef(watched);
  if (!draft.text) beforeTyping.current = watched;
  const added = watched.filter((each) => !beforeTyping.current.some(({ version }) => version === each.version));

  const isScopeUnknown = activeAccounts(site, snapshot).some(({ hasWriteScope }) => hasWriteScope === undefined);
  useEffect(() => void (isScopeUnknown && actions.checkWriteScopes(site)), [isScopeUnknown]);

  const hasOpenThread = place?.thread?.resolved === false;
  const obstacles = {
    reply: obstacleTo('reply', conversation, place, author?.id, snapshot.accounts),
    resolve: hasOpenThread ? obstacleTo('resolve', conversation, place, author?.id, snapshot.accounts) : undefined,
  };
  const { body } = compose(draft.text, opening, conversation);
  const excess = body.length - REPLY_RULES[forge].maxChars;
  const lengthError = excess > 0 ? TEXT.tooLong(excess, FORGES[forge].name) : undefined;

  // The ref stops a second press that comes before the next render.
  const isPressed = useRef(false);
  const [isAwaited, setAwaited] = useState(false);
  const isSending = isAwaited || last?.state === 'sending';

  function whyNot(press: Press): string | undefined {
    if (press === 'resolve') return hasOpenThread ? obstacles.resolve?.cause : TEXT.nothingToResolve;
    const obstacle = obstacles.reply ?? (press === 'reply' ? undefined : obstacles.resolve);
    return obstacle?.cause ?? (draft.text.trim() ? lengthError : TEXT.empty);
  }

  async function send(press: Press): Promise<void> {
    if (isPressed.current || isSending) return;
    const refusal = whyNot(press);
    if (refusal || !author) return onNotice(refusal ?? '');
    isPressed.current = true;
    setAwaited(true);
    const message = press === 'resolve' ? null : { typed: draft.text, body };
    const resolves = press !== 'reply' && hasOpenThread;
    const seen = watched.map(({ version }) => version);
    const sending = actions.send({ ...target, userId: author.id, message, resolves, seen });
    onLeave();
    onNotice(TEXT.sending);
    try {
      const reply = await sending;
      if (message && reply?.isPosted) draft.clear(message.typed);
      onNotice(reply ? statusLineOf(reply, Date.now()) : TEXT.underWay);
    } catch {
      onNotice(TEXT.notRecorded);
    } finally {
      isPressed.current = false;
      setAwaited(false);
    }
  }

  return {
    target,
    draft,
    show: (text) => compose(text, opening, conversation).shown,
    hasOpenThread,
    authors,
    author,
    showsAuthor: authors.length > 1 || (author !== undefined && (chosenId ?? author.id) !== author.id),
    accountId: author && accountsOf(author.id, conversation.repository, snapshot.accounts)[0]?.id,
    tokenHint:
      author && !obstacles.reply ? tokenHint(conversation.repository, author.id, snapshot.accounts) : undefined,
    obstacles,
    lengthError,
    newWriters: [...new Set(added.map(({ handle }) => handle))],
    failed,
    isSending,
    press: (press) => void send(press),
  };
}
