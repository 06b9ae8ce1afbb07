/** Ends a failed script with its message and that status, without a stack trace to read through. */
export async function runScript(script: () => Promise<void>, status = 1): Promise<void> {
  try {
    await script();
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exit(status);
  }
}
