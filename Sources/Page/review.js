import { announceChange, get, post } from "./api.js";
import { askForMeter, askForTemplate, askForTime, askForValue, confirmed, decide } from "./decisions.js";
import { badge, button, element, empty, fill } from "./dom.js";
import { newTemplate } from "./editor.js";
import { closeUp, decisionHistory, fieldOf, neighbours, photo, statusBadge, taken, why } from "./record.js";
import { explain, percent, say, shown, valueWithUnit } from "./words.js";

// Shows one record after another, and takes decisions by button or by key.
class Desk {
  // A queue moves on from each record that is settled.
  constructor(root, ids, isQueue, signal) {
    Object.assign(this, { ids, isQueue, position: 0, steps: [], shortcuts: new Map() });
    this.slot = element("div");
    this.notice = element("div", { role: "status", class: "toast" });
    this.body = element("div", { tabindex: -1, class: "desk" });
    fill(root, this.notice, this.body);
    addEventListener("keydown", (event) => this.press(event), { signal });
  }

  press(event) {
    const action = this.shortcuts.get(event.key);
    if (!action || this.isBusy || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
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

  async load() {
    const id = this.ids[this.position];
    this.record = id ? await get(`records/${id}`) : null;
    this.chosenField = null;
  }

  // One decision can clear the flags of later records.
  async advance() {
    const from = this.position;
    try {
      do {
        this.position += 1;
        await this.load();
      } while (this.record && this.record.status !== "flagged");
    } catch (error) {
      this.position = from;
      throw error;
    }
  }

  async save(decision) {
    const answer = decision && (await decide(this.slot, this.record, { action: "correct", ...decision }));
    if (!answer) return;
    const { record } = answer;
    Object.assign(this, { record, chosenField: null });
    this.steps.push({ position: this.position, undo: answer.undo });
    announceChange();
    this.tell(say("review.saved", { id: record.id, status: say(`status.${record.status}`) }), "good");
    if (record.could_be_reference && !this.declinesReferences) await this.offerReference();
    if (this.isQueue && record.status !== "flagged") await this.advance();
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

  // A reading that was found with no template is vouched for along with the choice of its meter.
  foundValue() {
    const { offer, fields } = this.record;
    return offer ? { values: { [fields[0].name]: fields[0].value } } : {};
  }

  async edit(field) {
    const { record, slot } = this;
    const lacksTemplate = record.doubts.some(({ about }) => about === "template");
    if (!field || (lacksTemplate && !record.offer)) return askForTemplate(slot);
    const value = await askForValue(slot, field);
    if (!value || !lacksTemplate || record.meter) return value;
    const meter = await askForMeter(slot, record);
    return meter && { ...value, ...meter };
  }

  registerKey() {
    const { offer } = this.record;
    if (!offer || !offer.is_new) return false;
    const decision = { meter: offer.meter, register: true, ...this.foundValue() };
    return this.key("n", say("review.newMeter", offer), () => this.save(decision), "primary");
  }

  picks(doubt, field) {
    const runnersUp = field && (!doubt || doubt.about === "field") ? field.runners_up : [];
    const needsMeter = doubt && (doubt.about === "meter" || doubt.about === "template");
    const choices = [
      ...(needsMeter ? this.record.likely_meters : []).map((likely) => ({
        text: likely.meter,
        hint: [likely.location, likely.serial, likely.previous && shown(likely.previous)].filter(Boolean).join(" · "),
        decision: { meter: likely.meter, ...this.foundValue() },
      })),
      ...runnersUp.map(({ value, confidence }) => ({
        text: shown(value),
        hint: percent(confidence),
        decision: { values: { [field.name]: value } },
      })),
    ];
    const buttons = choices.map(({ text, hint, decision }, index) =>
      this.key(String(index + 1), [element("b", {}, text), element("small", {}, hint)], () => this.save(decision)),
    );
    return (
      buttons.length > 0 && element("div", { class: "row picks" }, element("small", {}, say("review.perhaps")), buttons)
    );
  }

  actions(doubt, field) {
    const { record, slot } = this;
    const acceptance = {
      none: { action: "accept" },
      template: record.offer && !record.offer.is_new && { action: "accept" },
      arrival: { action: "accept-arrival" },
      field: field && field.value !== null && { action: "accept-field", field: field.name },
    }[doubt ? doubt.about : "none"];
    const teach = () => location.assign(`#/templates/${newTemplate}${record.id}`);
    const skip = () => {
      this.steps.push({ position: this.position });
      return this.advance();
    };
    return element(
      "div",
      { class: "row actions" },
      acceptance && this.key("a", say("review.accept"), () => this.save(acceptance), "primary"),
      this.registerKey(),
      this.key("e", say("review.edit"), async () => this.save(await this.edit(field))),
      record.offer && this.key("k", say("subject.template"), async () => this.save(await askForTemplate(slot))),
      this.key("r", say("review.reject"), () => this.save({ action: "reject" }), "danger"),
      this.key("m", say("subject.meter"), async () => this.save(await askForMeter(slot, record))),
      this.key("t", say("subject.taken_at"), async () => this.save(await askForTime(slot, record))),
      record.has_photo && !record.template && this.key("l", say("review.teach"), teach),
      this.isQueue && this.key("s", say("review.skip"), skip),
      this.undoKey(),
    );
  }

  undoKey() {
    return this.steps.length > 0 && this.key("u", say("review.undo"), () => this.undo());
  }

  otherFields(field) {
    const { fields } = this.record;
    const choose = (other) => () => (this.chosenField = other.name);
    const next = fields[(fields.findIndex(({ name }) => name === field.name) + 1) % fields.length];
    const buttons = fields
      .filter(({ name }) => name !== field.name)
      .map((other) => {
        const text = [
          element("small", {}, other.name),
          element(other.flags.length ? "mark" : "span", {}, valueWithUnit(other)),
        ];
        if (this.record.offer) return element("span", { class: "stack" }, text);
        return other === next ? this.key("f", text, choose(other)) : button(text, () => this.perform(choose(other)));
      });
    return buttons.length > 0 && element("div", { class: "row picks" }, buttons);
  }

  draw() {
    const { record } = this;
    this.shortcuts.clear();
    this.body.classList.remove("busy");
    if (!record) {
      const title = say(this.ids.length ? "review.last" : "review.none");
      fill(this.body, empty(title, say("review.none.hint")), element("div", { class: "row" }, this.undoKey()));
      return;
    }
    const doubt = this.chosenField ? { about: "field", field: this.chosenField } : record.doubts[0];
    const field = fieldOf(record, (doubt && doubt.field) || record.main_field);
    const place = this.isQueue && say("review.place", { place: this.position + 1, count: this.ids.length });
    const facts = [place, say("record.number", record), record.location, taken(record)];
    const panel = element(
      "section",
      { class: "card stack" },
      field && closeUp(record, field),
      why([...new Set([...(doubt ? doubt.flags : []), ...(field && (!doubt || record.offer) ? field.flags : [])])]),
      this.picks(doubt, field),
      this.slot,
      this.actions(doubt, field),
      field && [neighbours(record, field), this.otherFields(field)],
    );
    fill(
      this.body,
      element(
        "div",
        { class: "title" },
        element("h1", {}, record.meter || record.template || record.file),
        statusBadge(record.status),
        record.origin === "estimated" && badge(say("estimated"), "warn"),
        element("p", { class: "muted" }, facts.filter(Boolean).join(" · ")),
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

async function open(root, ids, isQueue, signal) {
  const desk = new Desk(root, ids, isQueue, signal);
  await desk.load();
  desk.draw();
}

export async function showReview(root, { signal }) {
  const { records } = await get("records", { status: "flagged", limit: 1000 });
  announceChange();
  await open(
    root,
    records.map(({ id }) => id),
    true,
    signal,
  );
}

export const showRecord = (root, { subject, signal }) => open(root, [encodeURIComponent(subject)], false, signal);
