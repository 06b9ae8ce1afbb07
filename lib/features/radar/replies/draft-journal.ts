// A page that closes loses the database writes that it has queued, so each keystroke is first put into `localStorage`,
// which is synchronous. An entry stays there only until the database has it.
import { changeReplies, saveDraft } from './store';
import type { Draft } from './types';

const PREFIX = 'draft|';

export async function saveTypedDraft(draft: Draft): Promise<void> {
  const entry = JSON.stringify(draft);
  try {
    localStorage.setItem(PREFIX + draft.key, entry);
  } catch {
    // A text that is too large for `localStorage` still goes to the database.
  }
  await saveDraft(draft);
  if (localStorage.getItem(PREFIX + draft.key) === entry) forgetTypedDraft(draft.key);
}

/** Keeps a draft that has been sent or discarded from being recovered. */
export function forgetTypedDraft(key: string): void {
  localStorage.removeItem(PREFIX + key);
}

/** Saves what a closed page left behind. Returns whether there was anything. */
export async function recoverDrafts(): Promise<boolean> {
  const entries = Object.entries<string>(localStorage).filter(([name]) => name.startsWith(PREFIX));
  for (const [name, entry] of entries) {
    const draft: Draft = JSON.parse(entry);
    await changeReplies(async (tx) => {
      const drafts = tx.objectStore('drafts');
      const stored = await drafts.get(draft.key);
      if (!stored || stored.at < draft.at) await (draft.text.trim() ? drafts.put(draft) : drafts.delete(draft.key));
    });
    if (localStorage.getItem(name) === entry) localStorage.removeItem(name);
  }
  return entries.length > 0;
}
