import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { hasSharedData, NEEDS_SHARED_DATA, shared } from '@/tests/support/shared';
import { readCases } from '@/tools/cases/cases';
import { BUILD_FOLDER } from '@/tools/driver/launch';
import { openSection } from '@/tools/driver/radar';
import { serveCase } from '@/tools/simulators/github/cases';
import { expect, itemsIn, marksOn, test } from './support/radar';
import { WIDE } from './support/wide';

const COUNT = 120;
const VIEWER = 'the-viewer';

/** One person of each conversation becomes the viewer, so that every one of them is about the same user. */
function asSeenByViewer(line, index) {
  const { viewers, expected, pr } = JSON.parse(line);
  const person =
    expected.find(({ blocking }) => blocking)?.viewer ?? (index % 2 ? pr.author : viewers[index % viewers.length]);
  const renamed = line.replace(new RegExp(`(?<=["@])${person}(?![\\w-])`, 'g'), VIEWER);
  return JSON.stringify({ ...JSON.parse(renamed), viewers: [VIEWER] });
}

// The full build has the encoder exactly where `evaluate` has it.
test.use({ ownBrowser: true, folder: BUILD_FOLDER });

test(
  `popup, badge and highlights show what \`evaluate\` gives (${NEEDS_SHARED_DATA})`,
  WIDE,
  async ({ github, radar }, testInfo) => {
    test.skip(!hasSharedData);
    test.setTimeout(360_000);
    const lines = readFileSync(shared('conversations/labelled.jsonl'), 'utf8').trim().split('\n');
    const file = testInfo.outputPath('cases.jsonl');
    writeFileSync(
      file,
      lines
        .filter((_, index) => index % 5 === 0)
        .slice(0, COUNT)
        .map(asSeenByViewer)
        .join('\n'),
    );
    const output = execFileSync(process.execPath, ['--import', 'tsx', 'scripts/evaluate.ts', file], {
      encoding: 'utf8',
    });
    const evaluated = output
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));

    const cases = await readCases(file);
    expect(cases).toHaveLength(COUNT);
    for (const each of cases) serveCase(github, each);
    await radar.setUp(undefined, github.token(VIEWER));
    await openSection(radar.settings, 'scans');
    await radar.settings.getByLabel('Pull requests opened').selectOption('At any time');

    const itemsOf = ({ id }) => evaluated.filter((item) => item.case === id);
    const waiting = cases.filter((each) => itemsOf(each).length > 0);
    expect(waiting.length).toBeGreaterThan(30);
    await expect.poll(radar.badge, { timeout: 120_000 }).toBe(String(waiting.length));
    expect(await radar.badgeIsRed()).toBe(evaluated.some(({ blocking }) => blocking));

    await radar.scan();
    const popup = await radar.openPopup();
    const shown = (await itemsIn(popup)).map(({ pull, url, high }) => `${pull} ${url.match(/\d+$/)} ${high}`);
    const wanted = waiting.flatMap((each) =>
      itemsOf(each).map(({ id }) => `${each.source} ${id} ${itemsOf(each).some(({ blocking }) => blocking)}`),
    );
    expect(shown.sort()).toEqual(wanted.sort());

    // They would read the store again after every page.
    await Promise.all([popup.close(), radar.settings.close()]);
    const page = await radar.context.newPage();
    for (const each of cases) {
      const reads = () => github.requests.filter(({ name }) => name === 'ConversationAt').length;
      const before = reads();
      await page.goto(each.source);
      // The page asks for a fresh read only after it has drawn what is stored, so no marks means none.
      await expect.poll(reads, { intervals: [20] }).toBeGreaterThan(before);
      await expect(marksOn(page), each.source).toHaveCount(itemsOf(each).length);
      for (const { id, blocking } of itemsOf(each)) {
        const mark = `[data-pr-feedback-radar="${blocking ? 'blocking' : 'awaiting'}"]`;
        await expect(page.locator(`${mark}[id$="-${id}"], ${mark}:has(#discussion_r${id})`), each.source).toHaveCount(
          1,
        );
      }
    }
  },
);
