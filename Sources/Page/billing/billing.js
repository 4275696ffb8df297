// One period: its statements, the main meters' balance and each account's use, and closing it.
import { announceChange, get, post } from "../common/api.js";
import { action, ask, tell } from "../common/dialog.js";
import {
  badge,
  checkbox,
  dotted,
  element,
  empty,
  entry,
  fill,
  grouped,
  heading,
  labelled,
  link,
  list,
  note,
  row,
  section,
  select,
} from "../common/dom.js";
import { download } from "../common/downloads.js";
import { longList } from "../common/long-list.js";
import {
  addDays,
  compareNames,
  day,
  days,
  explain,
  flatName,
  isoDate,
  money,
  named,
  placeOf as placeOfMeter,
  quantity,
  reason,
  say,
  valueWithUnit,
  word,
} from "../common/words.js";
import { close, closeAccount, mostNamed, outcomeOf, reopen, some, sumsOf } from "./closing.js";
import { offerMail } from "./mail.js";

// A quarter is billed from about this many days before its end, once the round has been walked.
const daysAhead = 14;

const monthsAfter = (iso, count) => isoDate(Date.UTC(Number(iso.slice(0, 4)), Number(iso.slice(5, 7)) - 1 + count));
const monthNumber = (iso) => Number(iso.slice(0, 4)) * 12 + Number(iso.slice(5, 7)) - 1;

// The one after the last closed period once that is nearly over, or at first the last quarter.
function likelyPeriod(periods, today) {
  const soon = addDays(today, daysAhead);
  const last = periods[periods.length - 1];
  if (!last) {
    const to = monthsAfter(soon, -(monthNumber(soon) % 3));
    return { from: monthsAfter(to, -3), to };
  }
  const isOfMonths = last.from.endsWith("-01") && last.to.endsWith("-01");
  const to = isOfMonths
    ? monthsAfter(last.to, monthNumber(last.to) - monthNumber(last.from))
    : isoDate(2 * Date.parse(last.to) - Date.parse(last.from));
  return to <= soon ? { from: last.to, to } : { from: last.from, to: last.to };
}

const placeOf = ({ from, to, building }) =>
  `#/billing/${[from, to, building && encodeURIComponent(building)].filter(Boolean).join("_")}`;

function periodForm(period, buildings) {
  const first = element("input", { type: "date", required: true, name: "first", value: period.from });
  const last = element("input", { type: "date", required: true, name: "last", value: addDays(period.to, -1) });
  const show = (building) => location.assign(placeOf({ from: first.value, to: addDays(last.value, 1), building }));
  const onsubmit = (event) => {
    event.preventDefault();
    show(period.building);
  };
  const options = [["", say("building.all")], ...buildings.map((name) => [name, name])];
  return element(
    "form",
    { class: "row controls period", onsubmit },
    buildings.length > 0 && labelled(say("column.building"), select(options, period.building || "", show)),
    labelled(say("billing.first"), first),
    labelled(say("billing.last"), last),
    element("button", {}, say("billing.show")),
  );
}

async function estimate(on, building) {
  const content = element("p", {}, say("billing.estimate.hint", { date: day(on) }));
  const answer = await ask(say("billing.estimate"), { content, yes: say("billing.estimate") }, () =>
    post("estimates", { on, building }),
  );
  if (!answer) return;
  announceChange();
  const made = answer.records.map(
    (record) => `${record.meter}: ${valueWithUnit(record.fields.find(({ value }) => value))}`,
  );
  const failures = answer.failures.slice(0, mostNamed).map((failure) => note("warn", reason(failure)));
  await tell(say("billing.estimated", { count: made.length }), element("p", {}, some(made)), failures);
}

function useText(total) {
  const figure = total.usage === null ? say("meter.noFigure") : quantity(total.usage, total.unit);
  return `${total.medium ? named("medium", total.medium) : total.field} ${figure}`;
}

const mailButton = (query) =>
  action(say("mail.one"), () => offerMail(say("mail.statements"), query), {
    "aria-label": `${say("mail.one")}: ${query.account}`,
  });

// An account has a statement, its use, or both.
function accountRow({ name, statement, totals }, period, reload) {
  const uses = ((statement && statement.uses) || totals).slice(0, mostNamed).map(useText).join(" · ");
  const query = { ...period, account: name, building: (statement && statement.building) || period.building };
  const label = (kind) => ({ "aria-label": `${kind}: ${name}` });
  if (!statement) return entry(name, [uses], download("XLSX", "usage.xlsx", query, label("XLSX")));
  const finish = () => closeAccount({ ...query, to: statement.leaves_on }).then(reload);
  const final = statement.leaves_on && action(say("final"), finish, label(say("final")));
  if (statement.total === null) {
    const reasons = [...new Set(statement.missing.map(reason))].map((text) =>
      element("span", { class: "falling" }, text),
    );
    return entry(name, [uses, ...reasons], badge(say("billing.noStatement"), "bad"), final);
  }
  const warnings = statement.warnings.map((warning) => element("mark", {}, word(warning.phrase)));
  return entry(
    name,
    [dotted(...statement.flats.map(flatName), uses), sumsOf(statement), ...warnings],
    statement.estimated && badge(say("estimated"), "warn"),
    statement.corrected && badge(say("billing.corrected"), ""),
    element("b", {}, outcomeOf(statement)),
    final,
    statement.closed && !statement.is_sum && mailButton(query),
    download("PDF", "statements.pdf", query, label("PDF")),
    download("XLSX", "statements.xlsx", query, { ...label("XLSX"), class: "wide-only" }),
  );
}

function finalRow(statement, reload) {
  const { account, building, from, to } = statement;
  const query = { account, building, from, to };
  const label = (text) => ({ "aria-label": `${text}: ${account}, ${say("final")}` });
  return entry(
    account,
    [dotted(building, days(statement)), sumsOf(statement)],
    element("b", {}, outcomeOf(statement)),
    mailButton(query),
    download("PDF", "statements.pdf", { ...query, final: true }, label("PDF")),
    action(say("billing.reopen"), () => reopen(query).then(reload), label(say("billing.reopen"))),
  );
}

const unbilledCostRow = (cost) =>
  entry(cost.item, [dotted(placeOfMeter(cost), days(cost))], element("b", {}, money(cost.amount)));

const balanceWarning = (balance) => say(balance.difference.startsWith("-") ? "balance.negative" : "balance.large");

const unbilledAmount = (use) => (use.usage === null ? say("meter.noFigure") : quantity(use.usage, use.unit));

const unbilledRow = (use) =>
  entry(
    dotted(use.meter, use.field),
    [dotted(placeOfMeter(use), days(use), use.difference && say("unbilled.difference"))],
    element("b", {}, unbilledAmount(use)),
  );

// What a person must know before closing.
const noticesOf = (balances, unbilled, unbilledCosts) => [
  ...balances.filter(({ warning }) => warning).map((balance) => `${balance.meter}: ${balanceWarning(balance)}`),
  ...unbilled.map((use) => say("unbilled.notice", { meter: use.meter, amount: unbilledAmount(use) })),
  ...unbilledCosts.map((cost) =>
    say("unbilled.notice", { meter: dotted(placeOfMeter(cost), cost.item), amount: money(cost.amount) }),
  ),
];

function balanceRow(balance) {
  if (balance.difference === null)
    return entry(balance.meter, [say("balance.unknown")], badge(say("meter.noFigure"), "bad"));
  const [usage, below, difference] = [balance.usage, balance.below, balance.difference].map((figure) =>
    quantity(figure, balance.unit),
  );
  const warning = balance.warning && element("mark", {}, balanceWarning(balance));
  return entry(
    balance.meter,
    [dotted(say("balance.sums", { usage, below }), say(`share.${balance.share}`)), warning],
    balance.estimated && badge(say("estimated"), "warn"),
    element("b", {}, say("balance.difference", { difference })),
  );
}

function accountsOf(statements, totals) {
  const uses = new Map(
    grouped(
      totals.filter(({ account }) => account),
      ({ account }) => account.toLowerCase(),
    ),
  );
  if (!statements) return [...uses.values()].map((own) => ({ name: own[0].account, totals: own }));
  return statements.map((statement) => ({
    name: statement.account,
    statement,
    totals: uses.get(statement.account.toLowerCase()) || [],
  }));
}

// Dates that do not fit the closed periods are refused with those that were probably meant.
function refusalOf(error, building) {
  const meant = error.cause && error.cause.meant;
  const text = error.reasons && error.reasons.length ? reason(error.reasons[0]) : explain(error);
  return note("bad", text, " ", meant && link(say("billing.show"), placeOf({ ...meant, building })));
}

function accountList(accounts, period, reload) {
  const buildingOf = ({ statement }) => statement && statement.building;
  const hasBuildings = accounts.some(buildingOf);
  const rows = longList({
    searchLabel: say("accounts.search"),
    groupOf: (account) => buildingOf(account) || (hasBuildings ? say("building.none") : ""),
    wordsOf: ({ name, statement = {} }) => [name, statement.building, ...(statement.flats || []).map(flatName)],
    nodeOf: (account) => accountRow(account, period, reload),
  });
  accounts.sort((one, other) => compareNames(one.name, other.name));
  const isIncomplete = ({ statement }) => statement && statement.total === null;
  rows.show([...accounts.filter(isIncomplete), ...accounts.filter((account) => !isIncomplete(account))]);
  return [(accounts.length > mostNamed || hasBuildings) && row(rows.search), rows.node];
}

async function showPeriod(body, period, context) {
  const { session, reload, isClosed, overlapsClosed } = context;
  const unpriced = (error) => (error.cause && error.cause.code === "no-tariffs" ? {} : Promise.reject(error));
  const [priced, { totals }, { balances }] = await Promise.all([
    get("statements", period).catch(unpriced),
    get("totals", period),
    get("balances", period),
  ]);
  const { statements, unbilled = [], unbilled_costs: unbilledCosts = [], flat_warnings: flatWarnings = [] } = priced;
  const accounts = accountsOf(statements, totals);
  const missing = (statements || []).filter(({ total }) => total === null);
  const causes = missing.flatMap((statement) => statement.missing).map(({ cause }) => cause || {});
  const unreadDays = causes.filter(({ code }) => code === "needs-reading").map(({ date }) => date);
  const step = (key, work, attributes) => action(say(key), () => work().then(reload), attributes);
  const estimable = unreadDays.sort().pop();
  const actions = row(
    statements &&
      statements.length > missing.length &&
      download(say("billing.all"), "statements.zip", period, { class: "primary" }),
    download(say("billing.workbook"), statements ? "statements.xlsx" : "usage.xlsx", period),
    !isClosed && estimable <= session.today && step("billing.estimate", () => estimate(estimable, period.building)),
    isClosed && statements && action(say("mail.statements"), () => offerMail(say("mail.statements"), period)),
    isClosed && step("billing.reopen", () => reopen(period), { class: "danger" }),
    !isClosed &&
      !overlapsClosed &&
      step("billing.close", () => close(period, noticesOf(balances, unbilled, unbilledCosts))),
  );
  const splitByDays = (interpolate) =>
    showPeriod(body, { ...period, interpolate }, context).catch((error) => fill(body, refusalOf(error)));
  const isSummed = (statements || []).some((statement) => statement.is_sum);
  const canSplit = period.interpolate || causes.some(({ code }) => code === "readings-too-far");
  fill(
    body,
    !statements && note("warn", say("billing.noTariffs"), " ", link(say("view.tariffs"), "#/tariffs")),
    overlapsClosed && note("warn", say(isSummed ? "billing.summed" : "billing.overlaps")),
    flatWarnings.slice(0, mostNamed).map((warning) => note("warn", word(warning.phrase))),
    session.flagged > 0 &&
      !isClosed &&
      note("warn", link(say("overview.flagged", { count: session.flagged }), "#/review")),
    canSplit && checkbox(say("billing.byDays"), Boolean(period.interpolate), splitByDays),
    accounts.length
      ? [actions, accountList(accounts, period, reload)]
      : empty(say("billing.none"), say("accounts.none.hint")),
    unbilled.length > 0 && section(say("unbilled"), list(unbilled.map(unbilledRow))),
    unbilledCosts.length > 0 && section(say("unbilledCosts"), list(unbilledCosts.map(unbilledCostRow))),
    balances.length > 0 && section(say("balance"), list(balances.map(balanceRow))),
  );
}

export async function showBilling(root, { session, subject, reload }) {
  const answer = await get("periods");
  const [from, to, ...name] = (subject || "").split("_");
  const building = name.join("_") || undefined;
  const covers = (closed, wanted) => closed.all_buildings || closed.building === wanted;
  const periods = answer.periods.filter((closed) => !building || covers(closed, building));
  const period = { ...(to ? { from, to } : likelyPeriod(periods, session.today)), building };
  // Closing changes which period is the likely one, so the view holds on to this one.
  history.replaceState(null, "", placeOf(period));
  const same = periods.filter((closed) => closed.from === period.from && closed.to === period.to);
  const wanted = building ? [building] : answer.buildings;
  const isClosed = same.length > 0 && wanted.every((one) => same.some((closed) => covers(closed, one)));
  const overlapsClosed = !same.length && periods.some((closed) => closed.from < period.to && period.from < closed.to);
  const body = element("div", { class: "view" }, note("working", say("billing.working")));
  const earlier = [...periods].reverse().map((closed) =>
    entry(link(days(closed), placeOf(closed)), [dotted(closed.building, day(closed.closed_at), closed.closed_by)]),
  );
  const finals = answer.finals.filter(
    (final) => (!building || final.building === building) && final.from < period.to && period.from < final.to,
  );
  fill(
    root,
    heading([days(period), " ", isClosed && badge(say("billing.closed"), "good")]),
    periodForm(period, answer.buildings),
    body,
    finals.length > 0 && section(say("finals"), list(finals.map((final) => finalRow(final, reload)))),
    earlier.length > 0 && section(say("billing.closedPeriods"), list(earlier)),
  );
  try {
    await showPeriod(body, period, { session, reload, isClosed, overlapsClosed });
  } catch (error) {
    if (error.code !== "refused") throw error;
    fill(body, refusalOf(error, building));
  }
}
