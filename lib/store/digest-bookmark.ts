import { database } from './database';

export async function forgetDigestBookmark(): Promise<void> {
  await (await database()).delete('bookmarks', 'digest');
}
