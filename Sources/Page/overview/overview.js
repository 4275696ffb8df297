// What needs attention, and for a new home, how to begin.
import { announceChange, get, post } from "../common/api.js";
import { action } from "../common/dialog.js";
import { badge, element, entry, fill, heading, link, list, section } from "../common/dom.js";
import { addDays, day, say, word } from "../common/words.js";
import { progressBar } from "../round/round.js";
import { qualitySection } from "./quality.js";

const mostNamed = 5;

function steps(facts) {
  const all = [
    ["meters", "#/import", facts.meters > 0],
    ["tariffs", "#/tariffs", facts.tariffs > 0],
    ["sender", "#/sender", facts.has_sender],
    ["round", "#/round", facts.done > 0],
    ["billing", "#/billing", Boolean(facts.closed_until)],
  ];
  const next = all.find(([, , isDone]) => !isDone);
  // Someone who bills nobody has no use for the later steps.
  if (!next || facts.closed_until || (facts.meters > 0 && facts.billed === 0 && facts.records > 0)) return null;
  const rows = all.map(([name, href, isDone], index) =>
    entry(
      `${index + 1}. ${say(`begin.${name}`)}`,
      [say(`begin.${name}.hint`)],
      isDone
        ? badge(say("progress.done"), "good")
        : link(say("open"), href, name === next[0] ? "button primary" : "button"),
    ),
  );
  return section(say("begin"), list(rows));
}

const open = (href) => link(say("open"), href, "button");

// For the news that a person can end: where to say so, and with what.
const remedies = { alarm: () => ["acknowledgement", {}], service: ({ field }) => ["service", { field }] };

function newsRow(item, refresh) {
  const remedy = remedies[item.kind];
  const settle = async () => {
    const [route, body] = remedy(item);
    await post(`meters/${item.key}/${route}`, body);
    announceChange();
    await refresh();
  };
  return entry(
    `${item.meter || item.template}: ${say(`news.${item.kind}`, item)}`,
    [item.location, remedy && word(item.phrase), item.kind === "calibration" && day(item.due)],
    remedy && action(say(`news.${item.kind}.settle`), settle),
    open(`#/meters/${item.key}`),
  );
}

function concerns(facts, refresh) {
  const counted = (name, count, href, lines = []) =>
    count > 0 && entry(say(`overview.${name}`, { count }), lines, href && open(href));
  const unpriced = facts.tariffs > 0 ? facts.unpriced : [];
  const names = unpriced.slice(0, mostNamed).map(({ key, meter }) => [link(meter, `#/meters/${key}`), " "]);
  return [
    ...facts.troubles.map((trouble) => entry(say("error.failed"), [trouble])),
    ...facts.news.slice(0, 4 * mostNamed).map((item) => newsRow(item, refresh)),
    counted("flagged", facts.flagged, "#/review"),
    counted("overdue", facts.overdue, "#/round"),
    counted("nobodyHome", facts.nobody_home, "#/round"),
    counted("unpriced", unpriced.length, null, [names]),
    counted("failed", facts.failed, null, [say("overview.failed.hint")]),
    counted("backlog", facts.backlog, null),
  ].filter(Boolean);
}

const tile = (href, title, ...content) =>
  element("li", {}, element("a", { class: "card stack", href }, element("h2", {}, title), content));

export async function showOverview(root) {
  const facts = await get("overview");
  const rows = concerns(facts, () => showOverview(root));
  const billed = facts.closed_until
    ? say("overview.closed", { date: day(addDays(facts.closed_until, -1)) })
    : say("overview.notClosed");
  const tiles = [
    tile("#/round", say("tab.round"), progressBar(facts.done, facts.meters)),
    tile("#/billing", say("tab.billing"), element("b", {}, billed)),
  ];
  const calm = element("p", { class: "note good" }, say("overview.calm"));
  fill(
    root,
    heading(say("view.overview")),
    facts.meters > 0 && element("ul", { class: "cards" }, tiles),
    (rows.length > 0 || facts.meters > 0) && section(say("overview.attention"), rows.length ? list(rows) : calm),
    steps(facts),
    qualitySection(facts.quality),
  );
}
