// Adding and changing meters.
import { announceChange, call, get, post } from "../common/api.js";
import { action, ask } from "../common/dialog.js";
import { element, note } from "../common/dom.js";
import { decimal, reasons, say } from "../common/words.js";
import { replacementFields, replacementIn, valueFields, valuesIn } from "../round/visits.js";
import { addMove } from "./moves.js";

const media = ["water", "hot-water", "gas", "electricity", "heat", "other"];
const schedules = ["monthly", "quarterly", "half-yearly", "yearly", "weekly", "daily", "shifts"];

// What has been used before, to pick from.
async function knownNames() {
  const [{ meters }, { prices }] = await Promise.all([get("meters"), get("tariffs")]);
  const distinct = (items, key) => [...new Set(items.map((item) => item[key]).filter(Boolean))];
  return {
    location: distinct(meters, "location"),
    building: distinct(meters, "building"),
    flat: distinct(meters, "flat"),
    account: distinct(meters, "account"),
    parent: distinct(meters, "meter"),
    tariff: distinct([...prices, ...meters], "tariff"),
  };
}

const labelledFields = (fields) => fields.map((field) => ({ label: say(`column.${field.name}`), ...field }));

function detailFields(meter, hints) {
  const schedule = meter.schedule || "";
  const usual = schedules.map((name) => [name, say(`schedule.${name}`)]);
  const own = schedule && !schedules.includes(schedule) ? [[schedule, schedule]] : [];
  return labelledFields([
    { name: "id", value: meter.id, required: true },
    { name: "serial", value: meter.serial },
    {
      name: "medium",
      value: meter.medium || "",
      options: [["", "–"], ...media.map((name) => [name, say(`medium.${name}`)])],
    },
    { name: "building", value: meter.building, hints: hints.building },
    { name: "flat", value: meter.flat, hints: hints.flat },
    { name: "location", value: meter.location, hints: hints.location },
    ...(meter.id ? [] : ["account", "tariff"].map((name) => ({ name, hints: hints[name] }))),
    { name: "schedule", value: schedule, options: [["", "–"], ...own, ...usual] },
    { name: "multiplier", type: "decimal", value: decimal(meter.multiplier || "1") },
    { name: "calibrated_until", type: "date", value: meter.calibrated_until },
    { name: "resets_on", value: meter.resets_on },
    { name: "parent", value: meter.parent, hints: hints.parent },
    {
      name: "share",
      value: meter.share || "",
      options: [["", say("share.none")], ...["use", "equal"].map((name) => [name, say(`share.${name}`)])],
    },
  ]);
}

export async function addMeter() {
  const fields = detailFields({}, await knownNames());
  const meter = await ask(say("meter.add"), { fields }, ({ id, ...details }) => post("meters", { id, details }));
  if (meter) location.assign(`#/meters/${meter.key}`);
}

// `name` is account or tariff. Without a day, it applies from the start.
async function changeFrom(name, series, today) {
  const { details } = series;
  const history = details[`${name}s`];
  const fields = [
    { name, label: say(`column.${name}`), hints: (await knownNames())[name], required: name === "tariff" },
    { name: "from", label: say("meter.since"), type: "date", value: history.length ? today : "" },
  ];
  return ask(
    say(`meter.change.${name}`),
    { fields, content: element("small", {}, say(`meter.change.${name}.hint`)) },
    (texts) =>
      post(`meters/${series.key}`, { details: { [name]: texts[name], [`${name}_from`]: texts.from || "start" } }),
  );
}

// Without a day, it mends the multiplier that the device began with.
function changeMultiplier({ key, details }, today) {
  const units = [details.multiplier_unit, ...details.multiplier_changes.map((change) => change.unit)];
  const fields = labelledFields([
    { name: "multiplier", type: "decimal" },
    { name: "multiplier_unit", value: units.filter(Boolean).pop() },
    { name: "multiplier_from", label: say("meter.since"), type: "date", value: today },
  ]);
  const content = element("small", {}, say("meter.change.multiplier.hint"));
  return ask(say("meter.change.multiplier"), { fields, content }, (texts) =>
    post(`meters/${key}`, { details: { ...texts, multiplier_from: texts.multiplier_from || "start" } }),
  );
}

// Its first tenant may have had it from the start.
async function changeTenant(series, today) {
  if (!series.details.accounts.length) return changeFrom("account", series, today);
  return addMove({ meter: series.meter }, today, (await knownNames()).account);
}

async function addReading(series, today) {
  const kinds = [
    ["", say("reading.real")],
    ["yes", say("estimated")],
  ];
  const fields = [
    ...valueFields(series.fields, "value:", say("column.value")),
    { name: "day", label: say("column.date"), type: "date", value: today, required: true },
    { name: "estimate", label: say("reading.kind"), options: kinds },
  ];
  const record = await ask(say("round.type"), { fields }, (texts) =>
    post("readings", {
      meter: series.meter,
      values: valuesIn(texts, "value:"),
      time: texts.day === today ? null : texts.day,
      estimate: Boolean(texts.estimate),
    }),
  );
  if (!record || record.status !== "flagged") return record;
  const content = note("warn", reasons(record.flags).join(" "));
  if (await ask(say("round.doubt"), { content, yes: say("round.review") })) location.assign(`#/review/${record.id}`);
  return record;
}

// The buttons on a meter's own view. `reload` shows it anew after a change.
export function meterActions(series, today, reload) {
  const { details, key } = series;
  const edit = async () => {
    const fields = detailFields(details, await knownNames());
    return ask(say("edit"), { fields }, ({ id, ...changed }) => post(`meters/${key}`, { id, details: changed }));
  };
  const replace = () => {
    const fields = [
      ...replacementFields(series.fields),
      { name: "time", label: say("replace.time"), type: "datetime-local" },
    ];
    return ask(say("replace"), { fields }, (texts) =>
      post(`meters/${key}/replacement`, { ...replacementIn(texts), time: texts.time || null }),
    );
  };
  const undoReplacement = () =>
    ask(say("replace.undo"), { yes: say("review.undo"), isGrave: true }, () =>
      call("DELETE", `meters/${key}/replacement`),
    );
  const retire = () => {
    const fields = labelledFields([{ name: "retired_on", type: "date", value: today, required: true }]);
    return ask(say("meter.retire"), { fields, yes: say("meter.retire") }, (changed) =>
      post(`meters/${key}`, { details: changed }),
    );
  };
  const inService = [
    ["round.type", () => addReading(series, today)],
    ["edit", edit],
    ["meter.change.account", () => changeTenant(series, today)],
    ["meter.change.tariff", () => changeFrom("tariff", series, today)],
    ["meter.change.multiplier", () => changeMultiplier(series, today)],
    ["replace", replace],
    details.devices.length > 1 && ["replace.undo", undoReplacement],
    ["meter.retire", retire],
  ];
  const retired = [
    ["edit", edit],
    ["meter.unretire", () => post(`meters/${key}`, { details: { retired_on: "" } })],
  ];
  return (details.retired_on ? retired : inService).filter(Boolean).map(([text, work]) =>
    action(say(text), async () => {
      if (!(await work())) return;
      announceChange();
      reload();
    }),
  );
}
