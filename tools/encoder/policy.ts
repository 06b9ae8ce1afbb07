import { type PreparedEncoder, prepareEncoder } from './prepare';

/** The encoder for a build or a test run. `RADAR_ENCODER` says whether that may, or must, do without it. */
export async function encoderIfAvailable(): Promise<PreparedEncoder | null> {
  const choice = process.env.RADAR_ENCODER;
  if (choice === 'off') return null;
  if (choice && choice !== 'required')
    throw new Error(`RADAR_ENCODER is "${choice}". Set it to "off" or "required", or unset it.`);

  const prepared = await prepareEncoder();
  if (!('unavailable' in prepared)) return prepared;
  if (choice === 'required') throw new Error(`The encoder is required, and cannot be built. ${prepared.unavailable}`);
  console.error(
    `\nThe encoder cannot be built. ${prepared.unavailable}\n` +
      'Going on with the n-gram model alone, which is less accurate, above all outside English.\n',
  );
  // Later steps of this command, and the processes that it starts, then neither try again nor repeat the message.
  process.env.RADAR_ENCODER = 'off';
  return null;
}
