// What each machine did in the shifts of a day or a week.
import { get } from "../common/api.js";
import { badge, dotted, element, empty, fill, heading, labelled, link, row, select } from "../common/dom.js";
import { download } from "../common/downloads.js";
import { addDays, dated, days, decimal, explain, say, unit, wallClock } from "../common/words.js";
import { usageChart } from "./chart.js";

const lengths = { day: 1, week: 7 };
const summaryKeys = ["least", "greatest", "mean", "last"];

const figure = (text) => (text === null ? "–" : decimal(text));

const withUnit = (field) => field.field + (field.unit ? ` (${unit(field.unit)})` : "");

function shiftName({ from, to }) {
  const start = dated(wallClock(from), { weekday: "short", day: "numeric", month: "numeric" });
  return `${start} ${from.slice(11, 16)}–${to.slice(11, 16)}`;
}

// The day itself, or the Monday of its week.
function firstDay({ date, length }) {
  const daysSinceMonday = (new Date(wallClock(date)).getUTCDay() + 6) % 7;
  return length === "week" ? addDays(date, -daysSinceMonday) : date;
}

// Each has a heading, a text for each shift, and perhaps a total.
function columnsOf({ counters, values, shifts }) {
  const counted = counters.map((counter) => ({
    title: withUnit(counter),
    texts: counter.rows.map(({ usage }) => figure(usage)),
    total: [
      element("b", {}, decimal(counter.total)),
      counter.missing > 0 &&
        element("small", {}, say("shifts.partly", { known: shifts.length - counter.missing, all: shifts.length })),
    ],
  }));
  const measured = values.flatMap((value) => {
    const column = (key, title) => ({ title, texts: value.rows.map((summary) => figure(summary[key])) });
    // Where each shift is read once, all four are the same.
    if (value.rows.every(({ readings }) => readings < 2)) return [column("last", withUnit(value))];
    return summaryKeys.map((key) => column(key, `${withUnit(value)}, ${say(`shifts.${key}`)}`));
  });
  return [...counted, ...measured];
}

function table(machine) {
  const columns = columnsOf(machine);
  const line = (tag, first, cellOf) =>
    element(
      "tr",
      {},
      element(tag, {}, first),
      columns.map((column) => element(tag, {}, cellOf(column))),
    );
  const lines = machine.shifts.map((shift, index) => {
    const doubt = shift.flagged > 0 && [" ", badge(say("meter.flagged", { count: shift.flagged }), "warn")];
    return line("td", [shiftName(shift), doubt], ({ texts }) => texts[index]);
  });
  const sum = machine.counters.length > 0 && line("td", element("b", {}, say("shifts.together")), ({ total }) => total);
  const head = line("th", say("shifts.shift"), ({ title }) => title);
  return element(
    "div",
    { class: "shift-table", tabindex: 0, role: "group", "aria-label": machine.meter },
    element("table", {}, element("thead", {}, head), element("tbody", {}, lines, sum)),
  );
}

// The use of its first counter, or without one the mean of its first value.
function charted({ counters, values }) {
  if (counters.length) return { title: withUnit(counters[0]), rows: counters[0].rows };
  if (!values.length) return null;
  const rows = values[0].rows.map((summary) => ({ ...summary, usage: summary.mean, flagged_records: [] }));
  return { title: `${withUnit(values[0])}, ${say("shifts.mean")}`, rows };
}

function card(machine) {
  const chart = charted(machine);
  const plot = element("div", { class: "plot" });
  const span = [machine.shifts[0].from, machine.shifts[machine.shifts.length - 1].to].map(wallClock);
  const node = element(
    "section",
    { class: "card stack" },
    element("h2", {}, link(dotted(machine.meter, machine.location), `#/meters/${machine.key}`)),
    chart && [element("small", {}, chart.title), plot],
    table(machine),
  );
  return { node, draw: () => chart && fill(plot, usageChart(plot.clientWidth, span, chart.rows, shiftName, [])) };
}

export async function showShifts(root, { session, subject, signal }) {
  const choices = { date: /^\d{4}-\d\d-\d\d$/.test(subject) ? subject : session.today, length: "week" };
  const body = element("div", { class: "stack" });
  let cards = [];
  let latest = 0;
  const redraw = () => cards.forEach(({ draw }) => draw());

  async function load() {
    const turn = ++latest;
    const from = firstDay(choices);
    const period = { from, to: addDays(from, lengths[choices.length]) };
    const { machines } = await get("shifts", period);
    if (turn !== latest) return;
    cards = machines.map(card);
    const files = ["pdf", "xlsx"].map((kind) => download(say(`shifts.${kind}`), `shifts.${kind}`, period));
    fill(
      body,
      machines.length
        ? [row(element("b", { class: "fill" }, days(period)), row(files)), cards.map(({ node }) => node)]
        : empty(say("shifts.none"), say("shifts.none.hint")),
    );
    redraw();
  }

  const choose = (name) => (value) => {
    if (!value) return;
    choices[name] = value;
    load().catch((error) => fill(body, element("p", { class: "note bad", role: "alert" }, explain(error))));
  };
  const date = element("input", {
    type: "date",
    name: "date",
    value: choices.date,
    onchange: ({ target }) => choose("date")(target.value),
  });
  const options = Object.keys(lengths).map((name) => [name, say(`shifts.${name}`)]);
  const controls = [
    labelled(say("meter.period"), select(options, choices.length, choose("length"))),
    labelled(say("column.date"), date),
  ];
  fill(root, heading(say("view.shifts")), element("div", { class: "row controls" }, controls), body);
  addEventListener("resize", redraw, { signal });
  await load();
}
