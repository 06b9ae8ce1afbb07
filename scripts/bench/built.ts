import { build } from 'vite';

/** The address of a module as a production build has it. `tsx` names every closure as it is made, which would be timed too. */
export async function builtUrl(entry: string): Promise<string> {
  const result = await build({
    configFile: false,
    logLevel: 'silent',
    build: { write: false, target: 'es2023', lib: { entry, formats: ['es'] } },
  });
  const [bundle] = [result].flat();
  if (!bundle || !('output' in bundle)) throw new Error(`${entry} was not built.`);
  return `data:text/javascript;base64,${Buffer.from(bundle.output[0].code).toString('base64')}`;
}
