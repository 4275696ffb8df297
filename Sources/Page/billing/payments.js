// The advances that tenants have paid.
import { get, post } from "../common/api.js";
import { action, ask, tell } from "../common/dialog.js";
import { dotted, element, empty, entry, fill, heading, link, note, row } from "../common/dom.js";
import { longList } from "../common/long-list.js";
import { day, decimal, money, say } from "../common/words.js";

const choiceOf = ({ account, date, amount, monthly }) => ({ account, date, amount, monthly });

// `known` fills the form, and is replaced if `replaces` says so.
async function editPayment(title, known, replaces, names) {
  const kinds = ["no", "yes"].map((answer) => [answer, say(`payment.monthly.${answer}`)]);
  const fields = [
    { name: "account", required: true, hints: names, value: known.account },
    { name: "amount", type: "decimal", required: true, value: known.amount && decimal(known.amount) },
    { name: "date", type: "date", required: true, value: known.date },
    { name: "monthly", options: kinds, value: known.monthly ? "yes" : "no" },
  ].map((field) => ({ ...field, label: say(`column.${field.name}`) }));
  const answer = await ask(title, { fields, content: element("small", {}, say("payment.hint")) }, (texts) =>
    post("payments", { payment: { ...texts, building: known.building || "" }, replaces }),
  );
  if (answer && answer.warnings.length) await tell(title, note("warn", say("payment.closed")));
  return answer;
}

const remove = (payment) =>
  ask(`${say("remove")}: ${payment.account}, ${day(payment.date)}`, { yes: say("remove"), isGrave: true }, () =>
    post("payments", { replaces: choiceOf(payment) }),
  );

export async function showPayments(root, { session, reload }) {
  const [{ payments }, { accounts }, { currency }] = await Promise.all(
    ["payments", "accounts", "letterhead"].map((path) => get(path)),
  );
  const names = accounts.map(({ account }) => account);
  const step = (key, work, attributes) => action(say(key), async () => (await work()) && reload(), attributes);
  const paymentRow = (payment) => {
    const label = (key, kind) => ({ "class": kind, "aria-label": `${say(key)}: ${payment.account} ${payment.date}` });
    const date = day(payment.date);
    return entry(
      money(payment.amount, currency),
      [dotted(payment.monthly ? say("payment.since", { date }) : date, payment.building)],
      step("edit", () => editPayment(say("edit"), payment, choiceOf(payment), names), label("edit", "quiet")),
      step("remove", () => remove(payment), label("remove", "quiet danger")),
    );
  };
  const rows = longList({
    searchLabel: say("accounts.search"),
    groupOf: ({ account }) => account,
    wordsOf: (payment) => [payment.account, payment.date, payment.building],
    nodeOf: paymentRow,
  });
  rows.show([...payments].reverse());
  const add = () => editPayment(say("payment.add"), { date: session.today }, undefined, names);
  fill(
    root,
    heading(
      say("view.payments"),
      link(say("import"), "#/import/payments", "button"),
      step("payment.add", add, { class: "primary" }),
    ),
    payments.length ? [row(rows.search), rows.node] : empty(say("payments.none"), say("payment.hint")),
  );
}
