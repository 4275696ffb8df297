// What a person can enter at a meter besides a photo. It goes through the outbox, and so works with no signal.
import { ask } from "../common/dialog.js";
import { say, unit } from "../common/words.js";
import { outbox, timeOf } from "../offline/outbox.js";

// One input for each of a meter's fields, named with a prefix.
export function valueFields(fields, prefix, title) {
  return fields.map((field) => ({
    name: `${prefix}${field.name}`,
    label: [title, fields.length > 1 && field.name, field.unit && `(${unit(field.unit)})`].filter(Boolean).join(" "),
    type: "decimal",
    required: fields.length === 1 || prefix !== "value:",
  }));
}

export const valuesIn = (texts, prefix) =>
  Object.fromEntries(
    Object.entries(texts)
      .filter(([name, text]) => name.startsWith(prefix) && text)
      .map(([name, text]) => [name.slice(prefix.length), text]),
  );

export function replacementFields(fields) {
  const counters = fields.filter((field) => field.cumulative);
  return [
    ...valueFields(counters, "closing:", say("replace.closing")),
    ...valueFields(counters, "opening:", say("replace.opening")),
    { name: "serial", label: say("replace.serial") },
  ];
}

export const replacementIn = (texts) => ({
  closing: valuesIn(texts, "closing:"),
  opening: valuesIn(texts, "opening:"),
  details: { serial: texts.serial },
});

const enter = (stop, path, json) => outbox.add({ path, json: { ...json, time: timeOf(Date.now()) } }, stop);

export const typeValue = (stop) =>
  ask(
    `${say("round.type")}: ${stop.meter}`,
    { fields: valueFields(stop.fields, "value:", say("column.value")) },
    (texts) => enter(stop, "readings", { meter: stop.meter, values: valuesIn(texts, "value:") }),
  );

export const noteNobodyHome = (stop) =>
  ask(
    `${say("progress.nobody-home")}: ${stop.meter}`,
    { fields: [{ name: "note", label: say("column.note") }] },
    (texts) => enter(stop, `meters/${stop.key}/missed`, texts),
  );

export const noteReplacement = (stop) =>
  ask(`${say("replace")}: ${stop.meter}`, { fields: replacementFields(stop.fields) }, (texts) =>
    enter(stop, `meters/${stop.key}/replacement`, replacementIn(texts)),
  );
