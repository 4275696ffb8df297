// Builds elements. Strings only ever become text nodes, so nobody's text can turn into markup.
import { compareNames } from "./words.js";

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value || value === 0 || value === "") node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, children);
}

export const element = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

export const figure = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (text, onclick, attributes = {}) =>
  element("button", { type: "button", onclick, ...attributes }, text);

export const labelled = (text, control) => element("label", { class: "labelled" }, element("span", {}, text), control);

export const badge = (text, tone) => element("span", { class: `badge ${tone}` }, text);

export function checkbox(text, checked, change) {
  const box = element("input", { type: "checkbox", checked, onchange: () => change(box.checked) });
  return element("label", { class: "check" }, box, text);
}

// `options` are pairs of a value and its text.
export function select(options, chosen, change) {
  const items = options.map(([value, text]) => element("option", { value, selected: value === chosen }, text));
  return element("select", { onchange: (event) => change(event.target.value) }, items);
}

// A button that opens the camera or the photo picker.
export function photoButton(
  text,
  { takes = false, multiple = false, primary = false, label = null, kind = "" },
  receive,
) {
  const input = element("input", {
    type: "file",
    // If any one format is named here, Safari converts the others to it.
    accept: "image/*",
    capture: takes && "environment",
    multiple,
    "aria-label": label,
    // An upgrade must not reload the page while the camera is open.
    onclick: () => input.toggleAttribute("data-picking", true),
    oncancel: () => input.removeAttribute("data-picking"),
    onchange: () => {
      input.removeAttribute("data-picking");
      const files = [...input.files];
      input.value = "";
      if (files.length) receive(files);
    },
  });
  return element("label", { class: `button ${primary ? "primary" : ""} ${kind}` }, input, text);
}

export const empty = (title, hint, ...actions) =>
  element("div", { class: "card empty" }, element("h2", {}, title), element("p", {}, hint), actions);

export const note = (tone, ...content) => element("div", { class: `note ${tone}` }, content);

export const link = (text, href, kind = "") => element("a", { href, class: kind }, text);

export const row = (...content) => element("div", { class: "row" }, content);

export const heading = (title, ...actions) => row(element("h1", { class: "fill" }, title), actions);

export const section = (title, ...content) => element("section", {}, element("h2", {}, title), content);

export const list = (items) => element("ul", { class: "list card" }, items);

// A row of a list: a title with smaller lines below it, and beside them anything else.
export const entry = (title, lines, ...aside) =>
  element(
    "li",
    { class: "line" },
    element(
      "div",
      { class: "fill" },
      element("b", {}, title),
      lines.map((line) => line && element("small", {}, line)),
    ),
    element("div", { class: "row aside" }, aside),
  );

export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// The items by their key, in the order in which people would list the keys.
export function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    if (!groups.has(keyOf(item))) groups.set(keyOf(item), []);
    groups.get(keyOf(item)).push(item);
  }
  return [...groups].sort(([one], [other]) => compareNames(one, other));
}
