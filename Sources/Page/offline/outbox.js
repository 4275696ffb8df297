// Photos and typed entries wait here, also across a reload, until the server has said that it has stored them.
import { announceChange, call, get, recall, remember } from "../common/api.js";
import { stored } from "./store.js";

const retryMilliseconds = 10000;
const hopeless = ["bad-photo", "too-large", "refused", "not-found"];
// The server's answers are shown for the rest of a working day, and no more of them than fit any browser's storage.
const answers = { milliseconds: 12 * 3600000, most: 300 };

export const timeOf = (milliseconds) => new Date(milliseconds).toISOString().replace(/\.\d+/, "");

// An item has the `path` to send it to, the key of its `stop` on the round, and either a photo's `query` or `json`.
// Its state is keeping, waiting, sending, sent (with the `record` that it became) or refused (with its `error`).
class Outbox extends EventTarget {
  constructor() {
    super();
    this.items = (recall("answers") || []).filter((item) => Date.now() - item.id < answers.milliseconds);
    this.loading = this.load();
  }

  get unsent() {
    return this.items.filter((item) => ["keeping", "waiting", "sending"].includes(item.state));
  }

  get isAllKept() {
    return this.items.every((item) => item.state === "sent" || item.isKept);
  }

  // One at a time, and without their bytes: a round's photos would not fit a phone's memory.
  async load() {
    try {
      for (const id of await stored((store) => store.getAllKeys())) {
        const { path, query, json, stop } = (await stored((store) => store.get(id))) || {};
        const isNew = path && !this.items.some((item) => item.id === id);
        if (isNew) this.items.push({ id, path, query, json, stop, state: "waiting", isKept: true });
      }
      this.isLoaded = true;
      this.changed();
    } catch (error) {
      this.isLoaded = false;
    }
  }

  // `stop` is the meter on the round, if one was chosen. `value` is what the person has read on it.
  addPhoto(file, stop, wasJustTaken, value) {
    const time = timeOf(wasJustTaken ? Date.now() : file.lastModified);
    const query = { name: file.name, meter: stop && stop.meter, value };
    query[wasJustTaken ? "taken_at" : "modified_at"] = time;
    return this.add({ path: "photos", query, file }, stop);
  }

  async add(entry, stop) {
    const item = { ...entry, id: Date.now() + Math.random(), stop: stop && stop.key, state: "keeping" };
    this.items.push(item);
    this.changed();
    await this.keep(item);
    this.changed(item, { state: "waiting" });
    this.send();
  }

  // A File only points to the camera's own copy, which the phone may delete, so its bytes are what is kept.
  async keep(item) {
    const { id, path, query, json, stop } = item;
    try {
      const bytes = item.file && (await item.file.arrayBuffer());
      if (bytes) item.file = new Blob([bytes]);
      await stored((store) => store.put({ id, path, query, json, stop, bytes }));
      Object.assign(item, { isKept: true, file: null });
    } catch (error) {
      item.isKept = false;
    }
  }

  async photoOf(item) {
    if (item.file) return item.file;
    const kept = await stored((store) => store.get(item.id));
    return kept && new Blob([kept.bytes]);
  }

  async discard(item) {
    this.items = this.items.filter((other) => other !== item);
    await this.forget(item);
    this.changed();
  }

  forgetAnswers(isMeant = () => true) {
    this.items = this.items.filter((item) => item.state !== "sent" || !isMeant(item));
    this.changed();
  }

  async send() {
    if (this.isSending) return;
    this.isSending = true;
    clearTimeout(this.timer);
    await this.loading;
    if (!this.isLoaded) await this.load();
    for (const item of this.items.filter((each) => each.state === "waiting" && !each.isKept)) await this.keep(item);
    // An item that fails for a reason of its own is passed over, so that it holds up no other.
    const tried = new Set();
    const next = () => this.items.find((item) => item.state === "waiting" && !tried.has(item));
    for (let item = next(); item; item = next()) {
      tried.add(item);
      await this.sendOne(item);
      if (item.state === "waiting" && ["offline", "unauthorized", "busy"].includes(item.error.code)) break;
    }
    this.isSending = false;
    if (this.unsent.length) this.askToPersist();
    if (this.unsent.length || !this.isLoaded) this.timer = setTimeout(() => this.send(), retryMilliseconds);
  }

  // Unless it has agreed to this, a browser may clear the store unasked. Some ask the person, so it is tried only once,
  // and only when something has to wait.
  async askToPersist() {
    if (this.isPersistent !== undefined) return;
    this.changed(this, { isPersistent: false });
    const isGranted = navigator.storage && (await navigator.storage.persist().catch(() => false));
    if (isGranted) this.changed(this, { isPersistent: true });
  }

  async sendOne(item) {
    try {
      // A refusal that comes in the middle of a large upload would look like a lost connection.
      const session = await get("session");
      const body = item.json || (await this.photoOf(item));
      // Another tab has sent it.
      if (!body) return await this.discard(item);
      if (body.size > session.photo_bytes) throw Object.assign(new Error(), { code: "too-large" });
      this.changed(item, { state: "sending" });
      // Even a very weak signal carries 10 kB a second. Sending again is harmless.
      const signal = AbortSignal.timeout(Math.round(120000 + (body.size || 0) / 10));
      const answer = await call("POST", item.path, { query: item.query, body, signal });
      await this.forget(item);
      this.changed(item, { state: "sent", record: answer.status && answer, file: null, error: null });
      announceChange(item.stop);
    } catch (error) {
      this.changed(item, { state: hopeless.includes(error.code) ? "refused" : "waiting", error });
    }
  }

  forget(item) {
    return stored((store) => store.delete(item.id)).catch(() => null);
  }

  changed(item = {}, news = {}) {
    Object.assign(item, news);
    remember("answers", this.items.filter((each) => each.state === "sent" && each.record).slice(-answers.most));
    this.dispatchEvent(new Event("change"));
  }
}

export const outbox = new Outbox();
addEventListener("online", () => outbox.send());
document.addEventListener("visibilitychange", () => outbox.unsent.length > 0 && outbox.send());
addEventListener("beforeunload", (event) => outbox.isAllKept || event.preventDefault());
