import { get, post } from "../common/api.js";
import { action, ask, tell } from "../common/dialog.js";
import { dotted, element, empty, entry, fill, grouped, heading, link, list, note, row } from "../common/dom.js";
import { day, decimal, say, unit } from "../common/words.js";

const keyOf = ({ tariff, item, field, from }) => ({ tariff, item, field, from });

// `known` fills the form. It is replaced if `replaces` says so, and otherwise stays beside the new price.
async function editPrice(title, known, replaces, tariffNames) {
  const bases = ["unit", "day", "month", "year"].map((basis) => [basis, say(`per.${basis}`)]);
  const fields = [
    { name: "tariff", hints: tariffNames, required: true },
    { name: "item", required: true },
    { name: "price", type: "decimal", required: true, value: known.price && decimal(known.price) },
    {
      name: "per",
      options: known.unit ? [[known.unit, unit(known.unit)], ...bases] : bases,
      value: known.unit || known.per,
    },
    { name: "from", type: "date" },
    { name: "tax", type: "decimal", value: known.tax && decimal(known.tax) },
    { name: "field" },
  ].map((field) => ({ value: known[field.name], label: say(`price.${field.name}`), ...field }));
  const answer = await ask(title, { fields }, (texts) =>
    post("tariffs", { price: { ...texts, tax: texts.tax && `${texts.tax.replace("%", "")}%` }, replaces }),
  );
  if (answer && answer.warnings.length) await tell(title, note("warn", say("price.closed")));
  return answer;
}

export async function showTariffs(root, { session, reload }) {
  const [{ prices }, { unpriced }] = await Promise.all([get("tariffs"), get("overview")]);
  const names = [...new Set([...prices, ...unpriced].map(({ tariff }) => tariff).filter(Boolean))];
  const change = (key, attributes, known, replaces) =>
    action(say(key), async () => (await editPrice(say(key), known, replaces, names)) && reload(), attributes);
  const remove = (price) =>
    ask(say("price.remove", price), { yes: say("remove"), isGrave: true }, () =>
      post("tariffs", { replaces: keyOf(price) }),
    );
  const priceRow = (price) => {
    const label = (key, kind) => ({
      "class": kind,
      "aria-label": `${say(key)}: ${price.item} ${price.from || ""}`.trim(),
    });
    const per = price.unit ? unit(price.unit) : say(`per.${price.per}`);
    return entry(
      `${price.item}: ${decimal(price.price)} / ${per}`,
      [
        dotted(
          price.from && say("price.since", { date: day(price.from) }),
          price.field,
          price.tax && say("price.withTax", { rate: decimal(price.tax) }),
        ),
      ],
      change("price.new", label("price.new", "quiet"), { ...price, price: null, from: session.today }),
      change("edit", label("edit", "quiet"), price, keyOf(price)),
      action(say("remove"), async () => (await remove(price)) && reload(), label("remove", "quiet danger")),
    );
  };
  const tariffs = grouped(prices, (price) => price.tariff).map(([tariff, own]) =>
    element(
      "section",
      {},
      row(element("h2", { class: "fill" }, tariff), change("price.addItem", { class: "quiet" }, { tariff })),
      list(own.map(priceRow)),
    ),
  );
  const lacking = names.filter((name) => !prices.some(({ tariff }) => tariff.toLowerCase() === name.toLowerCase()));
  fill(
    root,
    heading(
      say("view.tariffs"),
      link(say("import"), "#/import/tariffs", "button"),
      change("price.add", { class: "primary" }, { tariff: lacking[0] }),
    ),
    lacking.length > 0 && note("warn", say("tariffs.lacking", { names: lacking.join(", ") })),
    prices.length ? tariffs : empty(say("tariffs.none"), say("tariffs.none.hint")),
  );
}
