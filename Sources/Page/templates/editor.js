import { address, post } from "../common/api.js";
import { button, checkbox, element, fill, labelled, photoButton } from "../common/dom.js";
import { explain, percent, reasons, say, shown } from "../common/words.js";
import { adoptConditions, whenOf } from "./conditions.js";
import { cleaned, fieldForm, lack } from "./field-form.js";
import { Shapes } from "./shapes.js";
import { makeStage } from "./stage.js";

// No template's name can start like this. A record's id may follow, to start from its photo.
export const newTemplate = "+";
const restMilliseconds = 350;

// As the template file has them.
const fieldsOf = (entries) => entries.map((entry) => cleaned({ ...entry.field, when: whenOf(entry) }));

class Editor {
  // `open` makes the server's draft, also anew once the server has let it go.
  // For a new template, `mirror` says whether the photo has been turned round, which entries were made before that,
  // and how to go on the other way round.
  constructor(root, draft, open, mirror = null) {
    const base = draft.template || { photo: "reference", mirrored: mirror.isUndone };
    Object.assign(this, { draft, open, mirror, base });
    this.shapes = new Shapes(draft, (isRearranged) => this.changed(isRearranged));
    this.stage = makeStage(draft, (query) => address(`drafts/${this.draft.id}/photo`, query), this.shapes);
    this.list = element("ul", { class: "stack" });
    [this.searching, this.problem] = [element("div", { role: "status" }), element("div", { role: "alert" })];
    for (const field of this.base.fields || []) this.shapes.add(field, true).formerName = field.name;
    adoptConditions(this.shapes.entries);
    if (mirror) this.shapes.addMirrored(mirror.entries);
    const title = element("h1", {}, this.base.name || say("templates.new"));
    const side = element("div", { class: "stack" }, this.saveForm(), this.searching, this.list, this.searchForm());
    fill(root, title, element("div", { class: "columns editor" }, this.stage.node, side));
    this.changed(true);
    if (!draft.template) this.search({});
  }

  async call(path, body) {
    try {
      return await post(`drafts/${this.draft.id}/${path}`, body);
    } catch (error) {
      if (error.code !== "not-found") throw error;
      this.draft = await this.open();
      return post(`drafts/${this.draft.id}/${path}`, body);
    }
  }

  form(label, input, submit, onsubmit, ...more) {
    const send = async (event) => {
      event.preventDefault();
      submit.disabled = true;
      await onsubmit(input.value.trim());
      submit.disabled = false;
    };
    const line = element("div", { class: "row controls" }, labelled(label, input), submit);
    return element("form", { class: "card stack", onsubmit: send }, line, more);
  }

  searchForm() {
    const input = element("input", { required: true, name: "wanted", autocomplete: "off" });
    return this.form(say("editor.wanted"), input, element("button", {}, say("editor.find")), (value) =>
      this.search({ value }),
    );
  }

  saveForm() {
    const input = element("input", { required: true, name: "template", autocomplete: "off", value: this.base.name });
    const warning = this.base.references && element("small", {}, say("editor.references"));
    const submit = element("button", { class: "primary" }, say("save"));
    const mirrored = checkbox(say("editor.mirrored"), this.base.mirrored, (checked) => this.setMirrored(checked));
    return this.form(say("editor.name"), input, submit, (name) => this.save(name), mirrored, warning, this.problem);
  }

  // A saved template's photo is the right way round already.
  async setMirrored(isMirrored) {
    this.base.mirrored = isMirrored;
    if (!this.mirror) return;
    try {
      // Turning a photo twice would compress it twice.
      const draft = await (isMirrored ? this.call("mirror") : this.mirror.openPhoto());
      const entries = this.shapes.entries.filter((entry) => entry.isOn);
      clearTimeout(this.timer);
      this.mirror.goOn(draft, isMirrored, entries);
    } catch (error) {
      this.complain(explain(error));
    }
  }

  async search(wanted) {
    const tell = (text, tone) => fill(this.searching, element("p", { class: `note ${tone}` }, text));
    tell(say("editor.searching"), "working");
    try {
      const { findings } = await this.call("search", wanted);
      for (const { field, value, label } of findings) {
        const words = (label || "").toLowerCase().match(/\p{L}+/gu);
        const name = field.identifies ? "serial" : words && field.kind === "number" ? words.join("_") : "reading";
        Object.assign(this.shapes.add({ ...field, name }, Boolean(wanted.value)), { found: value });
      }
      tell(findings.length ? say("editor.found", { count: findings.length }) : say("editor.notFound"), "");
      // Drawing the list anew would take the focus from someone who is typing in it.
      this.list.append(...this.shapes.entries.slice(this.list.children.length).map((entry) => this.item(entry)));
      this.changed(false);
    } catch (error) {
      tell(explain(error), "bad");
    }
  }

  item(entry) {
    const { shapes } = this;
    const isChosen = entry === shapes.chosen;
    const onchange = ({ target }) => {
      entry.isOn = target.checked;
      shapes.choose(entry.isOn ? entry : null);
    };
    const label = say("editor.use", { name: entry.found || entry.field.name });
    entry.summary = button("", () => shapes.choose(isChosen ? null : entry), {
      class: "summary grow",
      "aria-expanded": String(isChosen),
    });
    return element(
      "li",
      { class: `card entry stack${isChosen ? " chosen" : ""}` },
      element(
        "div",
        { class: "row" },
        element("input", { type: "checkbox", checked: entry.isOn, "aria-label": label, onchange }),
        entry.summary,
      ),
      isChosen && entry.isOn && fieldForm(entry, shapes),
    );
  }

  summarize() {
    for (const entry of this.shapes.entries) {
      const { field, isOn, reading, found, summary } = entry;
      const lacking = isOn && lack(entry);
      const codes = entry.conditions.map(({ code }) => code).join(", ");
      const page = codes && say("editor.when", { codes });
      const value = isOn && reading ? reading.value : found || null;
      const verdict =
        reading && (reasons(reading.flags).join(" ") || say("record.sure", { share: percent(reading.confidence) }));
      const isOnOtherPage = isOn && reading === null;
      const headline = isOnOtherPage ? "–" : shown(value);
      fill(
        summary,
        element("b", { class: "large" }, lacking ? "?" : headline),
        element(
          "small",
          {},
          [isOn ? field.name : say(`kind.${field.kind}`), page, lacking || (isOn && verdict)]
            .filter(Boolean)
            .join(" · "),
        ),
      );
    }
  }

  changed(isRearranged) {
    if (isRearranged) {
      const controls = () => [...this.list.querySelectorAll("input, select, button")];
      const { activeElement } = document;
      const row = [...this.list.children].findIndex((item) => item.contains(activeElement));
      const place = controls().indexOf(activeElement);
      fill(
        this.list,
        this.shapes.entries.map((entry) => this.item(entry)),
      );
      const heir =
        activeElement.tagName === "SELECT"
          ? controls()[place]
          : row >= 0 && this.list.children[row] && this.list.children[row].querySelector("button");
      if (row >= 0 && heir) heir.focus();
    }
    this.summarize();
    this.stage.update();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.readBack(), restMilliseconds);
  }

  // One request at a time; what changes meanwhile is read when it returns.
  async readBack() {
    const entries = this.shapes.entries.filter((entry) => entry.isOn && !lack(entry));
    const template = { name: "draft", photo: "draft", fields: fieldsOf(entries) };
    if (this.isReading || !entries.length || JSON.stringify(template) === this.lastRead) return;
    Object.assign(this, { isReading: true, lastRead: JSON.stringify(template) });
    this.list.setAttribute("aria-busy", "true");
    const answer = await this.call("reading", { template }).catch((error) => ({ error, fields: [] }));
    const unmatched = { value: null, flags: answer.flags || ["unreadable"] };
    for (const entry of entries) {
      const isOnOtherPage = entry.conditions.length && answer.fields.length;
      entry.reading = answer.fields.find(({ name }) => name === entry.field.name) || (isOnOtherPage ? null : unmatched);
    }
    this.complain(answer.error && explain(answer.error));
    this.list.removeAttribute("aria-busy");
    this.isReading = false;
    this.summarize();
    await this.readBack();
  }

  complain(text) {
    fill(this.problem, text && element("p", { class: "note bad" }, text));
  }

  async save(name) {
    const entries = this.shapes.entries.filter((entry) => entry.isOn);
    const obstacle = entries.length ? entries.map(lack).find(Boolean) : say("editor.noField");
    if (obstacle) return this.complain(obstacle);
    const template = {
      ...this.base,
      references: undefined,
      name,
      fields: fieldsOf(entries),
    };
    const renamed = entries.filter(({ formerName, field }) => formerName && formerName !== field.name);
    try {
      await this.call("template", {
        template,
        renamed: Object.fromEntries(renamed.map(({ formerName, field }) => [formerName, field.name])),
      });
      return location.assign("#/templates");
    } catch (error) {
      return this.complain(explain(error));
    }
  }
}

// `openPhoto` makes a draft of the photo as it was taken.
async function beginTemplate(root, openPhoto) {
  const openMirrored = async () => post(`drafts/${(await openPhoto()).id}/mirror`);
  const goOn = (draft, isUndone, entries) =>
    new Editor(root, draft, isUndone ? openMirrored : openPhoto, { isUndone, entries, openPhoto, goOn });
  return goOn(await openPhoto(), false, []);
}

export async function showEditor(root, { subject }) {
  if (!subject.startsWith(newTemplate)) {
    const open = () => post(`templates/${encodeURIComponent(subject)}/drafts`);
    return new Editor(root, await open(), open);
  }
  const recordId = subject.slice(newTemplate.length);
  if (recordId) return beginTemplate(root, () => post(`records/${encodeURIComponent(recordId)}/drafts`));
  const status = element("div", { role: "status" });
  const receive = ([file]) => {
    fill(status, element("p", { class: "note working" }, say("round.sending")));
    beginTemplate(root, () => post("drafts", file)).catch((error) =>
      fill(status, element("p", { class: "note bad" }, explain(error))),
    );
  };
  const picker = photoButton(say("editor.photo"), { primary: true }, receive);
  return fill(
    root,
    element(
      "div",
      { class: "card empty" },
      element("h1", {}, say("templates.new")),
      element("p", {}, say("templates.hint")),
      picker,
      status,
    ),
  );
}
