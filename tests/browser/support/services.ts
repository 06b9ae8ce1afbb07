import { ChannelsSimulator } from '../../simulators/channels';
import { ModelsSimulator } from '../../simulators/models';
import { startNetwork } from '../../simulators/network';
import { test as base } from './radar';

export const test = base.extend({
  channels: ({ browserName: _ }, use) => use(new ChannelsSimulator()),
  models: ({ browserName: _ }, use) => use(new ModelsSimulator()),
  async network({ forges, channels, models }, use) {
    const network = await startNetwork([...Object.values(forges), channels, models]);
    await use(network);
    await network.close();
  },
});

/** What the clipboard holds, as plain text and as HTML. */
export async function paste(page) {
  const pasted = page.evaluate(
    () =>
      new Promise((resolve) => {
        document.onpaste = ({ clipboardData }) =>
          resolve(['text/plain', 'text/html'].map((type) => clipboardData.getData(type)).join());
      }),
  );
  await page.evaluate(() => {});
  await page.keyboard.press('ControlOrMeta+v');
  return pasted;
}
