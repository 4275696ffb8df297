// When a field is read: the registers of a display that cycles, and the pages of a screen.
// A condition is { selector, code }. It holds the other field's entry, and so outlasts a renaming.
import { button, element, labelled, select } from "../common/dom.js";
import { say } from "../common/words.js";

// From the template file's `when`, which names fields. Registers in one place get one region, and so move together.
export function adoptConditions(entries) {
  for (const entry of entries) {
    entry.conditions = Object.entries(entry.field.when || {}).map(([name, code]) => ({
      selector: entries.find(({ field }) => field.name === name),
      code,
    }));
  }
  const registers = entries.map(({ field }) => field).filter(({ when, region }) => when && region);
  for (const field of registers) {
    field.region = registers.find(({ region }) => String(region) === String(field.region)).region;
  }
}

// As the template file has it.
export function whenOf({ conditions }) {
  if (!conditions.length) return undefined;
  return Object.fromEntries(conditions.map(({ selector, code }) => [selector.field.name, code]));
}

export const lacksCode = (entry) => entry.conditions.some(({ code }) => !code);

// Registers share their place on the display, so each further one starts as a copy with the very same region.
function addRegister(entry, shapes) {
  const copy = shapes.add(entry.field, true);
  copy.conditions = entry.conditions.map(({ selector }) => ({ selector, code: "" }));
  shapes.choose(copy);
}

// `condition` is null for a field that is always read.
function conditionControls(condition, entry, shapes) {
  const canSelect = (other) => other.isOn && other !== entry && !other.conditions.length;
  const selectors = shapes.entries.filter((other) => canSelect(other) || (condition && other === condition.selector));
  const choose = (index) => {
    entry.conditions = entry.conditions.filter((other) => other !== condition);
    if (index) entry.conditions.push({ selector: selectors[index], code: condition ? condition.code : "" });
    shapes.changed(true);
  };
  const choices = selectors.map(({ field }, index) => [String(index), say("field.onlyWith", { name: field.name })]);
  const chosen = condition ? String(selectors.indexOf(condition.selector)) : "";
  const oninput = ({ target }) => {
    condition.code = target.value.trim();
    shapes.changed(false);
  };
  const code = condition && element("input", { name: "code", value: condition.code, autocomplete: "off", oninput });
  return [
    labelled(say("field.when"), select([["", say("field.always")], ...choices], chosen, choose)),
    code && labelled(say("field.code"), code),
  ];
}

// Nothing for a template's only field, or for one that others depend on.
export function conditionsForm(entry, shapes) {
  const others = shapes.entries.filter((other) => other.isOn && other !== entry);
  const isSelector = others.some(({ conditions }) => conditions.some(({ selector }) => selector === entry));
  if (entry.conditions.length) {
    return [
      entry.conditions.map((condition) => conditionControls(condition, entry, shapes)),
      element(
        "div",
        { class: "row" },
        button(say("field.addRegister"), () => addRegister(entry, shapes)),
      ),
    ];
  }
  return others.length > 0 && !isSelector && conditionControls(null, entry, shapes);
}
