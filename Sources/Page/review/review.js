import { announceChange, get, post } from "../common/api.js";
import { badge, button, dotted, element, empty, fill } from "../common/dom.js";
import { explain, say, shown, valueWithUnit } from "../common/words.js";
import { answers, question } from "./answers.js";
import { confirmed, decide } from "./decisions.js";
import { closeUps, decisionHistory, fieldOf, nextReading, photo, statusBadge, taken, why } from "./record.js";

// Shows one record after another, and takes decisions by button or by key.
class Desk {
  // A queue holds the records of one status, and moves on from each that loses it. A single record has none.
  constructor(root, ids, queuedStatus, signal) {
    Object.assign(this, { ids, queuedStatus, position: 0, steps: [], shortcuts: new Map() });
    this.slot = element("div");
    this.notice = element("div", { role: "status", class: "toast" });
    this.body = element("div", { tabindex: -1, class: "desk" });
    fill(root, this.notice, this.body);
    addEventListener("keydown", (event) => this.press(event), { signal });
  }

  press(event) {
    const action = this.shortcuts.get(event.key);
    if (!action || this.isBusy || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    // On a button or a link, Enter means that one.
    if (event.key === "Enter" && event.target.closest("a, button, summary")) return;
    event.preventDefault();
    this.perform(action);
  }

  async perform(action) {
    if (this.isBusy) return;
    this.isBusy = true;
    this.body.classList.add("busy");
    fill(this.notice);
    try {
      await action();
    } catch (error) {
      const isChanged = error.code === "changed";
      this.tell(isChanged && error.by ? say("review.changedBy", error) : explain(error), "bad");
      if (isChanged) await this.load().catch(() => null);
    }
    this.isBusy = false;
    this.draw();
  }

  tell(text, tone) {
    fill(this.notice, element("p", { class: `note ${tone}` }, text));
  }

  // With a `field`, the question is about that.
  async load(field) {
    const id = this.ids[this.position];
    this.record = id ? await get(`records/${id}`, { field }) : null;
  }

  // After a change to the meter, which may have settled the record.
  async reload() {
    announceChange();
    await this.load();
    if (this.queuedStatus && this.record.status !== "flagged") await this.advance();
  }

  // One decision can clear the flags of later records.
  async advance() {
    const from = this.position;
    try {
      do {
        this.position += 1;
        await this.load();
      } while (this.record && this.record.status !== this.queuedStatus);
    } catch (error) {
      this.position = from;
      throw error;
    }
  }

  async save(decision) {
    const answer = decision && (await decide(this.slot, this.record, { action: "correct", ...decision }));
    if (!answer) return;
    const { record } = answer;
    this.record = record;
    this.steps.push({ position: this.position, undo: answer.undo });
    announceChange();
    this.tell(say("review.saved", { id: record.id, status: say(`status.${record.status}`) }), "good");
    if (record.could_be_reference && !this.declinesReferences) await this.offerReference();
    if (this.queuedStatus && record.status !== "flagged") await this.advance();
  }

  async offerReference() {
    this.declinesReferences = !(await confirmed(this.slot, [say("review.reference")], say("review.reference.add")));
    if (this.declinesReferences) return;
    await post(`records/${this.record.id}/reference`).then(
      (template) => this.tell(say("review.reference.added", template), "good"),
      (error) => this.tell(explain(error), "bad"),
    );
  }

  async undo() {
    const step = this.steps.pop();
    this.position = step.position;
    if (step.undo) {
      await post(`records/${this.ids[step.position]}/undo`, step.undo).catch((error) => {
        if (error.code !== "changed") this.steps.push(step);
        throw error;
      });
      announceChange();
      this.tell(say("review.undone"), "good");
    }
    await this.load();
  }

  key(key, text, action, kind = "") {
    this.shortcuts.set(key, action);
    const content = [text, element("kbd", { "aria-hidden": "true" }, key)];
    return button(content, () => this.perform(action), { class: kind, "aria-keyshortcuts": key });
  }

  answerButton({ key, text, hint, run, kind }, isMain = false) {
    const words = hint ? element("span", { class: "hinted" }, text, element("small", {}, hint)) : text;
    if (!isMain) return this.key(key, words, run, kind);
    this.shortcuts.set(key, run);
    return this.key("Enter", words, run, "primary");
  }

  // The likeliest answer comes first, and the rare ones stay folded away. Their keys work all the same.
  actions(field) {
    const skip = () => {
      this.steps.push({ position: this.position });
      return this.advance();
    };
    const all = answers(this, field);
    if (this.queuedStatus) all.push({ key: "s", text: say("review.skip"), run: skip, rare: true });
    const main = all.find(({ name }) => name === this.record.prompt.likeliest);
    const others = (areRare) =>
      all
        .filter((answer) => answer !== main && Boolean(answer.rare) === areRare)
        .map((answer) => this.answerButton(answer));
    return element(
      "div",
      { class: "stack answers" },
      this.answerButton(main, true),
      element("div", { class: "row actions" }, others(false), this.undoKey()),
      element(
        "details",
        {},
        element("summary", {}, say("review.more")),
        element("div", { class: "row actions" }, others(true)),
      ),
    );
  }

  undoKey() {
    return this.steps.length > 0 && this.key("u", say("review.undo"), () => this.undo());
  }

  otherFields(field) {
    const { fields } = this.record;
    const choose = (other) => () => this.load(other.name);
    const next = fields[(fields.findIndex(({ name }) => name === field.name) + 1) % fields.length];
    const buttons = fields
      .filter(({ name }) => name !== field.name)
      .map((other) => {
        const text = [
          element("small", {}, other.name),
          element(other.flags.length ? "mark" : "span", {}, valueWithUnit(other)),
        ];
        if (this.record.prompt.about === "template") return element("span", { class: "stack" }, text);
        return other === next ? this.key("f", text, choose(other)) : button(text, () => this.perform(choose(other)));
      });
    return buttons.length > 0 && element("div", { class: "row picks" }, buttons);
  }

  draw() {
    const { record } = this;
    this.shortcuts.clear();
    this.body.classList.remove("busy");
    if (!record) {
      const none = this.queuedStatus === "accepted" ? "review.noSample" : "review.none";
      const title = say(this.ids.length ? "review.last" : none);
      fill(this.body, empty(title, say("review.none.hint")), element("div", { class: "row" }, this.undoKey()));
      return;
    }
    const field = fieldOf(record, record.prompt.field);
    const facts = dotted(
      this.queuedStatus && say("review.place", { place: this.position + 1, count: this.ids.length }),
      say("record.number", record),
      record.location,
      taken(record),
      record.sent_by && say("record.sentBy", { name: record.sent_by }),
      record.typed_value && say("record.typed", { value: shown(record.typed_value) }),
      record.sent_for && record.sent_for !== record.meter && say("record.sentFor", { meter: record.sent_for }),
    );
    const panel = element(
      "section",
      { class: "card stack" },
      field && [closeUps(record, field), nextReading(record, field)],
      why(record.prompt.reasons),
      element("h2", { class: "question" }, question(record, field)),
      this.slot,
      this.actions(field),
      field && this.otherFields(field),
    );
    fill(
      this.body,
      element(
        "div",
        { class: "title" },
        element("h1", {}, record.meter || record.template || record.file),
        statusBadge(record.status),
        record.origin === "estimated" && badge(say("estimated"), "warn"),
        element("p", { class: "muted" }, facts),
      ),
      element(
        "div",
        { class: "columns" },
        panel,
        element("div", { class: "stack" }, photo(record), decisionHistory(record)),
      ),
    );
    this.body.focus({ preventScroll: true });
  }
}

async function open(root, ids, queuedStatus, signal) {
  const desk = new Desk(root, ids, queuedStatus, signal);
  await desk.load();
  desk.draw();
}

export async function showReview(root, { signal }) {
  const { records } = await get("records", { status: "flagged", limit: 1000 });
  announceChange();
  await open(
    root,
    records.map(({ id }) => id),
    "flagged",
    signal,
  );
}

export async function showRecord(root, { subject, signal }) {
  if (subject !== "sample") return open(root, [encodeURIComponent(subject)], null, signal);
  const { records } = await get("sample");
  return open(root, records, "accepted", signal);
}
