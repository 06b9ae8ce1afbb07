/** Writes a dump as the database, with no help from the extension's own schema. Self-contained, to run in a page too. */
export async function restoreDatabase({ name, version, stores }) {
  const settled = (request) =>
    new Promise((resolve, reject) =>
      Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }),
    );
  const deletion = indexedDB.deleteDatabase(name);
  // Queued right behind the deletion, so that nothing can open the database in between.
  const opening = indexedDB.open(name, version);
  opening.onupgradeneeded = () => {
    for (const [storeName, { keyPath, records }] of Object.entries(stores)) {
      const store = opening.result.createObjectStore(storeName, { keyPath });
      for (const { key, value } of records) store.put(value, keyPath ? undefined : key);
    }
  };
  await settled(deletion);
  (await settled(opening)).close();
}

/** The reverse of `restoreDatabase`. */
export async function dumpDatabase(name) {
  const settled = (request) =>
    new Promise((resolve) => Object.assign(request, { onsuccess: () => resolve(request.result) }));
  const db = await settled(indexedDB.open(name));
  const stores = {};
  for (const storeName of db.objectStoreNames) {
    const store = db.transaction(storeName).objectStore(storeName);
    const [keys, values] = await Promise.all([settled(store.getAllKeys()), settled(store.getAll())]);
    stores[storeName] = { keyPath: store.keyPath, records: keys.map((key, index) => ({ key, value: values[index] })) };
  }
  db.close();
  return { name, version: db.version, stores };
}
