// What has become of a photo or a typed entry on the round.
import { action } from "../common/dialog.js";
import { button, element, note, row, save } from "../common/dom.js";
import { explain, reasons, say, valueWithUnit } from "../common/words.js";
import { outbox } from "../offline/outbox.js";

// What a better photo would cure. Other flags only follow from these.
const causes = ["cut-off", "blurred", "glare", "obscured", "no-value"];

export const isTrusted = (record) => record.status === "accepted" || record.status === "reviewed";

// `more` follows the reasons.
export function outcome(record, ...more) {
  const values = record.fields.map((field) =>
    element(
      "span",
      {},
      record.fields.length > 1 && element("small", {}, field.name, " "),
      element("b", {}, valueWithUnit(field)),
    ),
  );
  const curable = record.needs_retake ? record.flags.filter((flag) => causes.includes(flag)) : [];
  const doubt = record.needs_retake ? ["bad", "round.retake"] : ["warn", "round.doubt"];
  const [tone, verdict] = isTrusted(record) ? ["good", "round.read"] : doubt;
  const why = reasons(curable.length ? curable : record.flags).map((text) => element("li", {}, text));
  return note(
    `stack ${tone}`,
    element("div", { class: "values" }, element("strong", {}, say(verdict)), !record.needs_retake && values),
    why.length > 0 && element("ul", {}, why),
    record.duplicate && element("div", {}, say("round.duplicate")),
    more,
  );
}

// Of an item that the server has not stored.
export function delay(item) {
  const saveFile =
    !item.json && action(say("round.keep"), async () => save(await outbox.photoOf(item), item.query.name));
  const typed = item.json && Object.values(item.json.values || item.json.closing || {}).join(", ");
  if (item.state === "refused") {
    const discard = button(say("round.discard"), () => outbox.discard(item), { class: "quiet" });
    return note("stack bad", element("div", {}, typed && `${typed}: `, explain(item.error)), row(saveFile, discard));
  }
  if (item.state === "waiting" && !item.isKept)
    return note("stack bad", element("strong", {}, say("round.notKept")), row(saveFile));
  const cause = item.error && item.error.code !== "offline" && element("div", {}, explain(item.error));
  return note("", typed && `${typed}: `, say(`round.${item.state}`), cause);
}
