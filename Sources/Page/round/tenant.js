// All that a tenant's link shows.
import { outcomeOf, sumsOf } from "../billing/closing.js";
import { get } from "../common/api.js";
import { badge, dotted, element, entry, fill, grouped, list, section } from "../common/dom.js";
import { download } from "../common/downloads.js";
import { dated, day, days, quantity, say, wallClock } from "../common/words.js";
import { showRound } from "./round.js";

function statementRow(statement) {
  const { from, to, building, final } = statement;
  return entry(
    days(statement),
    [dotted(building, final && say("final")), sumsOf(statement)],
    statement.estimated && badge(say("estimated"), "warn"),
    element("b", {}, outcomeOf(statement)),
    download("PDF", "statements.pdf", { from, to, building, final }, { "aria-label": `PDF: ${days(statement)}` }),
  );
}

function monthTable(title, months) {
  // Only the bars are drawn from binary fractions.
  const max = Math.max(...months.map(({ usage }) => Number(usage))) || 1;
  const rows = months.map(({ from, usage, unit }) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, dated(wallClock(from), { month: "short", year: "numeric" })),
      element("td", {}, element("progress", { "value": Math.max(0, usage), max, "aria-hidden": "true" })),
      element("td", {}, quantity(usage, unit)),
    ),
  );
  return element(
    "div",
    { class: "card stack" },
    element("h3", {}, title),
    element("table", { class: "months" }, element("tbody", {}, rows)),
  );
}

function monthsSection(months) {
  const tables = grouped(months, ({ meter }) => meter).flatMap(([meter, own]) => {
    const registers = grouped(own, ({ field }) => field);
    return registers.map(([field, rows]) => monthTable(dotted(meter, registers.length > 1 && field), rows));
  });
  const hint = element("small", {}, say("tenant.months.hint"));
  return tables.length > 0 && section(say("tenant.months"), element("div", { class: "stack" }, tables, hint));
}

export async function showTenant(root, context) {
  const { session } = context;
  const [meters, bills, use] = [element("div", { class: "view" }), element("div"), element("div")];
  const until = session.until && element("small", {}, say("tenant.until", { date: day(session.until) }));
  fill(root, meters, bills, use, until);
  await showRound(meters, context, session.account);
  const { statements } = await get("statements").catch(() => ({}));
  if (!statements) return;
  const none = element("p", { class: "muted" }, say("tenant.noStatements"));
  fill(bills, section(say("view.billing"), statements.length ? list(statements.map(statementRow)) : none));
  const { months = [] } = await get("months").catch(() => ({}));
  fill(use, monthsSection(months));
}
