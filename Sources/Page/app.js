import { showAccounts, showLetterhead } from "./billing/accounts.js";
import { showBilling } from "./billing/billing.js";
import { showCosts } from "./billing/costs.js";
import { showPayments } from "./billing/payments.js";
import { showTariffs } from "./billing/tariffs.js";
import { call, events, get, getOrRecall, remember } from "./common/api.js";
import { badge, button, element, fill, labelled } from "./common/dom.js";
import { explain, language, say } from "./common/words.js";
import { showFlats } from "./meters/flats.js";
import { showImport } from "./meters/import.js";
import { showMeter } from "./meters/meter.js";
import { showMeters } from "./meters/meters.js";
import { showShifts } from "./meters/shifts.js";
import { outbox } from "./offline/outbox.js";
import { follow } from "./offline/upgrade.js";
import { showAccess } from "./overview/access.js";
import { showOverview } from "./overview/overview.js";
import { showRecord, showReview } from "./review/review.js";
import { showRound } from "./round/round.js";
import { showTenant } from "./round/tenant.js";
import { showEditor } from "./templates/editor.js";
import { showTemplates } from "./templates/templates.js";

// Each place has its own view, and perhaps another for one subject, as in #/meters/meter-3.
const views = {
  overview: [showOverview],
  access: [showAccess],
  round: [showRound],
  review: [showReview, showRecord],
  meters: [showMeters, showMeter],
  flats: [showFlats],
  shifts: [showShifts],
  import: [showImport],
  templates: [showTemplates, showEditor],
  billing: [showBilling],
  costs: [showCosts],
  payments: [showPayments],
  tariffs: [showTariffs],
  accounts: [showAccounts],
  sender: [showLetterhead],
};
// The places under each tab. The first is the tab's own.
const tabs = [
  ["overview", "access"],
  ["round"],
  ["review"],
  ["meters", "flats", "shifts", "import", "templates"],
  ["billing", "costs", "payments", "tariffs", "accounts", "sender"],
];
const pollMilliseconds = 15000;
const main = document.querySelector("main");
let session = null;
let leaving = new AbortController();

function place() {
  const [, name, subject] = location.hash.split("/");
  if (session.access !== "full") return { name: "round" };
  if (!Object.keys(views).includes(name)) return { name: "overview" };
  return { name, subject: subject && decodeURIComponent(subject) };
}

const tabLink = (name, isCurrent, text, ...more) =>
  element("a", { href: `#/${name}`, "aria-current": isCurrent && "page" }, text, more);

function drawHeader() {
  const links = (session && session.access === "full" ? tabs : []).map((names) => {
    const count = names[0] === "review" && session.flagged > 0 && badge(session.flagged, "warn");
    return tabLink(names[0], names.includes(place().name), say(`tab.${names[0]}`), count);
  });
  fill(document.querySelector("nav"), links);
  fill(
    document.querySelector("#account"),
    session && [element("span", {}, session.name), button(say("signOut"), signOut, { class: "quiet" })],
  );
}

function subTabs({ name, subject }) {
  const names = tabs.find((group) => group.includes(name));
  if (names.length < 2 || (subject && views[name][1])) return null;
  return element(
    "div",
    { class: "tabs" },
    names.map((other) => tabLink(other, other === name, say(`view.${other}`))),
  );
}

function showProblem(root, error, retry) {
  fill(root, element("p", { class: "note bad", role: "alert" }, explain(error)), button(say("retry"), retry));
}

// A view that is still loading when it is left draws into an element that is no longer shown.
function freshRoot(above) {
  leaving.abort();
  leaving = new AbortController();
  drawHeader();
  document.querySelectorAll("dialog").forEach((dialog) => dialog.remove());
  return fill(main, above, element("div", { class: "view" })).lastChild;
}

async function navigate() {
  if (!session || location.hash.startsWith("#token=")) return start();
  const { name, subject } = place();
  const root = freshRoot(subTabs(place()));
  document.title = `${say(`view.${name}`)} · readout`;
  const show = session.access === "account" ? showTenant : (subject && views[name][1]) || views[name][0];
  try {
    await show(root, { session, subject, signal: leaving.signal, reload: navigate });
  } catch (error) {
    showProblem(root, error, navigate);
  }
}

// Whoever signs in next must find nothing of the last person's, except photos that still have to be sent.
function forgetAll() {
  outbox.forgetAnswers();
  for (const key of ["session", "round"]) remember(key, null);
}

function showSignIn(problem) {
  session = null;
  forgetAll();
  const input = element("input", { type: "password", required: true, autocomplete: "current-password" });
  const onsubmit = (event) => {
    event.preventDefault();
    signIn(input.value.trim().split("#token=").pop());
  };
  const form = element(
    "form",
    { class: "card sign-in", onsubmit },
    element("h1", {}, say("signIn")),
    element("p", { class: "muted" }, say("signIn.hint")),
    labelled(say("signIn.token"), input),
    problem && element("p", { class: "note bad", role: "alert" }, problem),
    element("button", { class: "primary" }, say("signIn")),
  );
  fill(freshRoot(), form);
  input.focus();
}

async function signIn(token) {
  try {
    await call("POST", "session", { token: encodeURIComponent(token) });
  } catch (error) {
    return showSignIn(explain(error));
  }
  forgetAll();
  return start();
}

async function signOut() {
  try {
    await call("DELETE", "session");
    showSignIn();
  } catch (error) {
    if (session) showProblem(freshRoot(), error, signOut);
  }
}

async function start() {
  const [, token] = location.hash.split("#token=");
  if (token !== undefined) {
    history.replaceState(null, "", location.pathname);
    return signIn(token);
  }
  try {
    session = await getOrRecall("session");
  } catch (error) {
    return error.code === "unauthorized" ? showSignIn() : showProblem(freshRoot(), error, start);
  }
  outbox.send();
  if (!session.isRecalled) follow(session.edition);
  // Only the round works with no signal.
  if (session.isRecalled) history.replaceState(null, "", "#/round");
  return navigate();
}

// Photos also come through the inbox, and other people review too.
async function refreshSession() {
  const fresh = session && !document.hidden && (await get("session").catch(() => null));
  if (!fresh || !session) return;
  const hasChanged = fresh.flagged !== session.flagged;
  Object.assign(session, fresh, { isRecalled: false });
  if (hasChanged) drawHeader();
  follow(fresh.edition);
}

document.documentElement.lang = language;
addEventListener("hashchange", navigate);
events.addEventListener("signed-out", () => session && showSignIn(say("error.unauthorized")));
events.addEventListener("records-changed", refreshSession);
document.addEventListener("visibilitychange", refreshSession);
setInterval(refreshSession, pollMilliseconds);
start();
