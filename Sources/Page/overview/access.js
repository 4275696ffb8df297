// Who may use the page, and the QR codes that sign them in.
import { call, get, post } from "../common/api.js";
import { action, ask, tell } from "../common/dialog.js";
import { badge, dotted, element, entry, figure, fill, heading, labelled, list, note } from "../common/dom.js";
import { addDays, day, say } from "../common/words.js";

// In modules. Scanners need a light border.
const quietMargin = 4;
const daysOfTenantLink = 365;

function qrCode(rows) {
  const side = rows.length + 2 * quietMargin;
  const squares = rows.flatMap((modules, y) =>
    [...modules].map((dark, x) => (dark === "1" ? `M${x + quietMargin} ${y + quietMargin}h1v1h-1z` : "")),
  );
  const attributes = {
    "class": "qr",
    "viewBox": `0 0 ${side} ${side}`,
    "role": "img",
    "aria-label": say("access.code"),
  };
  return figure("svg", attributes, figure("path", { d: squares.join("") }));
}

function showCode(token) {
  const text = element("input", { readonly: true, value: token.link, onfocus: () => text.select() });
  const isLocal = /\/\/(localhost|127\.0\.0\.1|\[::1\])[:/]/.test(token.link);
  return tell(
    token.name,
    element("p", {}, say("access.scan")),
    qrCode(token.qr),
    labelled(say("access.link"), text),
    isLocal && note("warn", say("access.local")),
  );
}

const send = (details) => post("tokens", Object.fromEntries(Object.entries(details).filter(([, text]) => text)));

export async function addTenantLink(account, today) {
  const fields = [
    {
      name: "until",
      label: say("access.until"),
      type: "date",
      value: addDays(today, daysOfTenantLink),
      required: true,
    },
  ];
  const taken = (await get("tokens")).tokens.map(({ name }) => name.toLowerCase());
  const stem = account.slice(0, 56).trim();
  const names = [stem, ...taken.map((_, index) => `${stem} ${index + 2}`)];
  const name = names.find((candidate) => !taken.includes(candidate.toLowerCase()));
  const content = element("p", {}, say("access.account.hint"));
  const token = await ask(say("access.tenantLink", { account }), { fields, content }, ({ until }) =>
    send({ name, access: "account", account, until }),
  );
  if (token) await showCode(token);
}

async function addToken() {
  const fields = [
    { name: "name", label: say("access.name"), required: true },
    {
      name: "access",
      label: say("access.kind"),
      options: ["full", "upload"].map((kind) => [kind, say(`access.${kind}`)]),
    },
    { name: "until", label: say("access.until"), type: "date" },
  ];
  const token = await ask(say("access.add"), { fields }, send);
  if (token) await showCode(token);
}

export async function showAccess(root, { session, reload }) {
  const { tokens } = await get("tokens");
  const revoke = ({ name }) =>
    ask(say("access.revoke.title", { name }), { yes: say("access.revoke"), isGrave: true }, () =>
      call("DELETE", "tokens", { query: { name } }),
    );
  const rows = tokens.map((token) =>
    entry(
      token.name,
      [
        dotted(
          say(`access.${token.access}`),
          token.account,
          token.until && say("access.lasts", { date: day(token.until) }),
        ),
      ],
      token.until && token.until < session.today && badge(say("access.ended"), ""),
      token.name === session.name
        ? badge(say("access.you"), "")
        : action(say("access.revoke"), () => revoke(token).then(reload), {
            "class": "danger",
            "aria-label": `${say("access.revoke")}: ${token.name}`,
          }),
    ),
  );
  fill(
    root,
    heading(
      say("view.access"),
      action(say("access.add"), () => addToken().then(reload), { class: "primary" }),
    ),
    list(rows),
    element("small", {}, say("access.hint")),
  );
}
