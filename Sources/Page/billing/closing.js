// Closing a period or one account, and what is shown of a statement's sums.
import { call, post } from "../common/api.js";
import { ask } from "../common/dialog.js";
import { dotted, element, note } from "../common/dom.js";
import { day, days, money, say } from "../common/words.js";

export const mostNamed = 10;

export const some = (names) => names.slice(0, mostNamed).join(", ") + (names.length > mostNamed ? ", …" : "");

async function closeOrObject(title, content, query) {
  const attempt = (force) => post("periods", undefined, { ...query, force });
  let objection = null;
  await ask(`${title}: ${query.account || days(query)}`, { content, yes: title }, () =>
    attempt(false).catch((error) => {
      if (error.code !== "objections") throw error;
      objection = error;
    }),
  );
  if (!objection) return;
  const lacks = ["accounts", "meters"].map(
    (kind) =>
      objection[kind].length > 0 && note("warn", say(`billing.unfinished.${kind}`, { names: some(objection[kind]) })),
  );
  await ask(say("billing.unfinished"), { content: lacks, yes: say("billing.close.anyway"), isGrave: true }, () =>
    attempt(true),
  );
}

export function close(period, notices) {
  const warnings = notices.slice(0, mostNamed).map((text) => note("warn", text));
  return closeOrObject(say("billing.close"), [element("p", {}, say("billing.close.hint")), warnings], period);
}

// `query` has the account, and its days up to the move.
export function closeAccount(query) {
  const hint = say("final.hint", { account: query.account, days: days(query) });
  return closeOrObject(say("final"), element("p", {}, hint), query);
}

// With an `account`, only its final statement.
export const reopen = (query) =>
  ask(
    `${say("billing.reopen")}: ${query.account || days(query)}`,
    { content: element("p", {}, say("billing.reopen.hint")), yes: say("billing.reopen"), isGrave: true },
    () => call("DELETE", "periods", { query }),
  );

// Its total, or where advances were paid, what is left.
export function outcomeOf({ total, balance, has_payments: hasPayments, currency }) {
  if (!hasPayments) return money(total, currency);
  const amount = money(balance.replace("-", ""), currency);
  return say(balance.startsWith("-") ? "statement.toRefund" : "statement.toPay", { amount });
}

export function sumsOf(statement) {
  const { number, currency, due_on: due, next_advance: advance } = statement;
  return dotted(
    number && say("statement.number", { number }),
    statement.has_payments && say("statement.sums", { total: money(statement.total), paid: money(statement.paid) }),
    due && Number(statement.balance) > 0 && say("statement.due", { date: day(due) }),
    advance && say("statement.advance", { amount: money(advance, currency) }),
  );
}
