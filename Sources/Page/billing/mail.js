// Mailing statements and links. It shows who would get what, and sends nothing until that is confirmed.
import { get, post } from "../common/api.js";
import { ask, tell } from "../common/dialog.js";
import { badge, dotted, element, entry, fill, list, note } from "../common/dom.js";
import { day, days, money, say } from "../common/words.js";

const tones = { "ready": "", "sent": "good", "sent-before": "good", "unsure": "warn" };

function mailRow(mail) {
  const what = mail.from && dotted(days(mail), money(mail.balance, mail.currency));
  const state = say(`mail.${mail.state}`, { date: mail.last_sent && day(mail.last_sent) });
  const tone = mail.state in tones ? tones[mail.state] : "bad";
  const problem = mail.problem && say("mail.problem", { text: mail.problem });
  return entry(mail.account, [mail.email, what, problem], badge(state, tone));
}

// One request for each account, so that a long run shows how far it has come.
async function sendAll(ready, query, progress) {
  const results = [];
  for (const account of new Set(ready.map((mail) => mail.account))) {
    fill(progress, note("working", say("mail.progress", { done: results.length, total: ready.length })));
    const { mails } = await post("mail", undefined, { ...query, account });
    results.push(...mails.filter(({ state }) => state !== "sent-before"));
    if (mails.some(({ stops }) => stops)) break;
  }
  return results;
}

// `query` has `links`, or the period of the statements, and perhaps one `account` or `building`.
export async function offerMail(title, query) {
  const { mails } = await get("mail", query);
  const ready = mails.filter(({ state }) => state === "ready");
  const wasSent = mails.some(({ state }) => state === "sent-before" || state === "unsure");
  const unsure = mails.some(({ state }) => state === "unsure") && note("warn", say("mail.unsure.hint"));
  const progress = element("div", { role: "status" });
  const content = [unsure, list(mails.map(mailRow)), progress];
  if (!ready.length) {
    if (!query.account || !wasSent || query.again) return tell(title, content);
    const isWanted = await ask(title, { content, yes: say("mail.again"), isGrave: true });
    return isWanted && offerMail(title, { ...query, again: true });
  }
  const results = await ask(title, { content, yes: say("mail.send", { count: ready.length }) }, () =>
    sendAll(ready, query, progress),
  );
  if (!results) return null;
  const done = results.filter(({ state }) => state === "sent").length;
  const others = results.filter(({ state }) => state !== "sent");
  const outcome = note(done === ready.length ? "good" : "bad", say("mail.progress", { done, total: ready.length }));
  return tell(title, outcome, others.length > 0 && list(others.map(mailRow)));
}
