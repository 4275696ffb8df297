// The keys of one field, as controls.
import { button, checkbox, element, labelled, select } from "../common/dom.js";
import { say } from "../common/words.js";
import { conditionsForm, lacksCode } from "./conditions.js";

const limits = ["min", "max", "alarm_min", "alarm_max"];
const keysOfCounters = ["resets", "max_per_day", "service_every"];
// As the template file has them.
const resets = { never: false, sometimes: true, always: "always" };
const numeric = ["decimals", ...limits, "cumulative", ...keysOfCounters];
const keysOfKind = {
  drums: ["region", "dials", "digits", ...numeric],
  segments: ["region", "digits", "notation", "boxes", ...numeric],
  number: ["region", "digits", "notation", "boxes", ...numeric],
  text: ["region", "pattern", "identifies"],
  needle: ["center", "marks", ...numeric],
};

// Without the keys that another kind left behind.
export function cleaned(field) {
  const keys = ["name", "kind", "unit", "optional", "when", "ignore_labels", ...keysOfKind[field.kind]];
  const counts = (key) => field.cumulative || !keysOfCounters.includes(key);
  return Object.fromEntries(Object.entries(field).filter(([key]) => keys.includes(key) && counts(key)));
}

// What the person has still to give before the field can be read.
export function lack(entry) {
  const { field } = entry;
  if (lacksCode(entry)) return say("field.needsCode");
  if (field.kind === "needle" && (field.marks.length < 2 || field.marks.some((mark) => mark.value === undefined))) {
    return say("field.needsMarks");
  }
  if (field.kind === "drums" && !field.region) return field.dials.length ? null : say("field.needsDials");
  return field.kind === "drums" && !field.digits ? say("field.needsDigits") : null;
}

export function fieldForm(entry, shapes) {
  const { field } = entry;
  const isDialsAlone = field.kind === "drums" && !field.region;
  const has = (key) => keysOfKind[field.kind].includes(key) && !(isDialsAlone && ["region", "digits"].includes(key));
  const altering = (change) => (value) => {
    change(value);
    shapes.changed(true);
  };
  const control = (owner, key, attributes = {}, parse = String) => {
    const oninput = ({ target }) => {
      owner[key] = target.value.trim() === "" ? undefined : parse(target.value.trim());
      shapes.changed(false);
    };
    return element("input", { value: owner[key], name: key, autocomplete: "off", oninput, ...attributes });
  };
  const number = (owner, key) =>
    control(owner, key, { inputmode: "decimal" }, (text) => Number(text.replace(",", ".")));
  const count = (key) =>
    has(key) && labelled(say(`field.${key}`), control(field, key, { type: "number", min: 0, max: 16 }, Number));
  const flag = (key) =>
    checkbox(say(`field.${key}`), field[key], (checked) => {
      field[key] = checked;
      shapes.changed(false);
    });
  const remover = (list, item) =>
    button(
      say("remove"),
      altering(() => {
        list.splice(list.indexOf(item), 1);
        shapes.point = null;
      }),
      { class: "quiet" },
    );
  const resetsChoice = select(
    Object.keys(resets).map((name) => [name, say(`resets.${name}`)]),
    Object.keys(resets).find((name) => resets[name] === (field.resets || false)),
    (name) => {
      field.resets = resets[name];
      shapes.changed(false);
    },
  );
  const kinds = field.region ? Object.keys(keysOfKind).filter((kind) => kind !== "needle") : [field.kind];
  const marks = (field.marks || []).map((mark, index) =>
    element(
      "div",
      { class: "row controls" },
      labelled(say("field.mark", { number: index + 1 }), number(mark, "value")),
      remover(field.marks, mark),
    ),
  );
  const dials = (field.dials || []).map((dial, index) => {
    const turn = (checked) => {
      dial.clockwise = checked;
      shapes.changed(false);
    };
    const direction = checkbox(say("field.dial", { number: index + 1 }), dial.clockwise !== false, turn);
    return element("div", { class: "row" }, direction, remover(field.dials, dial));
  });
  const chooseKind = altering((kind) => {
    Object.assign(field, { kind, dials: undefined });
    shapes.point = null;
  });
  return element(
    "div",
    { class: "stack" },
    element(
      "div",
      { class: "pairs" },
      labelled(say("field.name"), control(field, "name", { required: true })),
      labelled(
        say("field.kind"),
        select(
          kinds.map((kind) => [kind, say(`kind.${kind}`)]),
          field.kind,
          chooseKind,
        ),
      ),
      count("digits"),
      count("decimals"),
      has("pattern")
        ? labelled(say("field.pattern"), control(field, "pattern"))
        : labelled(say("field.unit"), control(field, "unit")),
    ),
    flag(has("identifies") ? "identifies" : "cumulative"),
    marks,
    dials,
    conditionsForm(entry, shapes),
    element(
      "details",
      {},
      element("summary", {}, say("field.more")),
      has("min") &&
        element(
          "div",
          { class: "pairs" },
          [...limits, "service_every"].map((key) => labelled(say(`field.${key}`), number(field, key))),
        ),
      has("resets") && labelled(say("field.resets"), resetsChoice),
      flag("optional"),
      flag("ignore_labels"),
    ),
    element(
      "div",
      { class: "row" },
      has("marks") && button(say("field.addMark"), () => shapes.use("mark")),
      has("dials") && button(say("field.addDial"), () => shapes.use("dial")),
      has("region") &&
        button(
          say("field.turn"),
          altering(() => field.region.push(field.region.shift())),
        ),
      button(
        say("remove"),
        () => {
          shapes.entries.splice(shapes.entries.indexOf(entry), 1);
          shapes.choose(null);
        },
        { class: "danger" },
      ),
    ),
  );
}
