// What is shown of one record.
import { address } from "./api.js";
import { badge, element } from "./dom.js";
import { day, decimal, isNumber, moment, percent, reasons, say, shown, unit, wallClock } from "./words.js";

const tones = { accepted: "good", reviewed: "good", flagged: "warn", rejected: "" };

export const statusBadge = (status) => badge(say(`status.${status}`), tones[status]);

export const taken = (record) => (record.date_only ? day : moment)(record.local_time);

export function fieldOf(record, name) {
  const index = record.fields.findIndex((field) => field.name === name);
  return index < 0 ? null : { ...record.fields[index], ...record.field_aids[index] };
}

export function photo(record) {
  if (!record.has_photo) return element("p", { class: "note" }, say("record.noPhoto"));
  const source = (side) => address(`records/${record.id}/photo`, { side });
  return element(
    "a",
    { href: source(4096), target: "_blank", class: "photo" },
    element("img", { src: source(1280), alt: say("record.photo") }),
  );
}

export function closeUp(record, field) {
  const characters = [...(field.numeric ? shown(field.value) : field.value || "?")].map((character, place) =>
    field.doubtful_places.includes(place) ? element("mark", { title: say("record.doubtful") }, character) : character,
  );
  const sureness =
    field.confidence !== null && field.value !== null && say("record.sure", { share: percent(field.confidence) });
  const origin = field.settled ? say("record.settled") : field.chosen_by_history ? say("record.byHistory") : sureness;
  const source = address(`records/${record.id}/crop`, { field: field.name });
  return [
    record.has_photo &&
      field.has_crop &&
      element("img", { class: "crop", src: source, alt: say("record.crop", field) }),
    element("small", {}, [field.name, origin].filter(Boolean).join(" · ")),
    element("p", { class: "value" }, element("b", {}, characters), " ", element("span", {}, unit(field.unit))),
  ];
}

export const why = (flags) =>
  flags.length > 0 &&
  element(
    "ul",
    { class: "note warn" },
    reasons(flags).map((reason) => element("li", {}, reason)),
  );

// Only a hint for the eye, so binary fractions do no harm.
function rise(earlier, later) {
  const decimals = Math.max(...[earlier, later].map((value) => (value.split(".")[1] || "").length));
  return (later - earlier < 0 ? "" : "+") + decimal((later - earlier).toFixed(decimals));
}

export function neighbours(record, field) {
  const rows = ["before", "after"].map((side) => {
    const other = record[side];
    const theirs = other && other.fields.find((candidate) => candidate.name === field.name);
    if (!theirs) return null;
    const pair = side === "before" ? [theirs.value, field.value] : [field.value, theirs.value];
    const step = field.cumulative && pair.every(isNumber) ? rise(...pair) : "";
    const days = Math.round(Math.abs(wallClock(other.local_time) - wallClock(record.local_time)) / 86400000);
    return element(
      "tr",
      {},
      element("th", { scope: "row" }, say(`record.${side}`)),
      element("td", {}, element("a", { href: `#/review/${other.id}` }, shown(theirs.value))),
      element("td", { class: "muted" }, taken(other)),
      element(
        "td",
        { class: step.startsWith("-") && "falling" },
        step && days ? say("record.rise", { step, count: days }) : step,
      ),
    );
  });
  return rows.some(Boolean) && element("table", {}, element("tbody", {}, rows));
}

export function decisionHistory(record) {
  const subjects = ["status", "taken_at", "meter", "template"];
  const rows = record.decisions.map((decision) => {
    const subject = subjects.includes(decision.subject) ? say(`subject.${decision.subject}`) : decision.subject;
    const values = [...new Set([decision.old, decision.new])].filter(Boolean).map(shown);
    return element(
      "li",
      {},
      element("b", {}, say(`action.${decision.action}`)),
      decision.subject !== "status" && ` ${subject} ${values.join(" → ")}`,
      element("small", {}, [decision.by, moment(decision.at), decision.note].filter(Boolean).join(" · ")),
    );
  });
  const original = element("a", { href: address(`records/${record.id}/original`) }, record.file);
  return element(
    "section",
    { class: "card stack" },
    element("h2", {}, say("record.history")),
    rows.length ? element("ol", { class: "history" }, rows) : element("p", { class: "muted" }, say("record.noHistory")),
    record.has_photo && element("small", {}, say("record.original"), " ", original),
  );
}
