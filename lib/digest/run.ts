export const DIGEST_ALARM = 'digest';
/** Called when the worker starts, and after any change of settings. */
export async function keepDigestAlarm(): Promise<void> {}
/** Called after every scan. The digest's alarm starts a scan. */
export async function sendDueDigest(): Promise<void> {}
/** The worker's side of the `send-digest` message. */
export async function sendDigestNow(): Promise<void> {}
