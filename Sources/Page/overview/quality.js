// How well this home's photos are read.
import { badge, dotted, element, entry, link, list, section } from "../common/dom.js";
import { percent, say } from "../common/words.js";

const mostMeters = 5;

const shares = ({ photos, hands_off: handsOff, corrected }) =>
  say("quality.shares", { handsOff: percent(handsOff / photos), corrected: percent(corrected / photos) });

const meterRow = (row) =>
  entry(
    link(row.meter || row.template, `#/meters/${row.key}`),
    [dotted(say("quality.photos", { count: row.photos }), shares(row))],
    row.worth_teaching && badge(say("quality.teach"), "warn"),
  );

export function qualitySection(quality) {
  if (quality.photos === 0) return null;
  const checks = say(quality.checked > 0 ? "quality.checks" : "quality.noChecks", quality);
  const total = entry(
    shares(quality),
    [dotted(say("quality.photos", { count: quality.photos }), checks)],
    quality.hands_off > quality.checked && link(say("quality.check"), "#/review/sample", "button"),
  );
  const rows = quality.meters.map(meterRow);
  const rest =
    rows.length > mostMeters &&
    element("details", {}, element("summary", {}, say("quality.others")), list(rows.slice(mostMeters)));
  return section(say("quality"), list([total, ...rows.slice(0, mostMeters)]), rest);
}
