import { events, get, getOrRecall, recall, remember } from "../common/api.js";
import {
  checkbox,
  dotted,
  element,
  empty,
  fill,
  grouped,
  heading,
  link,
  note,
  photoButton,
  row,
  section,
} from "../common/dom.js";
import { longList } from "../common/long-list.js";
import { placeOf, say } from "../common/words.js";
import { outbox } from "../offline/outbox.js";
import { opensOffline } from "../offline/upgrade.js";
import { delay, isTrusted, outcome } from "./outcome.js";
import { isDone, progressOf, receivePhotos, StopRow } from "./stop.js";

// With fewer meters than this, they all fit on one screen.
const fewMeters = 8;
const mostLooseResults = 20;

// A photo for which no meter was chosen, or whose meter is no longer on the round.
function looseItem(item, session) {
  const { record } = item;
  const title = dotted(
    record ? record.meter || record.template : (item.query || item.json).meter,
    item.query && item.query.name,
  );
  const review =
    record && !isTrusted(record) && session.access === "full" && link(say("round.review"), `#/review/${record.id}`);
  return [element("small", {}, title), item.state === "sent" ? record && outcome(record, review) : delay(item)];
}

export function progressBar(done, total) {
  const text = say("round.progress", { done, total });
  return element(
    "div",
    { class: "progress" },
    element("b", {}, text),
    element("progress", { "value": done, "max": total, "aria-label": text }),
  );
}

export async function showRound(root, { session, signal }, title = say("tab.round")) {
  let round = await getOrRecall("round");
  let hidesDone = Boolean(recall("hides-done"));
  let hasPlaces = false;
  const rows = new Map();
  // A row that was just done stays in view, so that its result can be read.
  const visited = new Set();
  let itemsByStop = new Map();
  const itemsOf = (stop) => itemsByStop.get(stop.key) || [];
  const stops = () => round.meters.filter((stop) => stop.meter);
  const meters = longList({
    groupOf: (stop) => placeOf(stop) || (hasPlaces ? say("noLocation") : ""),
    wordsOf: (stop) => [stop.meter, stop.account, placeOf(stop), stop.location, stop.serial],
    nodeOf(stop) {
      if (!rows.has(stop.key)) rows.set(stop.key, new StopRow(stop, session));
      rows.get(stop.key).update(stop, itemsOf(stop));
      return rows.get(stop.key).node;
    },
  });
  const [summary, notice] = [element("div"), element("div", { role: "status", class: "stack" })];
  const loose = element("div", { class: "stack", "aria-live": "polite" });

  function update() {
    const all = stops();
    hasPlaces = all.some(placeOf);
    itemsByStop = new Map(grouped(outbox.items, (item) => item.stop || ""));
    for (const item of outbox.unsent) visited.add(item.stop);
    const left = new Set(all.filter((stop) => !isDone(progressOf(stop, itemsOf(stop)))));
    fill(summary, all.length > 0 && progressBar(all.length - left.size, all.length));
    meters.show(all.filter((stop) => !hidesDone || left.has(stop) || visited.has(stop.key)));
    const waiting = outbox.unsent.filter((item) => item.state === "waiting").length;
    const news = [
      (round.isRecalled || !navigator.onLine) && say("round.offline"),
      waiting > 0 && say("round.queued", { count: waiting }),
      waiting > 0 && outbox.isPersistent === false && say("round.mayBeCleared"),
    ].filter(Boolean);
    const isAtRisk = outbox.unsent.some((item) => item.state === "waiting" && !item.isKept);
    fill(notice, isAtRisk && note("bad", say("round.atRisk")), news.length > 0 && note("warn", news.join(" ")));
    const keys = new Set(all.map((stop) => stop.key));
    const others = outbox.items.filter((item) => !keys.has(item.stop));
    const shown = others.filter((item, index) => item.state !== "sent" || index >= others.length - mostLooseResults);
    fill(
      loose,
      shown.map((item) => looseItem(item, session)),
    );
  }

  async function refresh({ detail: key }) {
    try {
      if (key && !round.isRecalled) {
        const [fresh] = (await get("round", { key })).meters;
        round.meters = round.meters.map((stop) => (stop.key === key ? fresh : stop)).filter(Boolean);
        remember("round", round);
      } else {
        round = await getOrRecall("round");
      }
    } catch (error) {
      round.isRecalled = error.code === "offline";
    }
    update();
  }

  outbox.addEventListener("change", update, { signal });
  events.addEventListener("records-changed", refresh, { signal });
  for (const name of ["online", "offline"]) addEventListener(name, refresh, { signal });
  const toggle = checkbox(say("round.onlyLeft"), hidesDone, (checked) => {
    hidesDone = checked;
    remember("hides-done", checked);
    visited.clear();
    update();
  });
  const isTenant = session.access === "account";
  const pickers = row(
    photoButton(say("round.take"), { takes: true }, receivePhotos(null, true)),
    photoButton(say("round.choose"), { multiple: true }, receivePhotos(null, false)),
  );
  const begin = session.access === "full" && link(say("begin.meters"), "#/import", "button primary");
  const limits = element("div");
  fill(
    root,
    heading(title, summary),
    notice,
    (stops().length > fewMeters || hidesDone) && row(meters.search, toggle),
    stops().length ? meters.node : empty(say("meters.none"), say(isTenant ? "tenant.none" : "meters.none.hint"), begin),
    isTenant
      ? loose
      : section(
          say("round.any"),
          element("div", { class: "card stack" }, element("small", {}, say("round.any.hint")), loose, pickers),
        ),
    limits,
  );
  update();
  opensOffline().then((doesOpen) => fill(limits, !doesOpen && element("small", {}, say("round.plain"))));
}
