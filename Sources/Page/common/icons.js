import { figure } from "./dom.js";

const drop = "M12 3c3.5 4.4 6 7.6 6 11a6 6 0 0 1-12 0c0-3.4 2.5-6.6 6-11z";
const outlines = {
  "water": drop,
  "hot-water": `${drop}M10.5 12c-1 1.5 1 2.5 0 4M13.5 12c-1 1.5 1 2.5 0 4`,
  "gas": "M12 3c1 4 6 6 6 12a6 6 0 0 1-12 0c0-2.5 1.2-4 2.5-5.2.3 1.6 1 2.5 2 2.7C10 9 10.5 5.5 12 3z",
  "electricity": "M13 3L5 13.5h6L10 21l9-11h-6.5z",
  "heat": "M7 4c-3 5 3 10 0 16M12 4c-3 5 3 10 0 16M17 4c-3 5 3 10 0 16",
  "other": "M5.5 18.5a9 9 0 1 1 13 0M12 13l4-5",
  "camera": "M3 8h4l2-3h6l2 3h4v11H3zM12 10a3.2 3.2 0 1 0 0 6.4 3.2 3.2 0 0 0 0-6.4z",
  "more": "M6 9l6 6 6-6",
};

// It stands beside words that say the same, unless it is given a `label`.
export const icon = (name, label) =>
  figure(
    "svg",
    {
      class: `icon is-${name}`,
      viewBox: "0 0 24 24",
      role: label && "img",
      "aria-label": label,
      "aria-hidden": !label && "true",
    },
    figure("path", { d: outlines[name] }),
  );
