// The browser's database for what waits to be sent. Safari closes it unasked, after the camera or a spell in the
// background, and sometimes never answers. So each use may open it anew, and has a deadline.

const patienceMilliseconds = 10000;
let opening = null;

const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
    setTimeout(() => reject(new Error("the store does not answer")), patienceMilliseconds);
  });

// Each brings the database to the next version. Once released, it never changes: append another.
const migrations = [
  (database) => database.createObjectStore("outbox", { keyPath: "id" }),
  // Every item gets its path, and a photo is kept under `bytes`.
  (database, transaction) => {
    const items = transaction.objectStore("outbox").openCursor();
    items.onsuccess = () => {
      if (!items.result) return;
      const { id, query, stop, file } = items.result.value;
      if (file) items.result.update({ id, path: "photos", query, stop, bytes: file });
      items.result.continue();
    };
  },
];

async function open() {
  const request = indexedDB.open("readout", migrations.length);
  request.onupgradeneeded = ({ oldVersion }) =>
    migrations.slice(oldVersion).forEach((migrate) => migrate(request.result, request.transaction));
  const database = await finished(request);
  // A newer page in another tab could not migrate while this connection is open.
  database.onversionchange = () => database.close();
  return database;
}

async function attempt(use) {
  try {
    opening = opening || open();
    const transaction = (await opening).transaction("outbox", "readwrite", { durability: "strict" });
    const request = use(transaction.objectStore("outbox"));
    await finished(transaction);
    return request.result;
  } catch (error) {
    opening = null;
    throw error;
  }
}

// Resolves only once the change is on the disk. `use` makes one request of the store.
export const stored = (use) => attempt(use).catch(() => attempt(use));
