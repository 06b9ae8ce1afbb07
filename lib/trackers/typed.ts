import { readServerUrl } from '../addresses/servers';
import type { TrackerField, TrackerName, TypedTracker } from '../model/tracker';

/** Printable ASCII without spaces, which a header can carry. */
const WORD = /^[!-~]{1,2000}$/;

/** Tidies what was typed, or names the first field that will not do. */
export function readTypedTracker(name: TrackerName, typed: TypedTracker): TypedTracker | { mistyped: TrackerField } {
  const url = readServerUrl(typed.url)?.href;
  if (!url) return { mistyped: 'url' };
  const key = typed.key?.trim();
  if (key ? !WORD.test(key) : key === '' && name !== 'backlog-md') return { mistyped: 'key' };
  if (name !== 'jira') return { url, key };

  const site = readServerUrl((typed.site ?? '').trim().replace(/^(?!\w+:)/, 'https://'))?.origin;
  if (!site) return { mistyped: 'site' };
  const email = typed.email?.trim();
  if (email && !(WORD.test(email) && /^[^:@]+@[^:@]+$/.test(email))) return { mistyped: 'email' };
  return { url, key, site, ...(email && { email }) };
}
