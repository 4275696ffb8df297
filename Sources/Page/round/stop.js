// One meter's row on the round.
import { address, announceChange, get } from "../common/api.js";
import { action } from "../common/dialog.js";
import { badge, button, dotted, element, fill, labelled, link, photoButton, row } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { day, say, typedNumber, valueWithUnit } from "../common/words.js";
import { outbox } from "../offline/outbox.js";
import { askForValue, decide } from "../review/decisions.js";
import { fieldOf, taken } from "../review/record.js";
import { delay, isTrusted, outcome } from "./outcome.js";
import { noteNobodyHome, noteReplacement, typeValue } from "./visits.js";

const tones = { "done": "good", "in-doubt": "warn", "retake": "bad", "nobody-home": "bad", "overdue": "bad" };

// What waits in the outbox counts already, since the person has been there.
export function progressOf(stop, items) {
  const waiting = items.filter((item) => item.state !== "sent" && item.state !== "refused").pop();
  if (!waiting) return stop.progress;
  return waiting.path.endsWith("/missed") ? "nobody-home" : "waiting";
}

export const isDone = (progress) => ["done", "in-doubt", "waiting"].includes(progress);

// `input` holds what the person has read on the meter. That goes with these photos, and with no later one.
export const receivePhotos = (stop, wasJustTaken, input) => async (files) => {
  const value = input && typedNumber(input.value);
  if (input) input.value = "";
  for (const file of files) await outbox.addPhoto(file, stop, wasJustTaken, value);
};

function crop(record, name, width, kind) {
  const src = address(`records/${record.id}/crop`, { field: name, width });
  return element("img", { class: kind, src, alt: "", loading: "lazy", onerror: (event) => event.target.remove() });
}

// It is made once and then updated, since a camera that is open would lose the photo of a replaced button.
export class StopRow {
  constructor(stop, session) {
    Object.assign(this, { stop, isOffice: session.access === "full" });
    [this.facts, this.last] = [element("div", { class: "fill" }), element("div", { class: "last" })];
    this.results = element("div", { class: "stack", "aria-live": "polite" });
    this.slot = element("div");
    const label = (key) => `${say(key)}: ${stop.meter}`;
    const typed =
      session.access === "account" &&
      element("input", { name: "value", inputmode: "decimal", autocomplete: "off", maxlength: 20 });
    const camera = photoButton(
      icon("camera"),
      { takes: true, primary: true, kind: "square", label: label("round.take") },
      receivePhotos(stop, true, typed),
    );
    const entries = [
      ["round.type", typeValue],
      ["progress.nobody-home", noteNobodyHome],
      ["round.replaced", noteReplacement],
    ];
    const more = row(
      photoButton(
        say("round.choose"),
        { multiple: true, label: label("round.choose") },
        receivePhotos(stop, false, typed),
      ),
      this.isOffice && entries.map(([key, enter]) => button(say(key), () => enter(this.stop))),
    );
    more.classList.add("more", "closed");
    const toggle = button(icon("more"), () => toggle.setAttribute("aria-expanded", !more.classList.toggle("closed")), {
      "class": "square quiet",
      "aria-label": label("round.more"),
      "aria-expanded": "false",
    });
    const medium = icon(stop.medium || "other", stop.medium && say(`medium.${stop.medium}`));
    const summary = element("div", { class: "summary-line" }, medium, this.facts, this.last, camera, toggle);
    const value = typed && labelled(say("tenant.value"), typed);
    this.node = element("li", { class: "stop" }, summary, value, more, this.results, this.slot);
  }

  update(stop, items) {
    // Drawing it anew would fetch its pictures again.
    const look = JSON.stringify([
      stop,
      items.map((item) => [item.id, item.state, item.isKept, item.error && item.error.code]),
    ]);
    if (look === this.look) return;
    Object.assign(this, { stop, look });
    const progress = progressOf(stop, items);
    this.node.dataset.progress = progress;
    const missing = (stop.missing || []).join(", ");
    const due = progress === "left" && stop.due && say("due.on", { date: day(stop.due) });
    const visit = stop.missed ? dotted(day(stop.missed.at), stop.missed.note) : due;
    fill(
      this.facts,
      row(element("h3", {}, stop.meter), this.badge(progress)),
      element("small", {}, dotted(stop.account, stop.serial, missing && say("due.missing", { registers: missing }))),
      visit && element("small", {}, visit),
    );
    const last = stop.last_read;
    const field = last && last.fields.find(({ value }) => value !== null);
    fill(
      this.last,
      last && last.crop && crop(last, last.crop, 240, "strip"),
      field && element("span", {}, element("b", {}, valueWithUnit(field)), element("small", {}, day(last.local_time))),
    );
    this.last.title = last ? taken(last) : "";
    const newest = items[items.length - 1];
    const isOpen = ["in-doubt", "retake"].includes(progress);
    const record = newest ? newest.record : isOpen && stop.last_try;
    const isOld = progress === "left" && !missing && record && last && record.id === last.id;
    fill(
      this.results,
      items.filter((item) => item.state !== "sent").map(delay),
      record && this.outcome(record),
      isOld && element("small", {}, say("round.old", { date: day(record.local_time) })),
    );
  }

  badge(progress) {
    if (progress !== "left") return badge(say(`progress.${progress}`), tones[progress] || "");
    return this.stop.state === "overdue" && badge(say("progress.overdue"), tones.overdue);
  }

  outcome(record) {
    if (!this.isOffice || record.status === "rejected") return outcome(record);
    const review = !isTrusted(record) && link(say("round.review"), `#/review/${record.id}`);
    if (record.meter !== this.stop.meter) return outcome(record, review);
    const canConfirm = !isTrusted(record) && !record.needs_retake && record.fields.every(({ value }) => value !== null);
    const pictured = [this.stop.last_try, this.stop.last_read].find(
      (known) => known && known.id === record.id && known.crop,
    );
    return outcome(
      record,
      canConfirm && pictured && crop(record, pictured.crop, 720, "crop"),
      row(
        canConfirm &&
          action(say("round.confirm"), () => this.decide(record, () => ({ action: "accept" })), { class: "primary" }),
        action(say("round.correct"), () => this.decide(record, (details) => this.correction(details))),
        review,
      ),
    );
  }

  async correction(record) {
    const doubt = record.doubts.find(({ about }) => about === "field");
    const typed = await askForValue(this.slot, fieldOf(record, doubt ? doubt.field : record.main_field));
    return typed && { action: "correct", ...typed };
  }

  async decide(shown, choose) {
    const record = await get(`records/${shown.id}`);
    // Nobody may vouch for a value that they have not seen.
    const isSame = shown.fields.every(({ name, value }) => (fieldOf(record, name) || {}).value === value);
    const decision = isSame && (await choose(record));
    if (isSame && !(decision && (await decide(this.slot, record, decision)))) return;
    outbox.forgetAnswers((item) => item.stop === this.stop.key);
    announceChange(this.stop.key);
  }
}
