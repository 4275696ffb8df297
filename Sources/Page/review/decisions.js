// The questions on the way to a decision. They appear in a slot under the close-up, so that it stays in view.
import { get, post } from "../common/api.js";
import { button, element, fill, labelled } from "../common/dom.js";
import { say, shown, word } from "../common/words.js";

// Resolves to the entered texts, or to null if the person goes back.
function form(slot, content, submit, { startsOnCancel = false } = {}) {
  return new Promise((resolve) => {
    const close = (answer) => {
      fill(slot);
      resolve(answer);
    };
    const cancel = button(say("goBack"), () => close(null));
    const node = element(
      "form",
      {
        class: "stack",
        onkeydown: (event) => event.key === "Escape" && close(null),
        onsubmit: (event) => {
          event.preventDefault();
          close([...node.querySelectorAll("input, select")].map((input) => input.value.trim()));
        },
      },
      content,
      element("div", { class: "row" }, element("button", { class: "primary" }, submit), cancel),
    );
    fill(slot, node);
    (startsOnCancel ? cancel : node.elements[0]).focus();
  });
}

const input = (attributes) => element("input", { required: true, autocomplete: "off", ...attributes });

// A second Enter must not wave the warning through, so the focus starts on going back.
export async function confirmed(slot, lines, yes) {
  const list = element(
    "ul",
    { class: "note warn", role: "alert" },
    lines.map((line) => element("li", {}, line)),
  );
  return (await form(slot, list, yes, { startsOnCancel: true })) !== null;
}

export async function askForValue(slot, field) {
  const value = field.value && (field.numeric ? shown(field.value) : field.value);
  const control = input({ value, inputmode: field.numeric && "decimal", class: "large" });
  const asking = form(slot, labelled(field.name, control), say("save"));
  control.select();
  const answer = await asking;
  return answer && { values: { [field.name]: answer[0] } };
}

export async function askForTemplate(slot) {
  const { templates } = await get("templates");
  const choice = element(
    "select",
    { required: true },
    templates.map(({ name }) => element("option", { value: name }, name)),
  );
  const chosen = await form(slot, labelled(say("subject.template"), choice), say("next"));
  if (!chosen) return null;
  const { fields } = templates.find(({ name }) => name === chosen[0]);
  const needed = fields.filter((field) => !field.identifies && !field.optional);
  const texts = await form(
    slot,
    needed.map((field) => labelled(field.name, input({}))),
    say("save"),
  );
  return (
    texts && {
      template: chosen[0],
      values: Object.fromEntries(needed.map((field, index) => [field.name, texts[index]])),
    }
  );
}

export async function askForMeter(slot, record) {
  const { meters } = await get("round");
  const fits = ({ template }) => !record.template || !template || template === record.template;
  const fitting = meters.filter((known) => known.meter && fits(known));
  const options = fitting.map((known) => element("option", { value: known.meter }, known.location));
  const content = [
    labelled(say("subject.meter"), input({ list: "meters" })),
    element("datalist", { id: "meters" }, options),
  ];
  const answer = await form(slot, content, say("save"));
  return answer && { meter: answer[0] };
}

export async function askForTime(slot, record) {
  const control = input({ type: "datetime-local", value: record.local_time.slice(0, 16) });
  const answer = await form(slot, labelled(say("subject.taken_at"), control), say("save"));
  return answer && { time: answer[0] };
}

// Resolves to the server's answer, or to null if the person thinks again.
export async function decide(slot, record, decision) {
  try {
    return await post(`records/${record.id}/decisions`, { ...decision, stamp: record.stamp });
  } catch (error) {
    if (error.code !== "objections") throw error;
    const isNewMeter = error.objections[0].kind === "new-meter";
    const objections = error.objections.map(({ phrase }) => word(phrase));
    if (!(await confirmed(slot, objections, say(isNewMeter ? "review.register" : "review.anyway")))) return null;
    return decide(slot, record, { ...decision, [isNewMeter ? "register" : "force"]: true });
  }
}
