// One meter, with its charts.
import { get } from "../common/api.js";
import { badge, checkbox, dotted, element, empty, fill, labelled, section, select } from "../common/dom.js";
import { csvDownloads, exportName } from "../common/downloads.js";
import { dated, day, dayLength, decimal, explain, flatName, isoDate, say, unit, wallClock } from "../common/words.js";
import { readingsChart, usageChart } from "./chart.js";
import { meterActions } from "./meter-forms.js";
import { moveRows } from "./moves.js";

// Replacements, moves and new multipliers.
function eventsOf({ details }) {
  if (!details) return [];
  const replacements = details.devices
    .slice(1)
    .map((device) => ({ at: device.installed_at, text: say("event.replaced") }));
  const moves = details.accounts
    .filter(({ from }) => from)
    .map(({ account, from }) => ({ at: from, text: account || say("event.empty") }));
  const multipliers = details.multiplier_changes.map(({ multiplier, from }) => ({
    at: from,
    text: `× ${decimal(multiplier)}`,
  }));
  return [...replacements, ...moves, ...multipliers].sort((one, other) => wallClock(one.at) - wallClock(other.at));
}

// Whole days, months or years round the readings, so that each bar is one that could be billed.
function usagePeriod(points) {
  const [first, last] = [points[0], points[points.length - 1]].map((point) => new Date(wallClock(point.local_time)));
  const days = (last - first) / dayLength;
  const by = days <= 45 ? "day" : days <= 1100 ? "month" : "year";
  const boundary = (time, step) => {
    const [year, month, date] = [time.getUTCFullYear(), time.getUTCMonth(), time.getUTCDate()];
    return isoDate(
      Date.UTC(...{ day: [year, month, date + step], month: [year, month + step], year: [year + step] }[by]),
    );
  };
  return { by, from: boundary(first, 0), to: boundary(last, 1) };
}

function periodName(by, row) {
  return by === "day"
    ? day(row.from)
    : dated(wallClock(row.from), { year: "numeric", month: by === "month" ? "long" : undefined });
}

function usageTable(by, rows) {
  const cells = (row) => [
    periodName(by, row),
    row.usage === null
      ? say("meter.noFigure")
      : dotted(`${decimal(row.usage)} ${unit(row.unit)}`, row.estimated && say("estimated")),
  ];
  const lines = rows.map((row) =>
    element(
      "tr",
      {},
      cells(row).map((cell) => element("td", {}, cell)),
    ),
  );
  return element(
    "details",
    {},
    element("summary", {}, say("meter.table")),
    element("table", {}, element("tbody", {}, lines)),
  );
}

export async function showMeter(root, { session, subject, signal, reload }) {
  const choices = { days: "0", field: null, interpolate: true };
  const [heading, controls, body] = [
    element("div", { class: "title" }),
    element("div", { class: "row controls" }),
    element("div", { class: "stack" }),
  ];
  let redraw = () => null;
  let latest = 0;

  async function load() {
    const turn = ++latest;
    const from = Number(choices.days) > 0 && isoDate(wallClock(session.today) - choices.days * dayLength);
    const series = await get(`meters/${encodeURIComponent(subject)}`, { from, field: choices.field });
    const field = series.fields.find(({ name }) => name === series.field);
    const owner = series.meter ? { meter: series.meter } : { template: series.template };
    const period = series.points.length > 0 && usagePeriod(series.points);
    const query = period && field.cumulative && { ...owner, ...period, interpolate: choices.interpolate };
    const rows = query && (await get("usage", query)).usage.filter((row) => row.field === field.name);
    if (turn !== latest) return series;
    const [readings, usage] = [0, 1].map(() => element("div", { class: "plot" }));
    // A multiplier may give another unit, and bars in two units cannot be compared.
    const usageUnit = rows && rows.length ? rows[rows.length - 1].unit : null;
    const card = (key, symbol, ...content) =>
      element(
        "section",
        { class: "card stack" },
        element("h2", {}, say(key), symbol && ` (${unit(symbol)})`),
        content,
      );
    const thinned =
      series.total > series.points.length && say("meter.thinned", { shown: series.points.length, total: series.total });
    fill(
      body,
      period
        ? card("meter.readings", field.unit, readings, element("small", {}, say("meter.legend"), " ", thinned))
        : empty(say("meter.noReadings"), say("meter.noReadings.hint")),
      query && card("meter.usage", usageUnit, usage, usageTable(period.by, rows)),
      csvDownloads(
        [
          [say("meter.readings"), "export.csv", { ...owner, template: exportName(series), from }],
          query && [say("meter.usage"), "usage.csv", query],
        ].filter(Boolean),
      ),
    );
    redraw = () => {
      if (!body.isConnected) return;
      const span = period && [period.from, period.to].map(wallClock);
      if (period) fill(readings, readingsChart(readings.clientWidth, span, series.points, eventsOf(series)));
      if (!query) return;
      const bars = rows.filter((row) => row.unit === usageUnit);
      fill(
        usage,
        usageChart(usage.clientWidth, span, bars, (row) => periodName(period.by, row), eventsOf(series)),
      );
    };
    redraw();
    return series;
  }

  const choose = (name) => (value) => {
    choices[name] = value;
    load().catch((error) => fill(body, element("p", { class: "note bad", role: "alert" }, explain(error))));
  };
  const actions = element("div", { class: "row" });
  fill(root, heading, actions, controls, body);
  addEventListener("resize", () => redraw(), { signal });
  const series = await load();
  const { account, accounts = [], building, flat, tariff, parent } = series.details || {};
  const terms = [tariff && `${say("column.tariff")} ${tariff}`, parent && `${say("column.parent")} ${parent}`];
  const place = [building, flat && flatName(flat), series.location];
  const facts = [account, ...place, series.serial, series.meter && series.template, ...terms].filter(Boolean);
  if (accounts.length) {
    const moves = element("div", { class: "card moves" }, moveRows({ meter: series.meter }, accounts, reload));
    root.append(section(say(flat ? "moves.ofFlat" : "moves"), moves));
  }
  fill(actions, series.details && meterActions(series, session.today, reload));
  fill(
    heading,
    element("h1", {}, series.meter || series.template),
    !series.in_service && badge(say("meter.retired"), ""),
    element("p", { class: "muted" }, facts.join(" · ")),
  );
  fill(
    controls,
    labelled(
      say("meter.period"),
      select(
        ["0", "365", "30", "2"].map((days) => [days, say(`period.${days}`)]),
        "0",
        choose("days"),
      ),
    ),
    series.fields.length > 1 &&
      labelled(
        say("meter.field"),
        select(
          series.fields.map(({ name }) => [name, name]),
          series.field,
          choose("field"),
        ),
      ),
    series.fields.some((field) => field.cumulative) && checkbox(say("meter.interpolate"), true, choose("interpolate")),
  );
}
