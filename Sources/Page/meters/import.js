// Takes a list from a file. It first shows what would change, and how each column is taken.
import { announceChange, post } from "../common/api.js";
import { action } from "../common/dialog.js";
import {
  badge,
  element,
  entry,
  fill,
  heading,
  labelled,
  link,
  list,
  note,
  row,
  section,
  select,
} from "../common/dom.js";
import { days, explain, money, named, reason, say, word } from "../common/words.js";

// The columns that a heading can be taken as.
const columns = {
  meters: [
    ...["id", "serial", "medium", "location", "account", "account_from", "account_address", "account_email", "tariff"],
    ...["tariff_from", "building", "flat", "parent", "share", "last_reading", "last_reading_on", "previous_reading"],
    ...["previous_reading_on", "field", "replaced_on", "old_device_reading", "new_device_reading", "multiplier"],
    ...["multiplier_from", "multiplier_unit", "schedule", "unit", "template", "resets_on", "calibrated_until"],
  ],
  readings: ["meter", "taken_at", "time", "value", "field", "previous_reading", "previous_reading_on", "note"],
  flats: ["building", "flat", "area", "persons", "account", "account_from"],
  accounts: ["account", "address", "email", "language"],
  tariffs: ["tariff", "item", "from", "until", "price", "per", "field", "tax"],
  costs: ["building", "item", "first_day", "last_day", "amount", "key", "tax", "invoice"],
  payments: ["account", "date", "amount", "building", "monthly"],
};
const nextPlaces = {
  meters: "#/meters",
  readings: "#/meters",
  flats: "#/flats",
  accounts: "#/accounts",
  tariffs: "#/tariffs",
  costs: "#/costs",
  payments: "#/payments",
};
const choices = {
  encoding: ["windows-1250", "windows-1252", "iso-8859-2", "utf-16"],
  date_order: ["dmy", "mdy", "ymd"],
  decimal_mark: ["comma", "point"],
};
const mostProblemsShown = 20;
// What becomes of a column that means nothing to readout.
const spareUses = { meters: "your own column", accounts: "your own column" };
const settledByOptions = [
  ...["not-utf8", "ambiguous-date", "ambiguous-year", "ambiguous-number"],
  ...["needs-sensor", "row-without-meter"],
];

function changeRow({ kind, name, is_new: isNew, details }) {
  const texts = details.map((detail) => {
    const values = [detail.old, detail.new || "–"]
      .filter(Boolean)
      .map((text) => (detail.name === "medium" ? named("medium", text) : text));
    return `${named("column", detail.name)}: ${values.join(" → ")}`;
  });
  return entry(
    name,
    [texts.join(" · ")],
    badge(say(`change.${kind}`), ""),
    badge(say(isNew ? "change.new" : "change.changed"), isNew ? "good" : "warn"),
  );
}

function billedRow(change) {
  const amounts = [change.old, change.new].map((amount) => (amount === null ? "?" : money(amount)));
  const where = [change.building, days(change)].filter(Boolean).join(" · ");
  return entry(change.account, [where], badge(amounts.join(" → "), "warn"));
}

class Import {
  constructor(root, kind) {
    Object.assign(this, { kind, options: {}, mapped: {}, leftOut: new Set(), turn: 0 });
    this.spareUse = spareUses[kind] || "left out";
    this.result = element("div", { class: "stack", "aria-live": "polite" });
    const input = element("input", {
      type: "file",
      accept: ".xlsx,.ods,.csv,.tsv,.txt",
      onchange: () => this.take(input),
    });
    const kinds = Object.keys(columns).map((name) => [name, say(`import.${name}`)]);
    const what = labelled(
      say("import.what"),
      select(kinds, kind, (name) => location.assign(`#/import/${name}`)),
    );
    const optionControls = Object.entries(choices).map(([name, values]) => {
      const options = [["", say("import.automatic")], ...values.map((value) => [value, named(name, value)])];
      return labelled(
        say(`import.${name}`),
        select(options, "", (value) => this.set(this.options, name, value)),
      );
    });
    this.settings = element(
      "details",
      {},
      element("summary", {}, say("import.options")),
      element(
        "div",
        { class: "row controls" },
        optionControls,
        this.textControl(say("import.sheet"), this.options, "sheet"),
        kind === "readings" && this.textControl(say("import.meter"), this.options, "meter"),
        kind === "readings" && this.textControl(say("import.sensor"), this.options, "sensor"),
      ),
    );
    const picker = element("label", { class: "button primary" }, input, say("import.choose"));
    const card = element(
      "div",
      { class: "card stack" },
      element("div", { class: "row controls" }, what, picker),
      element("small", {}, say(`import.${kind}.hint`)),
      this.settings,
    );
    fill(root, heading(say("view.import")), card, this.result);
  }

  textControl(label, settings, name) {
    return labelled(
      label,
      element("input", {
        value: settings[name],
        onchange: (event) => this.set(settings, name, event.target.value.trim()),
      }),
    );
  }

  // The bytes are held, so that what is imported is what was shown, even if the file is saved again meanwhile.
  async take(input) {
    const [file] = input.files;
    if (!file) return;
    Object.assign(this, { name: file.name, file: new Blob([await file.arrayBuffer()]), mapped: {} });
    this.leftOut.clear();
    input.value = "";
    this.preview();
  }

  set(settings, name, value) {
    settings[name] = value;
    if (this.file) this.preview();
  }

  send(isDryRun) {
    const mapped = Object.fromEntries(Object.entries(this.mapped).filter(([, theirs]) => theirs));
    return post(`imports/${this.kind}`, this.file, {
      ...this.options,
      columns: JSON.stringify(mapped),
      leave_out: JSON.stringify([...this.leftOut]),
      dry_run: isDryRun,
    });
  }

  async preview() {
    const turn = ++this.turn;
    fill(this.result, note("working", say("import.reading")));
    const content = await this.send(true).then(
      (summary) => this.summary(summary),
      (error) => this.problems(error),
    );
    if (turn === this.turn) fill(this.result, element("h2", {}, this.name), content);
  }

  problems(error) {
    if (!error.reasons) return note("bad", explain(error));
    const codes = error.reasons.map(({ cause }) => cause && cause.code);
    if (codes.some((code) => settledByOptions.includes(code))) this.settings.open = true;
    const unfound = codes[0] === "no-header-row" ? error.cause.required : [];
    const lines = error.reasons.slice(0, mostProblemsShown).map((each) => element("li", {}, reason(each)));
    const headings = [...new Set([...unfound, ...Object.keys(this.mapped)])].map((ours) =>
      this.textControl(say("import.headingOf", { column: named("column", ours) }), this.mapped, ours),
    );
    const unclear = error.reasons
      .filter(({ cause }) => cause && cause.code === "unclear-column")
      .map(({ cause }) => this.columnControl({ heading: cause.heading, use: "" }));
    return [
      note("stack bad", element("strong", {}, say("import.refused")), element("ul", {}, lines)),
      element("div", { class: "row controls" }, unclear, headings),
    ];
  }

  columnControl({ heading: theirs, use }) {
    const uses = new Set([use, ...columns[this.kind], this.spareUse]);
    const options = [...uses].map((ours) => [ours, ours ? named("column", ours) : say("import.undecided")]);
    const choose = (ours) => {
      this.mapped = Object.fromEntries(Object.entries(this.mapped).filter(([, other]) => other !== theirs));
      this.leftOut.delete(theirs);
      if (ours === this.spareUse) this.leftOut.add(theirs);
      else this.mapped[ours] = theirs;
      this.preview();
    };
    const control = labelled(theirs, select(options, use, choose));
    control.classList.toggle("muted", use === this.spareUse);
    return control;
  }

  summary(summary) {
    const confirm = async () => {
      const done = await this.send(false);
      this.file = null;
      announceChange();
      fill(
        this.result,
        note("good", say("import.done"), " ", say("import.counts", done)),
        row(link(say("import.look"), nextPlaces[this.kind], "button primary")),
      );
    };
    const unlisted = summary.change_count - summary.changes.length;
    return [
      row(
        element("b", { class: "fill" }, say("import.counts", summary)),
        summary.change_count > 0 && action(say("import.confirm"), confirm, { class: "primary" }),
      ),
      summary.skipped > 0 && element("small", {}, say("import.skipped", { count: summary.skipped })),
      summary.warning_phrases.map((warning) => note("warn", word(warning))),
      summary.billed.length > 0 &&
        section(
          say("import.billed"),
          element("small", {}, say("import.billed.hint")),
          list(summary.billed.map(billedRow)),
        ),
      section(
        say("import.columns"),
        element(
          "div",
          { class: "card mapping" },
          summary.columns.map((column) => this.columnControl(column)),
        ),
      ),
      summary.changes.length > 0 && section(say("import.changes"), list(summary.changes.map(changeRow))),
      unlisted > 0 && element("small", {}, say("import.unlisted", { count: unlisted })),
    ];
  }
}

export const showImport = (root, { subject }) =>
  new Import(root, Object.keys(columns).includes(subject) ? subject : "meters");
