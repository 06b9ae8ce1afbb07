/** Called after every scan. */
export async function warnOfExpiry(): Promise<void> {}
