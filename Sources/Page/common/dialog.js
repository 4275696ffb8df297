// Forms that open over the page.
import { button, element, fill, labelled, note, row } from "./dom.js";
import { explain, say, typedNumber } from "./words.js";

// A field has a `name` and a `label`. It may have a `value`, a `type`, `options` to choose from as pairs of a value and
// its text, `hints` to pick or ignore, and `required` or `disabled`.
function control({ name, type = "text", value, options, hints, required, disabled }) {
  const common = { name, required, disabled, autocomplete: "off" };
  if (options) {
    const items = options.map(([key, text]) => element("option", { value: key, selected: key === value }, text));
    return element("select", common, items);
  }
  if (type === "lines") return element("textarea", { ...common, rows: 3 }, value);
  if (type === "decimal") return element("input", { ...common, value, inputmode: "decimal" });
  if (!hints) return element("input", { ...common, type, value });
  const suggestions = hints.map((hint) => element("option", { value: hint }));
  return [
    element("input", { ...common, value, list: `hints-${name}` }),
    element("datalist", { id: `hints-${name}` }, suggestions),
  ];
}

const textOf = (field, node) => (field.type === "decimal" ? typedNumber(node.value) : node.value.trim());

// Resolves to what `submit` gives for the fields' texts, or to null if the person goes back. A refusal is shown in the
// form, so that nothing has to be typed again.
export function ask(
  title,
  { fields = [], content, yes = say("save"), isGrave = false, canCancel = true },
  submit = () => true,
) {
  return new Promise((resolve) => {
    const problem = element("div", { role: "alert" });
    const confirm = element("button", { class: isGrave ? "danger" : "primary" }, yes);
    const close = (answer) => {
      dialog.close();
      dialog.remove();
      resolve(answer);
    };
    const onsubmit = async (event) => {
      event.preventDefault();
      const nodes = form.querySelectorAll("input, select, textarea");
      confirm.disabled = true;
      try {
        close(
          (await submit(Object.fromEntries(fields.map((field, index) => [field.name, textOf(field, nodes[index])])))) ||
            true,
        );
      } catch (error) {
        fill(problem, note("bad", explain(error)));
        confirm.disabled = false;
      }
    };
    const cancel = canCancel && button(say("goBack"), () => close(null), { autofocus: isGrave });
    const inputs = fields.map((field) => labelled(field.label, control(field)));
    const form = element(
      "form",
      { class: "stack", onsubmit },
      element("h2", { id: "dialog-title" }, title),
      content,
      element("div", { class: fields.length > 5 ? "pairs" : "stack" }, inputs),
      problem,
      row(confirm, cancel),
    );
    const dialog = element(
      "dialog",
      { class: "card", "aria-labelledby": "dialog-title", oncancel: () => close(null) },
      form,
    );
    document.body.append(dialog);
    dialog.showModal();
  });
}

export const tell = (title, ...content) => ask(title, { content, yes: say("done"), canCancel: false });

// A button whose work takes a while, and may be refused.
export function action(text, work, attributes = {}) {
  const node = button(
    text,
    async () => {
      node.disabled = true;
      try {
        await work();
      } catch (error) {
        tell(say("error.title"), note("bad", explain(error)));
      }
      node.disabled = false;
    },
    attributes,
  );
  return node;
}
