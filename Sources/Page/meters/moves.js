// The tenants of a flat or a meter. `premises` names one of them as the route takes it.
import { announceChange, post } from "../common/api.js";
import { action, ask } from "../common/dialog.js";
import { dotted, element, row } from "../common/dom.js";
import { day, say } from "../common/words.js";

const keyOf = (move) => move.from || "start";

const moveText = ({ account, from }) =>
  dotted(account || say("move.nobody"), from ? say("price.since", { date: day(from) }) : say("move.always"));

// Adds a move, or corrects `old`. Only the first tenant may have no date.
function askForMove(title, premises, shown, { old, hints }) {
  const fields = [
    { name: "account", label: say("column.account"), value: shown.account, hints },
    { name: "from", label: say("move.first"), type: "date", value: shown.from, required: !old },
    ...(premises.flat ? [{ name: "persons", label: say("move.persons"), type: "number", value: shown.persons }] : []),
  ];
  const content = element("small", {}, say(old ? "move.correct.hint" : "meter.change.account.hint"));
  return ask(title, { fields, content }, ({ account, from, persons }) => {
    const move = { account, from: from || "start", persons: persons ? Number(persons) : undefined };
    return post("moves", { ...premises, move, replaces: old && keyOf(old) });
  });
}

export const addMove = (premises, today, hints) =>
  askForMove(say("meter.change.account"), premises, { from: today }, { hints });

function takeBack(premises, move) {
  const content = element("p", {}, say("move.undo.hint"));
  return ask(`${say("move.undo")}: ${moveText(move)}`, { content, yes: say("move.undo"), isGrave: true }, () =>
    post("moves", { ...premises, replaces: keyOf(move) }),
  );
}

// A row for each move, the latest first.
export function moveRows(premises, moves, reload) {
  const step = (key, move, work, kind) =>
    action(
      say(key),
      async () => {
        if (!(await work())) return;
        announceChange();
        reload();
      },
      { "class": kind, "aria-label": `${say(key)}: ${moveText(move)}` },
    );
  const correct = (move) => askForMove(say("move.correct"), premises, move, { old: move });
  return [...moves].reverse().map((move) =>
    row(
      element("span", { class: "fill" }, moveText(move)),
      row(
        step("move.correct", move, () => correct(move), "quiet"),
        step("move.undo", move, () => takeBack(premises, move), "quiet danger"),
      ),
    ),
  );
}
