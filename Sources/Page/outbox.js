// Photos wait here, also across a reload, until the server has said that it has stored them.
import { announceChange, call, get } from "./api.js";

const retryMilliseconds = 10000;
const hopeless = ["bad-photo", "too-large", "refused"];

const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

const opening = indexedDB.open("readout", 1);
opening.onupgradeneeded = () => opening.result.createObjectStore("outbox", { keyPath: "id" });
const database = finished(opening);

async function stored(use) {
  const transaction = (await database).transaction("outbox", "readwrite");
  const request = use(transaction.objectStore("outbox"));
  await finished(transaction);
  return request.result;
}

// An item's state is waiting, sending, sent (with its record) or refused (with its error).
class Outbox extends EventTarget {
  constructor() {
    super();
    this.items = [];
    this.loading = stored((store) => store.getAll())
      .then((kept) => this.items.unshift(...kept.map((item) => ({ ...item, state: "waiting", isKept: true }))))
      .catch(() => 0);
  }

  get unsent() {
    return this.items.filter((item) => item.state === "waiting" || item.state === "sending");
  }

  // `stop` is the meter on the round, if one was chosen.
  async add(file, stop, wasJustTaken) {
    const time = new Date(wasJustTaken ? Date.now() : file.lastModified).toISOString().replace(/\.\d+/, "");
    const query = { name: file.name, meter: stop && stop.meter, [wasJustTaken ? "taken_at" : "modified_at"]: time };
    const item = { id: Date.now() + Math.random(), file, query, stop: stop && stop.key, state: "waiting" };
    // A full or private browser still sends the photo, but would lose it on closing.
    item.isKept = await stored((store) => store.put(item)).then(
      () => true,
      () => false,
    );
    this.items.push(item);
    this.changed();
    this.send();
  }

  async discard(item) {
    this.items.splice(this.items.indexOf(item), 1);
    await this.forget(item);
    this.changed();
  }

  async send() {
    if (this.isSending) return;
    this.isSending = true;
    clearTimeout(this.timer);
    await this.loading;
    // A photo that the server fails on is passed over, so that it holds up no other.
    const tried = new Set();
    const next = () => this.unsent.find((item) => !tried.has(item));
    for (let item = next(); item; item = next()) {
      tried.add(item);
      await this.sendOne(item);
      if (item.state === "waiting" && item.error.code !== "failed") break;
    }
    this.isSending = false;
    if (this.unsent.length) this.timer = setTimeout(() => this.send(), retryMilliseconds);
  }

  async sendOne(item) {
    try {
      // A refusal that comes in the middle of a large upload would look like a lost connection.
      const session = await get("session");
      if (item.file.size > session.photo_bytes) throw Object.assign(new Error(), { code: "too-large" });
      this.changed(item, { state: "sending" });
      // Even a very weak signal carries 10 kB a second. Sending again is harmless.
      const signal = AbortSignal.timeout(Math.round(120000 + item.file.size / 10));
      const record = await call("POST", "photos", { query: item.query, body: item.file, signal });
      await this.forget(item);
      this.changed(item, { state: "sent", record, file: null, error: null });
      announceChange();
    } catch (error) {
      this.changed(item, { state: hopeless.includes(error.code) ? "refused" : "waiting", error });
    }
  }

  forget(item) {
    return stored((store) => store.delete(item.id)).catch(() => null);
  }

  changed(item = {}, news = {}) {
    Object.assign(item, news);
    this.dispatchEvent(new Event("change"));
  }
}

export const outbox = new Outbox();
addEventListener("online", () => outbox.send());
addEventListener("beforeunload", (event) => outbox.unsent.some((item) => !item.isKept) && event.preventDefault());
