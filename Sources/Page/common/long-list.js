// A list that can be searched, and draws only as many rows as a person will scroll through.
import { button, element, fill, grouped, list } from "./dom.js";
import { say } from "./words.js";

const rowsPerStep = 100;

// Each word of a search may be in another detail, as in "mill novak".
function matches(details, wanted) {
  const text = details.join(" ").toLowerCase();
  return wanted.split(/\s+/).every((word) => text.includes(word));
}

// `groupOf` gives an item's heading, `wordsOf` what a search looks in, and `nodeOf` its row.
export function longList({ groupOf = () => "", wordsOf, nodeOf, searchLabel = say("search") }) {
  const search = element("input", { type: "search", "aria-label": searchLabel, placeholder: searchLabel });
  const node = element("div", { class: "stack" });
  let [items, most, drawn] = [[], rowsPerStep, null];

  function draw() {
    const wanted = search.value.trim().toLowerCase();
    const found = items.filter((item) => !wanted || matches(wordsOf(item), wanted));
    const shown = grouped(found, groupOf)
      .flatMap(([, group]) => group)
      .slice(0, most);
    const rows = new Map(shown.map((item) => [item, nodeOf(item)]));
    // Rows that are put in again lose the focus.
    const layout = [found.length, ...rows.values()];
    if (drawn && layout.length === drawn.length && layout.every((part, index) => part === drawn[index])) return;
    drawn = layout;
    const groups = grouped(shown, groupOf).map(([title, group]) =>
      element("section", {}, title && element("h2", {}, title), list(group.map((item) => rows.get(item)))),
    );
    const showMore = () => {
      most += 3 * rowsPerStep;
      draw();
    };
    fill(
      node,
      groups,
      found.length > most && button(say("list.more", { count: found.length - most }), showMore),
      wanted && !found.length && element("p", { class: "muted" }, say("list.nothing")),
    );
  }

  search.addEventListener("input", draw);
  const show = (all) => {
    items = all;
    draw();
  };
  return { search, node, show };
}
