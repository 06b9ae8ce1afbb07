// The time to check 10,000 changed lines.
import { expect } from '@playwright/test';
import { builtUrl, launchBare } from './built';
import { medianOf } from './median';

const FILES = 100;
const METHODS = 6;
const RUNS = 9;

function method(n: number, hasNext: boolean): string {
  return `
  @Get('orders/${n}/:id')
  async read${n}(@Param('id') id: string, @Query() query: { status?: string; page: number }): Promise<Summary[]> {
    const orders = await this.prisma.order.findMany({ where: { customerId: id }, take: 50, skip: query.page * 50 });
    const open = orders.filter(({ status, total }) => total > 0 && (!query.status || status === query.status));
    const summaries: Summary[] = [];
    for (const order of open) {
      try {
        const rate = await fetch(\`https://rates.example.com/\${order.currency}\`, { signal: AbortSignal.timeout(500) });
        summaries.push({ id: order.id, total: rate.ok ? order.total * Number(await rate.text()) : order.total });
      } catch (error) {
        this.logger.warn('The rate could not be read', { error, order: order.id });
      }
    }
    return ${hasNext ? `summaries.length ? summaries : this.next.read${n}(id, query)` : 'summaries'};
  }`;
}

/** A controller of 100 lines, which calls the next. With `more`, it has one violation. */
function controller(n: number, more: string): string {
  const hasNext = n < FILES - 1;
  return `import { Controller, Get, Logger, Param, Query } from '@nestjs/common';
import { PrismaClient } from '@prisma/client';
${hasNext ? `import { Orders${n + 1} } from '../part${n + 1}/orders';` : ''}

export interface Summary { id: string; total: number }

@Controller()
export class Orders${n} {
  constructor(private prisma: PrismaClient, private logger: Logger${hasNext ? `, private next: Orders${n + 1}` : ''}) {}${Array.from({ length: METHODS }, (_, each) => method(each, hasNext)).join('')}
${more}}`;
}

/** `firstMs` includes the browser's compiling of the check, which a page pays for once. */
export async function measureDebt(runs = RUNS): Promise<{ medianMs: number; firstMs: number }> {
  const filesWith = (more: string): Record<string, string> =>
    Object.fromEntries(Array.from({ length: FILES }, (_, n) => [`src/part${n}/orders.ts`, controller(n, more)]));
  const [base, head] = [filesWith(''), filesWith('  all() { return this.prisma.order.findMany(); } ')];
  expect(Object.values(head).join('\n').split('\n')).toHaveLength(10_000);
  const url = await builtUrl('scripts/bench/check-all.ts');
  const browser = await launchBare();
  try {
    const page = await browser.newPage();
    const built = await page.evaluateHandle<typeof import('./check-all')>(`import(${JSON.stringify(url)})`);
    let firstMs = 0;
    const medianMs = await medianOf(runs, async () => {
      const { milliseconds, violations } = await built.evaluate(
        ({ checkAll }, files) => checkAll(files.base, files.head),
        { base, head },
      );
      expect(violations).toBe(FILES);
      firstMs ||= milliseconds;
      return milliseconds;
    });
    return { medianMs, firstMs };
  } finally {
    await browser.close();
  }
}
