/**
 * The forge refused a write for a reason that a better token would not mend. `prohibited` means that the user may not
 * do this here.
 */
export class WriteRefusal extends Error {
  constructor(readonly kind: 'prohibited' | 'pending-review') {
    super(kind);
  }
}
