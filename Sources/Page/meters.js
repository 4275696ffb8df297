import { address, get } from "./api.js";
import { readingsChart, usageChart } from "./chart.js";
import { badge, checkbox, element, empty, fill, grouped, labelled, select } from "./dom.js";
import { taken } from "./record.js";
import { dated, day, decimal, explain, isNumber, language, say, unit, valueWithUnit, wallClock } from "./words.js";

const dayLength = 86400000;
const isoDate = (time) => new Date(time).toISOString().slice(0, 10);

// Links whose CSV dialect can be chosen. Czech spreadsheets expect semicolons and decimal commas.
function downloads(files) {
  const links = element("span", { class: "row" });
  const offer = (dialect) =>
    fill(
      links,
      files.map(([text, path, query]) =>
        element("a", { class: "button", href: address(path, { ...query, dialect }) }, text),
      ),
    );
  const dialects = ["rfc4180", "spreadsheet"];
  const usual = dialects[language === "cs" ? 1 : 0];
  offer(usual);
  const choice = select(
    dialects.map((name) => [name, say(`dialect.${name}`)]),
    usual,
    offer,
  );
  return element(
    "section",
    {},
    element("h2", {}, say("meter.downloads")),
    element("div", { class: "card row controls" }, labelled(say("meter.dialect"), choice), links),
  );
}

function meterCard(series) {
  const field = series.latest && series.latest.fields.find(({ value }) => isNumber(value));
  return element(
    "li",
    {},
    element(
      "a",
      { class: "card stack", href: `#/meters/${series.key}` },
      element(
        "div",
        { class: "row" },
        element("h3", { class: "grow" }, series.meter || series.template),
        !series.in_service && badge(say("meter.retired"), ""),
        series.flagged > 0 && badge(say("meter.flagged", { count: series.flagged }), "warn"),
      ),
      field && element("b", { class: "large" }, valueWithUnit(field)),
      element("small", {}, series.latest ? taken(series.latest) : say("meter.neverRead")),
    ),
  );
}

// Meters with no template share one export.
const exportName = (series) => series.template || "_meters";

export async function showMeters(root) {
  const { meters } = await get("meters");
  const templates = [...new Set(meters.map(exportName))];
  fill(
    root,
    element("h1", {}, say("tab.meters")),
    grouped(meters, (series) => series.location || "").map(([location, group]) =>
      element(
        "section",
        {},
        element("h2", {}, location || say("noLocation")),
        element("ul", { class: "cards" }, group.map(meterCard)),
      ),
    ),
    meters.length
      ? downloads(templates.map((template) => [`${template}.csv`, "export.csv", { template }]))
      : empty(say("meters.none"), say("meters.none.hint")),
  );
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
    row.usage === null ? say("meter.noFigure") : `${decimal(row.usage)} ${unit(row.unit)}`,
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

export async function showMeter(root, { session, subject, signal }) {
  const choices = { days: "0", field: null, interpolate: false };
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
    const card = (key, ...content) =>
      element(
        "section",
        { class: "card stack" },
        element("h2", {}, say(key), field.unit && ` (${unit(field.unit)})`),
        content,
      );
    const thinned =
      series.total > series.points.length && say("meter.thinned", { shown: series.points.length, total: series.total });
    fill(
      body,
      period
        ? card("meter.readings", readings, element("small", {}, say("meter.legend"), " ", thinned))
        : empty(say("meter.noReadings"), say("meter.noReadings.hint")),
      query && card("meter.usage", usage, usageTable(period.by, rows)),
      downloads(
        [
          [say("meter.readings"), "export.csv", { ...owner, template: exportName(series), from }],
          query && [say("meter.usage"), "usage.csv", query],
        ].filter(Boolean),
      ),
    );
    redraw = () => {
      const span = period && [period.from, period.to].map(wallClock);
      if (period) fill(readings, readingsChart(readings.clientWidth, span, series.points));
      if (query)
        fill(
          usage,
          usageChart(usage.clientWidth, span, rows, (row) => periodName(period.by, row)),
        );
    };
    redraw();
    return series;
  }

  const choose = (name) => (value) => {
    choices[name] = value;
    load().catch((error) => fill(body, element("p", { class: "note bad", role: "alert" }, explain(error))));
  };
  fill(root, heading, controls, body);
  addEventListener("resize", () => redraw(), { signal });
  const series = await load();
  const facts = [series.location, series.serial, series.meter && series.template].filter(Boolean);
  fill(
    heading,
    element("h1", {}, series.meter || series.template),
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
    series.fields.some((field) => field.cumulative) && checkbox(say("meter.interpolate"), false, choose("interpolate")),
  );
}
