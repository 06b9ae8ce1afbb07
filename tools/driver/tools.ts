// The "More tools" page as a user drives it.
import { expect, type Page } from '@playwright/test';
import { TOOLS_HASH } from '@/lib/core/page-links';

/** Turns a tool on or off, in a tab of its own. `page` is any page of the extension. */
export async function switchTool(page: Page, name: 'Backlog' | 'Debt' | 'Review', isOn = true): Promise<void> {
  const tools = await page.context().newPage();
  await tools.goto(new URL(`/dashboard.html${TOOLS_HASH}`, page.url()).href);
  const toggle = tools.getByRole('switch', { name });
  if ((await toggle.isChecked()) !== isOn) await toggle.click();
  await expect(toggle).toBeChecked({ checked: isOn });
  await tools.close();
}
