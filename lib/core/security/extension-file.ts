/** Reads a file that is packaged with the extension. It uses no extension API, since a Worker has none. */
export async function readExtensionFile(path: string): Promise<Uint8Array> {
  // Browsers reject a request for a missing file without naming it.
  const response = await fetch(`/${path}`).catch(() => undefined);
  if (!response?.ok) throw new Error(`The extension's file ${path} is missing. Install the extension again.`);
  return new Uint8Array(await response.arrayBuffer());
}
