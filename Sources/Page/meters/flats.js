// The flats of each building, and who has lived in them.
import { call, get, post } from "../common/api.js";
import { action, ask } from "../common/dialog.js";
import { badge, dotted, element, empty, fill, heading, link, row } from "../common/dom.js";
import { longList } from "../common/long-list.js";
import { decimal, flatName, say } from "../common/words.js";
import { addMove, moveRows } from "./moves.js";

const premisesOf = ({ building, flat }) => ({ building, flat });
const tenantsOf = ({ accounts }) => accounts.map(({ account }) => account);

function edit(flat) {
  const fields = [
    { name: "name", label: say("column.flat"), value: flat.flat, required: true },
    { name: "area", label: say("column.area"), type: "decimal", value: flat.area && decimal(flat.area) },
    { name: "persons", label: say("column.persons"), type: "number", value: flat.persons },
    { name: "from", label: say("flat.personsFrom"), type: "date" },
  ];
  return ask(flatName(flat.flat), { fields }, ({ name, area, persons, from }) => {
    const isChanged = persons !== "" && Number(persons) !== flat.persons;
    const household = isChanged ? { persons: Number(persons), persons_from: from || undefined } : {};
    return post("flats", { ...premisesOf(flat), name, area, ...household });
  });
}

const remove = (flat) =>
  ask(`${say("remove")}: ${flatName(flat.flat)}`, { yes: say("remove"), isGrave: true }, () =>
    call("DELETE", "flats", { query: premisesOf(flat) }),
  );

function renameBuilding(buildings) {
  const fields = [
    { name: "building", label: say("column.building"), options: buildings.map((name) => [name, name]) },
    { name: "name", label: say("rename.name"), required: true },
  ];
  return ask(say("building.rename"), { fields }, (texts) => post("buildings", texts));
}

function flatRow(flat, { today, names, reload }) {
  const step = (key, work, kind) =>
    action(say(key), async () => (await work()) && reload(), {
      "class": kind,
      "aria-label": `${say(key)}: ${dotted(flat.building, flat.flat)}`,
    });
  const facts = dotted(
    flat.area && `${decimal(flat.area)}\u00a0m²`,
    flat.persons !== null && say("flat.persons", { count: flat.persons }),
    flat.meters.join(", ") || say("flat.noMeters"),
  );
  const title = element(
    "div",
    { class: "fill" },
    row(element("h3", {}, flatName(flat.flat)), !flat.account && badge(say("flat.empty"), "warn")),
    element("small", {}, facts),
  );
  const steps = row(
    step("meter.change.account", () => addMove(premisesOf(flat), today, names)),
    step("edit", () => edit(flat)),
    !flat.meters.length && step("remove", () => remove(flat), "danger"),
  );
  const moves = element("div", { class: "moves" }, moveRows(premisesOf(flat), flat.accounts, reload));
  return element("li", { class: "line" }, title, steps, moves);
}

export async function showFlats(root, { session, reload }) {
  const { flats } = await get("flats");
  const distinct = (names) => [...new Set(names.filter(Boolean))];
  const buildings = distinct(flats.map(({ building }) => building));
  const names = distinct(flats.map(({ account }) => account));
  const rows = longList({
    searchLabel: say("flats.search"),
    groupOf: ({ building }) => building || (buildings.length ? say("building.none") : ""),
    wordsOf: (flat) => [flat.building, flatName(flat.flat), ...flat.meters, ...tenantsOf(flat)],
    nodeOf: (flat) => flatRow(flat, { today: session.today, names, reload }),
  });
  rows.show(flats);
  fill(
    root,
    heading(
      say("view.flats"),
      buildings.length > 0 && action(say("building.rename"), async () => (await renameBuilding(buildings)) && reload()),
      link(say("import"), "#/import/flats", "button"),
    ),
    flats.length ? [row(rows.search), rows.node] : empty(say("flats.none"), say("flats.none.hint")),
  );
}
