// What is shown of one record.
import { address } from "../common/api.js";
import { badge, dotted, element, link } from "../common/dom.js";
import { day, decimal, moment, percent, reasons, say, shown, unit } from "../common/words.js";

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

export function useOf(use) {
  if (!use) return "";
  const step = (use.amount.startsWith("-") ? "" : "+") + decimal(use.amount);
  return use.days ? say("record.rise", { step, count: use.days }) : step;
}

const crop = (id, field, alt) => element("img", { class: "crop", src: address(`records/${id}/crop`, { field }), alt });

function ownCloseUp(record, field) {
  const characters = [...(field.numeric ? shown(field.value) : field.value || "?")].map((character, place) =>
    field.doubtful_places.includes(place) ? element("mark", { title: say("record.doubtful") }, character) : character,
  );
  const sureness =
    field.confidence !== null && field.value !== null && say("record.sure", { share: percent(field.confidence) });
  const origin = field.settled ? say("record.settled") : field.chosen_by_history ? say("record.byHistory") : sureness;
  const { use } = record.prompt;
  return element(
    "div",
    { class: "stack" },
    record.has_photo && field.has_crop && crop(record.id, field.name, say("record.crop", field)),
    element("small", {}, dotted(field.name, origin)),
    element("p", { class: "value" }, element("b", {}, characters), " ", element("span", {}, unit(field.unit))),
    use && element("p", { class: use.amount.startsWith("-") && "falling" }, useOf(use)),
  );
}

const earlierCloseUp = (record, other) =>
  element(
    "div",
    { class: "stack earlier" },
    other.has_crop && crop(other.id, other.field, say("record.earlierCrop")),
    element("small", {}, dotted(other.meter !== record.meter && other.meter, day(other.local_time))),
    element("p", { class: "value" }, link(element("b", {}, shown(other.value)), `#/review/${other.id}`)),
  );

// The field as this photo shows it, beside the last reading or the picture that it repeats.
export function closeUps(record, field) {
  const { comparison } = record.prompt;
  return element(
    "div",
    { class: comparison && comparison.has_crop ? "close-ups" : "stack" },
    comparison && earlierCloseUp(record, comparison),
    ownCloseUp(record, field),
  );
}

export const why = (flags) =>
  flags.length > 0 &&
  element(
    "ul",
    { class: "note warn" },
    reasons(flags).map((reason) => element("li", {}, reason)),
  );

export function nextReading({ after }, field) {
  const theirs = after && after.fields.find(({ name }) => name === field.name);
  const value = theirs && link(shown(theirs.value), `#/review/${after.id}`);
  return value && element("small", {}, `${say("record.after")}: `, value, ` · ${taken(after)}`);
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
