import { get } from "../common/api.js";
import { action } from "../common/dialog.js";
import { badge, dotted, element, empty, fill, heading, link, row } from "../common/dom.js";
import { csvDownloads, exportName } from "../common/downloads.js";
import { icon } from "../common/icons.js";
import { longList } from "../common/long-list.js";
import { day, isNumber, placeOf, say, valueWithUnit } from "../common/words.js";
import { addMeter } from "./meter-forms.js";

function meterRow(series) {
  const field = series.latest && series.latest.fields.find(({ value }) => isNumber(value));
  const title = row(
    element("h3", {}, series.meter || series.template),
    !series.in_service && badge(say("meter.retired"), ""),
    series.flagged > 0 && badge(say("meter.flagged", { count: series.flagged }), "warn"),
  );
  const when = element("small", {}, series.latest ? day(series.latest.local_time) : say("meter.neverRead"));
  const facts = dotted(series.account, series.flat && series.location, series.serial);
  return element(
    "li",
    {},
    element(
      "a",
      { class: "line", href: `#/meters/${series.key}` },
      icon(series.medium || "other", series.medium && say(`medium.${series.medium}`)),
      element("div", { class: "fill" }, title, element("small", {}, facts)),
      element("div", { class: "figure" }, field && element("b", {}, valueWithUnit(field)), when),
    ),
  );
}

export async function showMeters(root) {
  const { meters } = await get("meters");
  const hasPlaces = meters.some(placeOf);
  const rows = longList({
    groupOf(series) {
      if (!series.meter) return say("meters.templates");
      return placeOf(series) || (hasPlaces ? say("noLocation") : "");
    },
    wordsOf: (series) => [
      ...[series.meter, series.template, series.account, placeOf(series)],
      ...[series.location, series.serial, series.tariff],
    ],
    nodeOf: meterRow,
  });
  rows.show(meters);
  const exports = [...new Set(meters.map(exportName))].map((template) => [
    `${template}.csv`,
    "export.csv",
    { template },
  ]);
  fill(
    root,
    heading(say("view.meters"), action(say("meter.add"), addMeter, { class: "primary" })),
    meters.length
      ? [row(rows.search), rows.node, csvDownloads(exports)]
      : empty(say("meters.none"), say("meters.none.hint"), link(say("begin.meters"), "#/import", "button primary")),
  );
}
