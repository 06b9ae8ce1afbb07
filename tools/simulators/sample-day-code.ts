// The made-up code that the demo's threads are on.
import type { Files } from './git';
import type { Place } from './places';

export interface SampleFile {
  path: string;
  /** Absent for a new file. */
  before?: string;
  after: string;
}

/** Takes a diff of the whole file, in which every line that is not empty starts with `+`, `-` or a space. */
function changedFile(path: string, diff: string): SampleFile {
  const lines = diff.replace(/^\n/, '').split('\n');
  const without = (sign: string): string =>
    lines.flatMap((line) => (line.startsWith(sign) ? [] : line.slice(1))).join('\n');
  return { path, before: without('+'), after: without('-') };
}

function newFile(path: string, text: string): SampleFile {
  return { path, after: text.replace(/^\n/, '') };
}

export function filesOf(side: 'before' | 'after', files: SampleFile[]): Files {
  return Object.fromEntries(files.map((file) => [file.path, file[side] ?? null]));
}

/** Places a thread on the first line of the changed file that has the text, and on the lines after it up to `count`. */
export function on({ path, after }: SampleFile, text: string, count = 1): { path: string; place: Place } {
  const startLine = after.split('\n').findIndex((line) => line.includes(text)) + 1;
  if (!startLine) throw new Error(`${path} has no line with ${text}.`);
  return { path, place: { line: startLine + count - 1, ...(count > 1 && { startLine }) } };
}

export const TOTALS = changedFile(
  'src/orders/totals.ts',
  `
 import type { Discount, Order } from './order';
+import { TotalsCache } from './cache';
 import { taxOn } from './tax';

+const cache = new TotalsCache({ ttlSeconds: 300 });
+
 /** The amount to charge, in the smallest unit of the order's currency. */
 export function totalOf(order: Order): number {
-  const net = order.lines.reduce((sum, line) => sum + line.price * line.quantity, 0);
-  return net + taxOn(net, order.country);
+  const cached = cache.get(order.id);
+  if (cached) return cached;
+
+  const net = order.lines.reduce((sum, line) => sum + line.price * line.quantity, 0);
+  const total = Math.round(net * (1 - order.discountRate)) + taxOn(net, order.country);
+  cache.set(order.id, order.customerId, total);
+  return total;
 }

 export function applyDiscount(order: Order, discount: Discount): void {
   if (discount.expiresAt < Date.now()) throw new Error('The discount has expired.');
-  order.discounts.push(discount);
+  order.discountRate = Math.min(order.discountRate + discount.rate, 1);
 }
`,
);

export const CACHE = newFile(
  'src/orders/cache.ts',
  `
interface Entry {
  total: number;
  expiresAt: number;
}

export class TotalsCache {
  private readonly entries = new Map<string, Entry>();
  private readonly ordersByCustomer = new Map<string, string[]>();

  constructor(private readonly options: { ttlSeconds: number }) {}

  get(orderId: string): number | undefined {
    const entry = this.entries.get(orderId);
    return entry && entry.expiresAt > Date.now() ? entry.total : undefined;
  }

  set(orderId: string, customerId: string, total: number): void {
    const expiresAt = Date.now() + this.options.ttlSeconds;
    this.entries.set(orderId, { total, expiresAt });
    const orderIds = this.ordersByCustomer.get(customerId) ?? [];
    this.ordersByCustomer.set(customerId, [...orderIds, orderId]);
    console.log('cached', orderId, total);
  }
}
`,
);

export const TOTALS_TEST = changedFile(
  'test/totals.test.ts',
  `
 import { expect, it } from 'vitest';
 import { totalOf } from '../src/orders/totals';
 import { sampleOrder } from './orders';

 it('adds tax to the lines', () => {
   expect(totalOf(sampleOrder({ price: 1000 }))).toBe(1200);
 });
+
+it('gives the same total twice', () => {
+  const order = sampleOrder({ price: 1000 });
+  expect(totalOf(order)).toBe(totalOf(order));
+});
`,
);

export const ADDRESS_FORM = changedFile(
  'web/checkout/AddressForm.tsx',
  `
 export function AddressForm({ address, onChange }: Props) {
   const [query, setQuery] = useState('');
+  const [matches, setMatches] = useState<Address[]>([]);
+
+  useEffect(() => {
+    if (query.length < 3) return;
+    lookUpAddress(query).then(setMatches);
+  }, [query]);

   return (
     <fieldset>
-      <input name="street" value={address.street} onChange={onChange} />
+      <input name="street" value={query} onChange={(event) => setQuery(event.target.value)} />
+      {matches.map((match) => (
+        <div key={match.id} onClick={() => onChange(match)}>{match.label}</div>
+      ))}
     </fieldset>
   );
 }
`,
);

export const PARCELS = changedFile(
  'workers/parcels.py',
  `
 import logging

 log = logging.getLogger(__name__)


-def sync_parcels(courier, parcels):
-    for parcel in parcels:
-        parcel.update(courier.track(parcel.code))
+def sync_parcels(courier, parcels, batch_size=500):
+    """Ask the courier about many parcels at once."""
+    for start in range(0, len(parcels), batch_size):
+        batch = parcels[start : start + batch_size]
+        try:
+            statuses = courier.track_many([parcel.code for parcel in batch])
+        except Exception:
+            log.warning("tracking failed")
+            continue
+        for parcel, status in zip(batch, statuses):
+            parcel.update(status)
`,
);

export const RETENTION = changedFile(
  'config/retention.yml',
  `
 logs:
   application:
     keep_days: 14
   audit:
-    keep_days: 14
+    keep_days: 30
     storage: cold
`,
);

export const WEBHOOKS = changedFile(
  'workers/webhooks.py',
  `
 def deliver(hook, event):
-    post(hook.url, json=event)
+    for attempt in range(MAX_ATTEMPTS):
+        response = post(hook.url, json=event, timeout=10)
+        if response.ok:
+            return
+        sleep(2**attempt)
`,
);

export const TAX = changedFile(
  'src/Tax.cs',
  `
 namespace Billing;

 public static class Tax
 {
     public static decimal Of(Invoice invoice)
     {
-        return Math.Round(invoice.Net * invoice.Rate, 2);
+        // The tax office rounds each line, and not the total.
+        return invoice.Lines.Sum(line => Math.Round(line.Net * line.Rate, 2));
     }

     public static decimal Of(CreditNote note) => Math.Round(note.Net * note.Rate, 2);
 }
`,
);

export const REMINDERS = newFile(
  'src/Reminders/ReminderJob.cs',
  `
namespace Billing.Reminders;

public sealed class ReminderJob(BillingContext db, IMailer mailer)
{
    public async Task RunAsync(CancellationToken cancel)
    {
        var cutoff = DateTime.Now.AddDays(-14);
        var overdue = await db.Invoices
            .Where(invoice => invoice.PaidAt == null && invoice.DueAt < cutoff)
            .ToListAsync(cancel);

        foreach (var invoice in overdue)
        {
            await mailer.SendReminderAsync(invoice, cancel);
            invoice.RemindedAt = DateTime.UtcNow;
        }

        await db.SaveChangesAsync(cancel);
    }
}
`,
);

export const REMINDERS_MIGRATION = newFile(
  'db/0042_reminders.sql',
  `
ALTER TABLE invoices ADD reminded_at datetime2 NULL;

CREATE INDEX ix_invoices_due
    ON invoices (due_at)
    INCLUDE (paid_at, reminded_at);
`,
);

export const QUEUE_ALERT = changedFile(
  'alerts/queue.yml',
  `
 groups:
   - name: queues
     rules:
+      - alert: QueueTooDeep
+        expr: sum by (queue) (queue_messages_ready) > 1000
+        labels:
+          severity: page
+        annotations:
+          summary: A queue is not being drained
       - alert: ConsumerDown
         expr: queue_consumers == 0
         for: 2m
`,
);

export const PROBE = changedFile(
  'probe/probe.go',
  `
 package probe

 // Check reports whether the service answers.
-func Check(url string) error {
-	response, err := http.Get(url)
+func Check(ctx context.Context, url string) error {
+	ctx, _ = context.WithTimeout(ctx, 30*time.Second)
+	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
 	if err != nil {
 		return err
 	}
+	response, err := client.Do(request)
+	if err != nil {
+		return fmt.Errorf("probe failed: %v", err)
+	}
 	defer response.Body.Close()
 	if response.StatusCode != http.StatusOK {
 		return ErrUnhealthy
 	}
 	return nil
 }
`,
);
