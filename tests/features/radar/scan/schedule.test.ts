import { expect, it, vi } from 'vitest';
import { isScanning, untilScanEnds } from '@/lib/core/locks';
import { pruneIfDue } from '@/lib/features/radar/scan/pruning';
import { afterEachScan, scanNow } from '@/lib/features/radar/scan/schedule';
import browser from '@/tests/support/browser';

it('runs the other jobs after a scan when the badge and some jobs fail', async () => {
  browser.action.setBadgeText.mockRejectedValue(new Error('No badge'));
  const throwing = vi.fn().mockImplementationOnce(() => {
    throw new Error('Thrown');
  });
  const last = vi.fn();
  for (const job of [throwing, vi.fn().mockRejectedValueOnce(new Error('Rejected')), last]) afterEachScan(job);
  await scanNow({ everything: true });
  expect(last.mock.calls).toEqual([[{ everything: true, cycle: expect.any(Object) }]]);
});

it('tells the pages when pruning has released the scan lock, or they would show a scan for ever', async () => {
  const events = [];
  const request = navigator.locks.request.bind(navigator.locks);
  const spies = [
    vi
      .spyOn(navigator.locks, 'request')
      .mockImplementation((name, ...rest) =>
        request(name, ...rest).finally(() => name === 'scan' && events.push('released')),
      ),
    vi.spyOn(browser.runtime, 'sendMessage').mockImplementation(async ({ type }) => void events.push(type)),
  ];
  await pruneIfDue();
  for (const spy of spies) spy.mockRestore();
  expect(events).toEqual(['released', 'changed']);
});

it('does not take waiting for a scan to end for a scan', async () => {
  const waited = untilScanEnds();
  expect(await isScanning()).toBe(false);
  await waited;
});
