import { encoderIfAvailable } from '../../tools/encoder/policy';

/** The first download takes longer than a test may, and each worker would start its own. */
export default async function prepare() {
  await encoderIfAvailable();
}
