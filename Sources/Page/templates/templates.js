import { address, get } from "../common/api.js";
import { element, empty, fill } from "../common/dom.js";
import { say } from "../common/words.js";
import { newTemplate } from "./editor.js";

function card(template) {
  const name = encodeURIComponent(template.name);
  return element(
    "li",
    {},
    element(
      "a",
      { class: "card stack", href: `#/templates/${name}` },
      element("img", { class: "thumbnail", src: address(`templates/${name}/photo`), alt: "", loading: "lazy" }),
      element("h3", {}, template.name),
      element(
        "small",
        {},
        say("templates.version", template),
        " · ",
        template.fields.map((field) => field.name).join(", "),
      ),
    ),
  );
}

export async function showTemplates(root) {
  const { templates } = await get("templates");
  fill(
    root,
    element(
      "div",
      { class: "row" },
      element("h1", { class: "grow" }, say("view.templates")),
      element("a", { class: "button primary", href: `#/templates/${newTemplate}` }, say("templates.new")),
    ),
    templates.length
      ? element("ul", { class: "cards" }, templates.map(card))
      : empty(say("templates.none"), say("templates.hint")),
  );
}
