// The invoices that the flats of a building share.
import { get, post } from "../common/api.js";
import { action, ask, tell } from "../common/dialog.js";
import { dotted, element, empty, entry, fill, heading, link, note, row } from "../common/dom.js";
import { longList } from "../common/long-list.js";
import { addDays, days, decimal, money, named, say } from "../common/words.js";

const usualKeys = ["area", "persons", "equal", "heat", "water", "hot-water", "40% area + 60% heat"];
const mostListed = 8;

const choiceOf = ({ building, item, from, amount, invoice }) => ({ building, item, from, amount, invoice });

// The server takes a key in either language.
const keyText = (key) => decimal(key).replace(/[a-z][a-z-]+/g, (basis) => named("key", basis));

// `known` fills the form, and is replaced if `replaces` says so.
async function editCost(title, known, replaces, buildings) {
  const fields = [
    buildings.length > 0 && { name: "building", options: buildings.map((name) => [name, name]), value: known.building },
    { name: "item", required: true, value: known.item },
    { name: "first_day", type: "date", required: true, value: known.from },
    { name: "last_day", type: "date", required: true, value: known.to && addDays(known.to, -1) },
    { name: "amount", type: "decimal", required: true, value: known.amount && decimal(known.amount) },
    { name: "tax", type: "decimal", value: known.tax && decimal(known.tax) },
    { name: "key", required: true, hints: usualKeys.map(keyText), value: known.key && keyText(known.key) },
    { name: "invoice", value: known.invoice },
  ]
    .filter(Boolean)
    .map((field) => ({ ...field, label: say(`cost.${field.name}`) }));
  const answer = await ask(title, { fields, content: element("small", {}, say("cost.key.hint")) }, (texts) =>
    post("costs", { cost: { ...texts, tax: texts.tax && `${texts.tax.replace("%", "")}%` }, replaces }),
  );
  if (answer && answer.billed.length) await tell(title, note("warn", say("price.closed")));
  return answer;
}

const remove = (cost) =>
  ask(`${say("remove")}: ${cost.item}`, { content: say("cost.remove.hint"), yes: say("remove"), isGrave: true }, () =>
    post("costs", { replaces: choiceOf(cost) }),
  );

export async function showCosts(root, { session, reload }) {
  const [{ costs }, { flats }, { currency }] = await Promise.all([get("costs"), get("flats"), get("letterhead")]);
  const buildings = [...new Set(flats.map(({ building }) => building).filter(Boolean))];
  const step = (key, work, attributes) => action(say(key), async () => (await work()) && reload(), attributes);
  const costRow = (cost) => {
    const label = (key, kind) => ({ "class": kind, "aria-label": `${say(key)}: ${cost.item} ${cost.from}` });
    const tax = cost.tax && say("price.withTax", { rate: decimal(cost.tax) });
    return entry(
      `${cost.item}: ${money(cost.amount, currency)}`,
      [dotted(days(cost), keyText(cost.key), tax, cost.invoice)],
      step("edit", () => editCost(say("edit"), cost, choiceOf(cost), buildings), label("edit", "quiet")),
      step("remove", () => remove(cost), label("remove", "quiet danger")),
    );
  };
  const rows = longList({
    searchLabel: say("costs.search"),
    groupOf: ({ building }) => building || "",
    wordsOf: (cost) => [cost.building, cost.item, cost.invoice, cost.from],
    nodeOf: costRow,
  });
  rows.show(costs);
  const year = Number(session.today.slice(0, 4));
  const lastYear = { from: `${year - 1}-01-01`, to: `${year}-01-01` };
  fill(
    root,
    heading(
      say("view.costs"),
      link(say("import"), "#/import/costs", "button"),
      step("cost.add", () => editCost(say("cost.add"), lastYear, undefined, buildings), { class: "primary" }),
    ),
    !flats.length && note("warn", say("costs.noFlats"), " ", link(say("view.flats"), "#/flats")),
    costs.length > mostListed && row(rows.search),
    costs.length ? rows.node : empty(say("costs.none"), say("costs.none.hint")),
  );
}
