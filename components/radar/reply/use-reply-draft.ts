import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ReplyActions } from '@/lib/features/radar/replies/actions';
import type { Draft, ReplyTarget } from '@/lib/features/radar/replies/types';

export interface ReplyDraft {
  text: string;
  /** The last change could not be stored. */
  isUnsaved: boolean;
  /** The user whom the text is to be sent as, if one has been chosen. */
  userId: string | undefined;
  edit(text: string): void;
  /** Fills the field with a text that becomes a draft only when the user changes or sends it. */
  suggest(text: string): void;
  /** Empties the field, if it holds nothing but a suggested text. */
  dropSuggestion(): void;
  chooseUser(id: string): void;
  /** Empties the field, if it still holds the text that was sent. */
  clear(sent: string): void;
  /** Shows the text to the rest of this page and to the others. */
  share(): void;
}

/** Saves every keystroke, but has the pages read the store again only when a draft begins, ends or is left. */
export function useReplyDraft(target: ReplyTarget, stored: Draft | undefined, actions: ReplyActions): ReplyDraft {
  const [text, setText] = useState(stored?.text ?? '');
  const [userId, setUserId] = useState(stored?.userId);
  const [isUnsaved, setUnsaved] = useState(false);
  const editedAt = useRef(0);
  const isSuggested = useRef(false);
  const isShared = useRef(true);
  const lastStored = useRef(stored);

  // Another tab may have changed the draft, or sent it. What was typed here since then stays.
  useLayoutEffect(() => {
    if (stored && stored.at > editedAt.current) {
      isSuggested.current = false;
      setText(stored.text);
      setUserId(stored.userId);
    } else if (!stored && lastStored.current && lastStored.current.at >= editedAt.current) setText('');
    lastStored.current = stored;
  }, [stored?.at]);

  function share(): void {
    if (!isShared.current) void actions.showDrafts();
    isShared.current = true;
  }
  useLayoutEffect(() => share, []);

  function save(edited: string, chosenId: string | undefined): void {
    const hadDraft = !isSuggested.current && text.trim() !== '';
    isSuggested.current = false;
    setText(edited);
    setUserId(chosenId);
    editedAt.current = Math.max(Date.now(), editedAt.current + 1, (stored?.at ?? 0) + 1);
    isShared.current = false;
    actions.saveDraft({ ...target, text: edited, userId: chosenId, at: editedAt.current }).then(
      () => {
        setUnsaved(false);
        if (hadDraft !== (edited.trim() !== '')) void actions.showDrafts();
      },
      () => setUnsaved(true),
    );
  }

  return {
    text,
    userId,
    isUnsaved,
    edit: (edited) => save(edited, userId),
    suggest(suggested) {
      isSuggested.current = true;
      setText(suggested);
    },
    dropSuggestion() {
      if (isSuggested.current) setText('');
    },
    chooseUser: (id) => save(text, id),
    clear: (sent) => setText((current) => (current === sent ? '' : current)),
    share,
  };
}
