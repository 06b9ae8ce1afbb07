/** Opens a resource, calls `lend` with it, and closes it once `lend` has resolved. */
type Provider<Resource> = (lend: (resource: Resource) => Promise<void>) => Promise<void>;

/** Runs work that may need the resource, and can get it by calling `open`. */
type Borrow<Resource> = <Result>(work: (open: () => Promise<Resource>) => Promise<Result>) => Promise<Result>;

/** Lets overlapping work share one resource, which is opened when it is first needed and closed after the last work. */
export function shareResource<Resource>(provide: Provider<Resource>): Borrow<Resource> {
  let borrowers = 0;
  let current: { resource: Promise<Resource>; close(): Promise<void> } | undefined;

  function start(): NonNullable<typeof current> {
    let giveBack: () => void;
    let closed: Promise<void>;
    const givenBack = new Promise<void>((resolve) => {
      giveBack = resolve;
    });
    const resource = new Promise<Resource>((resolve, reject) => {
      closed = provide((opened) => {
        resolve(opened);
        return givenBack;
      }).catch(reject);
    });
    return {
      resource,
      close() {
        giveBack();
        return closed;
      },
    };
  }

  return async (work) => {
    borrowers++;
    try {
      return await work(() => {
        current ??= start();
        return current.resource;
      });
    } finally {
      if (--borrowers === 0) {
        const last = current;
        current = undefined;
        await last?.close();
      }
    }
  };
}
