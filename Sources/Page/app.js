import { call, events, get, getOrRecall } from "./api.js";
import { badge, button, element, fill, labelled } from "./dom.js";
import { showEditor } from "./editor.js";
import { showMeter, showMeters } from "./meters.js";
import { outbox } from "./outbox.js";
import { showRecord, showReview } from "./review.js";
import { showRound } from "./round.js";
import { showTemplates } from "./templates.js";
import { explain, language, say } from "./words.js";

// Each tab has its own view, and perhaps another for one subject, as in #/meters/meter-3.
const tabs = {
  round: [showRound],
  review: [showReview, showRecord],
  meters: [showMeters, showMeter],
  templates: [showTemplates, showEditor],
};
const main = document.querySelector("main");
let session = null;
let leaving = new AbortController();

function place() {
  const [, tab, subject] = location.hash.split("/");
  const isOpen = Object.keys(tabs).includes(tab) && session.access === "full";
  return isOpen ? { tab, subject: subject && decodeURIComponent(subject) } : { tab: "round" };
}

function drawHeader() {
  const links = (session && session.access === "full" ? Object.keys(tabs) : []).map((tab) =>
    element(
      "a",
      { href: `#/${tab}`, "aria-current": tab === place().tab && "page" },
      say(`tab.${tab}`),
      tab === "review" && session.flagged > 0 && badge(session.flagged, "warn"),
    ),
  );
  fill(document.querySelector("nav"), links);
  fill(
    document.querySelector("#account"),
    session && [element("span", {}, session.name), button(say("signOut"), signOut, { class: "quiet" })],
  );
}

function showProblem(root, error, retry) {
  fill(root, element("p", { class: "note bad", role: "alert" }, explain(error)), button(say("retry"), retry));
}

// A view that is still loading when it is left draws into an element that is no longer shown.
function freshRoot() {
  leaving.abort();
  leaving = new AbortController();
  drawHeader();
  return fill(main, element("div")).firstChild;
}

async function navigate() {
  if (!session || location.hash.startsWith("#token=")) return start();
  const root = freshRoot();
  const { tab, subject } = place();
  document.title = `${say(`tab.${tab}`)} · readout`;
  try {
    await ((subject && tabs[tab][1]) || tabs[tab][0])(root, { session, subject, signal: leaving.signal });
  } catch (error) {
    showProblem(root, error, navigate);
  }
}

function showSignIn(problem) {
  session = null;
  const input = element("input", { type: "password", required: true, autocomplete: "current-password" });
  const onsubmit = (event) => {
    event.preventDefault();
    signIn(input.value.trim());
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
  return start();
}

async function signOut() {
  try {
    await call("DELETE", "session");
    localStorage.clear();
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
  return navigate();
}

document.documentElement.lang = language;
addEventListener("hashchange", navigate);
events.addEventListener("signed-out", () => session && showSignIn(say("error.unauthorized")));
events.addEventListener("records-changed", async () => {
  const fresh = await get("session").catch(() => null);
  if (fresh && session) Object.assign(session, fresh);
  drawHeader();
});
start();
