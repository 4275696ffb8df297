import { address, get } from "./api.js";
import { action } from "./dialog.js";
import { element, fill, labelled, save, select } from "./dom.js";
import { language, say } from "./words.js";

// The file is fetched first, so that a refusal is shown on the page and not saved as the file.
export const download = (text, path, query, attributes) =>
  action(text, () => get(path, query).then((file) => save(file, file.name)), attributes);

// Links whose CSV dialect can be chosen. Czech spreadsheets expect semicolons and decimal commas.
export function csvDownloads(files) {
  const links = element("span", { class: "row" });
  const offer = (dialect) =>
    fill(
      links,
      files.map(([text, path, query]) =>
        element("a", { class: "button", href: address(path, { ...query, dialect }) }, text),
      ),
    );
  const dialects = ["rfc4180", "spreadsheet"];
  const usual = dialects[language === "cs" ? 1 : 0];
  offer(usual);
  const choice = select(
    dialects.map((name) => [name, say(`dialect.${name}`)]),
    usual,
    offer,
  );
  return element(
    "section",
    {},
    element("h2", {}, say("meter.downloads")),
    element("div", { class: "card row controls" }, labelled(say("meter.dialect"), choice), links),
  );
}

// Meters with no template share one export.
export const exportName = (series) => series.template || "_meters";
