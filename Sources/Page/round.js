import { events, getOrRecall } from "./api.js";
import { badge, button, checkbox, element, empty, fill, grouped, photoButton } from "./dom.js";
import { outbox } from "./outbox.js";
import { day, explain, reasons, say, valueWithUnit } from "./words.js";

const tones = { overdue: "bad", "due-today": "warn", retake: "warn" };

// What a better photo would cure. Other flags only follow from these.
const causes = ["cut-off", "blurred", "glare", "obscured", "no-value"];

function outcome(record, session) {
  const isGood = record.status === "accepted" || record.status === "reviewed";
  const values = record.fields.map((field) =>
    element("span", {}, element("small", {}, field.name), " ", element("b", {}, valueWithUnit(field))),
  );
  const curable = record.needs_retake ? record.flags.filter((flag) => causes.includes(flag)) : [];
  const verdict = isGood ? "round.read" : record.needs_retake ? "round.retake" : "round.doubt";
  return element(
    "div",
    { class: `note ${isGood ? "good" : record.needs_retake ? "bad" : "warn"}` },
    element("strong", {}, say(verdict)),
    !record.needs_retake && element("div", { class: "values" }, values),
    !isGood &&
      element(
        "ul",
        {},
        reasons(curable.length ? curable : record.flags).map((reason) => element("li", {}, reason)),
      ),
    record.duplicate && element("div", {}, say("round.duplicate")),
    !isGood && session.access === "full" && element("a", { href: `#/review/${record.id}` }, say("round.review")),
  );
}

function progress(item, session) {
  if (item.state === "sent") return outcome(item.record, session);
  if (item.state !== "refused") {
    const cause = item.error && item.error.code !== "offline" && element("div", {}, explain(item.error));
    return element("div", { class: "note" }, say(`round.${item.state}`), cause);
  }
  return element(
    "div",
    { class: "note bad" },
    element("div", {}, explain(item.error)),
    element(
      "div",
      { class: "row" },
      element("a", { href: URL.createObjectURL(item.file), download: item.query.name }, say("round.keep")),
      button(say("round.discard"), () => outbox.discard(item), { class: "quiet" }),
    ),
  );
}

function pickers(stop) {
  const add = (wasJustTaken) => async (files) => {
    for (const file of files) await outbox.add(file, stop, wasJustTaken);
  };
  const label = (key) => stop && `${say(key)}: ${stop.meter || stop.template}`;
  return element(
    "div",
    { class: "row" },
    photoButton(say("round.take"), { takes: true, primary: Boolean(stop), label: label("round.take") }, add(true)),
    photoButton(say("round.choose"), { multiple: true, label: label("round.choose") }, add(false)),
  );
}

// Rows are made once and then updated, since a camera that is open would lose the photo of a replaced button.
function stopRow(first, session) {
  const [state, results] = [element("span"), element("div", { class: "stack", "aria-live": "polite" })];
  const details = element("small", {}, first.serial || (first.meter && first.template));
  const name = element("div", { class: "grow" }, element("h3", {}, first.meter || first.template), details);
  const node = element(
    "li",
    { class: "card stop" },
    element("div", { class: "row" }, name, state),
    results,
    pickers(first),
  );
  const update = (stop, items) => {
    const text = stop.state && say(`due.${stop.state}`, { date: stop.due && day(stop.due) });
    const missing = (stop.missing || []).join(", ");
    const registers = missing && badge(say("due.missing", { registers: missing }), "");
    fill(state, text && badge(text, tones[stop.state] || ""), " ", registers);
    const latest = items.filter((item, index) => item.state !== "sent" || index === items.length - 1);
    fill(
      results,
      latest.map((item) => progress(item, session)),
    );
  };
  return { node, update };
}

export async function showRound(root, { session, signal }) {
  let round = await getOrRecall("round");
  const isDue = (stop) => stop.state in tones;
  let showsAll = !round.meters.some(isDue);
  const rows = new Map(round.meters.map((stop) => [stop.key, stopRow(stop, session)]));
  const sections = grouped(round.meters, (stop) => stop.location || "").map(([location, stops]) =>
    element(
      "section",
      {},
      element("h2", {}, location || say("noLocation")),
      element(
        "ul",
        { class: "cards" },
        stops.map((stop) => rows.get(stop.key).node),
      ),
    ),
  );
  const [summary, notice] = [element("p", { class: "muted" }), element("div", { role: "status" })];
  const loose = element("div", { class: "stack", "aria-live": "polite" });
  const search = element("input", { type: "search", "aria-label": say("search"), placeholder: say("search") });

  function update() {
    const wanted = search.value.trim().toLowerCase();
    rows.forEach((row) => (row.node.hidden = true));
    for (const stop of round.meters.filter((known) => rows.has(known.key))) {
      const items = outbox.items.filter((item) => item.stop === stop.key);
      const words = [stop.meter, stop.template, stop.location, stop.serial].join(" ").toLowerCase();
      rows.get(stop.key).node.hidden = wanted ? !words.includes(wanted) : !(showsAll || isDue(stop) || items.length);
      rows.get(stop.key).update(stop, items);
    }
    for (const section of sections) section.hidden = !section.querySelector(".stop:not([hidden])");
    fill(summary, say("round.left", { count: round.meters.filter(isDue).length }));
    const waiting = outbox.unsent.filter((item) => item.state === "waiting").length;
    const news = [
      (round.isRecalled || !navigator.onLine) && say("round.offline"),
      waiting > 0 && say("round.queued", { count: waiting }),
    ].filter(Boolean);
    fill(notice, news.length > 0 && element("p", { class: "note warn" }, news.join(" ")));
    const title = (item) => [item.record && (item.record.meter || item.record.template), item.query.name];
    fill(
      loose,
      outbox.items
        .filter((item) => !rows.has(item.stop))
        .map((item) => [element("small", {}, title(item).filter(Boolean).join(" · ")), progress(item, session)]),
    );
  }

  async function refresh() {
    round = await getOrRecall("round").catch(() => round);
    update();
  }

  search.addEventListener("input", update);
  outbox.addEventListener("change", update, { signal });
  events.addEventListener("records-changed", refresh, { signal });
  for (const name of ["online", "offline"]) addEventListener(name, refresh, { signal });
  const toggle = checkbox(say("round.all"), showsAll, (checked) => {
    showsAll = checked;
    update();
  });
  fill(
    root,
    element("div", { class: "title" }, element("h1", {}, say("tab.round")), summary),
    notice,
    rows.size ? element("div", { class: "row" }, search, toggle) : empty(say("meters.none"), say("meters.none.hint")),
    sections,
    element(
      "section",
      {},
      element("h2", {}, say("round.any")),
      element("div", { class: "card stop" }, element("small", {}, say("round.any.hint")), loose, pickers(null)),
    ),
  );
  await outbox.loading;
  update();
}
