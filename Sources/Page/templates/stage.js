// The photo of a template with its tools, hints and keys.
import { button, element, fill } from "../common/dom.js";
import { say } from "../common/words.js";
import { Viewer } from "./viewer.js";

const arrows = [
  ["ArrowLeft", "←", [-1, 0]],
  ["ArrowUp", "↑", [0, -1]],
  ["ArrowDown", "↓", [0, 1]],
  ["ArrowRight", "→", [1, 0]],
];

export function makeStage(photo, source, shapes) {
  const viewer = new Viewer(photo, source, shapes, say("editor.keys"));
  const [hint, position] = [element("p", { class: "grow", role: "status" }), element("output")];
  const done = button(say("editor.done"), () => shapes.use(null), { class: "primary" });
  const named = (symbol, key, action) =>
    button(symbol, action, { "aria-label": say(key), title: say(key), class: "square" });
  const nudges = element(
    "div",
    { class: "row" },
    arrows.map(([key, symbol, direction]) => named(symbol, `editor.${key}`, () => shapes.nudge(direction, 1))),
    position,
  );
  const tool = (name) => () => {
    shapes.choose(null);
    shapes.use(name);
    viewer.canvas.focus();
  };
  viewer.canvas.addEventListener("keydown", (event) => {
    const step = event.shiftKey ? 10 : event.altKey ? 0.1 : 1;
    const middle = () => viewer.toPhoto(viewer.size.map((side) => side / 2));
    const move = (direction) =>
      shapes.point
        ? shapes.nudge(direction, step)
        : viewer.pin(middle().map((value, axis) => value + (direction[axis] * 40) / viewer.scale));
    const action = {
      ...Object.fromEntries(arrows.map(([key, , direction]) => [key, () => move(direction)])),
      "+": () => viewer.zoom(1.5),
      "-": () => viewer.zoom(1 / 1.5),
      0: () => viewer.fit(),
      n: () => shapes.chooseNextPoint(),
      Enter: () => shapes.tool && shapes.tap(middle()),
      Escape: () => shapes.choose(shapes.chosen),
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
    if (shapes.point) viewer.reveal(shapes.point);
  });
  const node = element(
    "div",
    { class: "stack stage" },
    element(
      "div",
      { class: "row" },
      button(say("editor.region"), tool("region")),
      button(say("editor.needle"), tool("center")),
      element("span", { class: "grow" }),
      named("+", "editor.zoomIn", () => viewer.zoom(1.5)),
      named("−", "editor.zoomOut", () => viewer.zoom(1 / 1.5)),
      button(say("editor.fit"), () => viewer.fit()),
    ),
    viewer.canvas,
    element("div", { class: "row" }, hint, done, nudges),
  );
  const update = () => {
    fill(hint, say(`hint.${shapes.tool || (shapes.point ? "nudge" : "none")}`));
    fill(position, shapes.point && `x ${shapes.point[0]}, y ${shapes.point[1]}`);
    hint.classList.toggle("muted", !shapes.tool);
    nudges.hidden = !shapes.point;
    done.hidden = !shapes.tool;
    viewer.draw();
  };
  return { node, update };
}
