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

function open() {
  const request = indexedDB.open("readout", 1);
  request.onupgradeneeded = () => request.result.createObjectStore("outbox", { keyPath: "id" });
  return finished(request);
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
