// Who is billed, and who sends the bills.
import { get, post } from "../common/api.js";
import { action, ask } from "../common/dialog.js";
import { badge, dotted, element, empty, entry, fill, heading, link, list, row } from "../common/dom.js";
import { longList } from "../common/long-list.js";
import { compareNames, say } from "../common/words.js";
import { addTenantLink } from "../overview/access.js";
import { offerMail } from "./mail.js";

const languages = () => ["en", "cs"].map((code) => [code, say(`language.${code}`)]);

function edit(account) {
  const fields = [
    { name: "address", label: say("column.address"), type: "lines", value: account.address },
    { name: "email", label: say("column.email"), value: account.email },
    {
      name: "language",
      label: say("column.language"),
      value: account.language || "",
      options: [["", say("language.usual")], ...languages()],
    },
    {
      name: "several_flats",
      label: say("column.several_flats"),
      value: account.several_flats ? "yes" : "no",
      options: ["no", "yes"].map((answer) => [answer, say(`severalFlats.${answer}`)]),
    },
    ...Object.entries(account.extras).map(([name, value]) => ({ name, label: name, value })),
  ];
  return ask(account.account, { fields }, (details) => post("accounts", { account: account.account, details }));
}

function rename({ account }) {
  const fields = [{ name: "name", label: say("rename.name"), value: account, required: true }];
  const content = element("small", {}, say("accounts.rename.hint"));
  return ask(`${say("rename")}: ${account}`, { fields, content }, ({ name }) =>
    post("accounts/name", { account, name }),
  );
}

// A list that names someone in two flats is refused until this has been said of them.
function addWithSeveralFlats() {
  const fields = [{ name: "account", label: say("column.account"), required: true }];
  const content = element("small", {}, say("accounts.severalFlats.hint"));
  return ask(say("accounts.severalFlats"), { fields, content }, ({ account }) =>
    post("accounts", { account, details: { several_flats: "yes" } }),
  );
}

// To one account, or to all.
const mailLinks = (account) => offerMail(say("mail.links"), { links: true, account });

export async function showAccounts(root, { session, reload }) {
  const { accounts } = await get("accounts");
  const label = (key, account) => ({ "aria-label": `${say(key)}: ${account.account}` });
  const rows = longList({
    searchLabel: say("accounts.search"),
    wordsOf: (account) => [account.account, account.address, account.email, ...account.meters],
    nodeOf: (account) =>
      entry(
        account.account,
        [dotted(account.address && account.address.replaceAll("\n", ", "), account.email), account.meters.join(", ")],
        !account.meters.length && badge(say("accounts.former"), ""),
        action(say("edit"), async () => (await edit(account)) && reload(), label("edit", account)),
        action(say("rename"), async () => (await rename(account)) && reload(), label("rename", account)),
        action(
          say("accounts.link"),
          () => addTenantLink(account.account, session.today),
          label("accounts.link", account),
        ),
        account.email &&
          account.meters.length > 0 &&
          action(say("mail.one"), () => mailLinks(account.account), label("mail.one", account)),
      ),
  });
  rows.show(accounts.sort((one, other) => compareNames(one.account, other.account)));
  fill(
    root,
    heading(
      say("view.accounts"),
      action(say("accounts.severalFlats"), async () => (await addWithSeveralFlats()) && reload()),
      accounts.length > 0 && action(say("mail.links"), () => mailLinks()),
      link(say("import"), "#/import/accounts", "button"),
    ),
    accounts.length ? [row(rows.search), rows.node] : empty(say("accounts.none"), say("accounts.none.hint")),
  );
}

export async function showLetterhead(root, { reload }) {
  const letterhead = await get("letterhead");
  const fields = [
    { name: "sender", type: "lines" },
    { name: "note", type: "lines" },
    { name: "currency" },
    { name: "decimals", options: ["2", "0", "1", "3", "4"].map((count) => [count, count]) },
    { name: "language", options: languages() },
    { name: "iban" },
    { name: "bic" },
    { name: "payee" },
    { name: "payment_days", type: "number" },
  ].map((field) => {
    const value = letterhead[field.name] === null ? "" : String(letterhead[field.name]);
    return { ...field, value, label: say(`letterhead.${field.name}`), disabled: letterhead.fixed.includes(field.name) };
  });
  const shown = ({ value, options }) =>
    options ? (options.find(([key]) => key === value) || options[0])[1] : value || "–";
  const change = () =>
    ask(say("view.sender"), { fields }, (texts) =>
      post("letterhead", {
        ...texts,
        decimals: Number(texts.decimals),
        payment_days: texts.payment_days ? Number(texts.payment_days) : null,
      }),
    );
  fill(
    root,
    heading(
      say("view.sender"),
      action(say("edit"), async () => (await change()) && reload(), { class: "primary" }),
    ),
    list(
      fields.map((field) =>
        entry(
          field.label,
          [element("span", { class: "lines" }, shown(field))],
          field.disabled && badge(say("letterhead.fixed"), ""),
        ),
      ),
    ),
  );
}
