import { statSync } from 'node:fs';
import { resolve } from 'node:path';

/** Adds the usage to whatever is wrong with a command's arguments. */
export function withUsage<Read>(usage: string, read: () => Read): Read {
  try {
    return read();
  } catch (error) {
    // Node's advice on arguments that begin with a dash only confuses.
    throw new Error(`${(error as Error).message.replace(/ To specify a positional.*/s, '')}\n${usage}`);
  }
}

export function oneFolder([typed, another]: string[]): string {
  if (!typed || another) throw new Error('Name one folder.');
  // npm runs a script from the project's own folder.
  const folder = resolve(process.env.INIT_CWD ?? '', typed);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`${folder} is not a folder.`);
  return folder;
}
