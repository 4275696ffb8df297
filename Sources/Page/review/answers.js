// The question about a record, and the answers that fit it. The server says which is the likeliest.
import { post } from "../common/api.js";
import { ask } from "../common/dialog.js";
import { dotted } from "../common/dom.js";
import { day, percent, say, shown } from "../common/words.js";
import { replacementFields, replacementIn } from "../round/visits.js";
import { newTemplate } from "../templates/editor.js";
import { askForMeter, askForTemplate, askForTime, askForValue } from "./decisions.js";
import { useOf } from "./record.js";

export function question(record, field) {
  const { about, reasons, other_serial: serials } = record.prompt;
  if (about === "meter" && serials) return say("ask.serial", serials);
  if (about === "template" && (!field || field.value === null)) return say("ask.anything");
  if (about === "meter" || (about === "template" && !record.meter)) return say("ask.meter");
  if (about === "arrival" && reasons.includes("seen-before")) return say("ask.new");
  if (about === "arrival") return say("ask.day", { date: day(record.local_time) });
  return field && field.value !== null ? say("ask.value", { value: shown(field.value) }) : say("ask.type");
}

async function typeValue(slot, record, field) {
  const lacksTemplate = record.doubts.some(({ about }) => about === "template");
  if (!field || (lacksTemplate && !(field.numeric && field.value))) return askForTemplate(slot);
  const value = await askForValue(slot, field);
  if (!value || !lacksTemplate || record.meter) return value;
  const meter = await askForMeter(slot, record);
  return meter && { ...value, ...meter };
}

function replaceDevice(record) {
  const { shown: serial, key, counters } = record.prompt.other_serial;
  const taken = record.local_time.slice(0, 10);
  const fields = [
    { name: "time", label: say("review.replacedOn"), type: "date", value: taken, required: true },
    ...replacementFields(counters).map((input) => (input.name === "serial" ? { ...input, value: serial } : input)),
  ];
  return ask(say("replace"), { fields }, (texts) =>
    post(`meters/${key}/replacement`, { ...replacementIn(texts), time: texts.time }),
  );
}

function pickWords(pick) {
  if (pick.time) return { text: say("review.takenOn", { date: day(pick.time) }) };
  if (pick.value) return { text: shown(pick.value), hint: dotted(percent(pick.confidence), useOf(pick.use)) };
  const last = pick.previous && say("review.lastValue", { value: shown(pick.previous) });
  return { text: pick.meter, hint: dotted(pick.location, pick.serial, last, useOf(pick.use)) };
}

// Each has a `name`, a `key`, its words, and what to `run`. Those that are `rare` for this question stay folded away.
export function answers(desk, field) {
  const { record, slot } = desk;
  const { about, acceptance, picks, new_meter: newMeter, other_serial: serials } = record.prompt;
  const saves = (decision) => () => desk.save(decision);
  const asks = (asking) => async () => desk.save(await asking(slot, record, field));
  const isOfSerial = about === "meter" && serials;
  const accepting = { meter: "review.sameMeter", arrival: "review.acceptDay" }[about] || "review.accept";
  return [
    ...picks.map((pick, index) => ({
      name: `pick-${index + 1}`,
      key: String(index + 1),
      ...pickWords(pick),
      run: saves(pick.decision),
    })),
    acceptance && {
      name: "accept",
      key: "a",
      text: say(accepting, { date: day(record.local_time) }),
      run: saves(acceptance),
    },
    isOfSerial && {
      name: "replace-device",
      key: "d",
      text: say("review.replaced"),
      run: async () => (await replaceDevice(record)) && desk.reload(),
    },
    isOfSerial && { name: "correct-serial", key: "c", text: say("review.serial"), run: saves(serials.correction) },
    newMeter && { name: "new-meter", key: "n", text: say("review.newMeter", newMeter), run: saves(newMeter) },
    {
      name: "type-value",
      key: "e",
      text: say("review.edit"),
      run: asks(typeValue),
      rare: about === "meter" || about === "arrival",
    },
    {
      name: "name-meter",
      key: "m",
      text: say("review.otherMeter"),
      run: asks(askForMeter),
      rare: about !== "meter" || serials,
    },
    { name: "reject", key: "r", text: say("review.reject"), run: saves({ action: "reject" }), kind: "danger" },
    { name: "time", key: "t", text: say("review.otherTime"), run: asks(askForTime), rare: true },
    about === "template" && { key: "k", text: say("subject.template"), run: asks(askForTemplate), rare: true },
    record.has_photo &&
      !record.template && {
        key: "l",
        text: say("review.teach"),
        run: () => location.assign(`#/templates/${newTemplate}${record.id}`),
        rare: true,
      },
  ].filter(Boolean);
}
