import { phrases } from "../phrases.js";

const languages = ["en", "cs"];
const preferred = navigator.languages.find((tag) => languages.includes(tag.split("-")[0])) || "en";
export const language = preferred.split("-")[0];
const plurals = new Intl.PluralRules(language);
const longestQuotation = 80;

// Words a phrase of Sources/Phrases, whose README gives their form. Phrasebook.swift does the same on the server.
export function say(key, facts = {}) {
  const entry = phrases[key];
  const wording = (language !== "en" && entry[language]) || entry.page || entry.en;
  const text = typeof wording === "string" ? wording : wording[plurals.select(facts.count)] || wording.other;
  return text.replace(/\{(\w+)([:\w]*)\}/g, (_, name, styles) => spell(facts[name], styles.split(":").slice(1)));
}

// A phrase that the server sent. Until this page is loaded again after an upgrade, it may not know the key.
export const word = ({ key, facts }) => (key in phrases ? say(key, facts) : key);

function spell(fact, styles) {
  if (Array.isArray(fact)) {
    const joint = styles.find((style) => `joint.${style}` in phrases) || "commas";
    return fact.map((item) => spell(item, styles)).join(say(`joint.${joint}`));
  }
  if (fact && fact.key) return word(fact);
  if (fact && fact.from) return styles.includes("days") ? days(fact) : say("period", fact);
  return typeof fact === "string" ? styles.reduce(styled, fact) : fact;
}

function styled(text, style) {
  const clipped = text.length > longestQuotation ? `${text.slice(0, longestQuotation)}…` : text;
  if (style === "quoted") return say("quoted", { text: clipped });
  if (style === "clipped") return clipped;
  if (style === "day") return /^\d{4}-\d\d-\d\d$/.test(text) ? day(text) : text;
  if (style === "number") return shown(text);
  return named(style, text);
}

// Values stay strings, so that no digit is lost.
export const decimal = (text) => (language === "cs" ? text.replace(".", ",") : text);

// Where the comma is the decimal mark, 1,234 is never a thousand.
export const typedNumber = (text) => (language === "cs" ? text.trim().replace(",", ".") : text.trim());

export const unit = (text) => (text || "").replace(/^m3/, "m³");

export const isNumber = (text) => /^-?\d+(\.\d+)?$/.test(text);

export const shown = (value) => (value === null ? "?" : isNumber(value) ? decimal(value) : value);

export const valueWithUnit = (field) => `${shown(field.value)} ${unit(field.unit)}`.trim();

export const percent = (share) => (Math.floor(share * 100) / 100).toLocaleString(preferred, { style: "percent" });

// A time is shown as the clocks at the meter had it, wherever the browser is.
export const wallClock = (iso) => Date.parse(iso.length > 10 ? `${iso.slice(0, 19)}Z` : iso);

export const dated = (time, style) => new Date(time).toLocaleString(preferred, { timeZone: "UTC", ...style });

export const day = (iso) => dated(wallClock(iso), { dateStyle: "medium" });

export const moment = (iso) => dated(wallClock(iso), { dateStyle: "medium", timeStyle: "short" });

export const dayLength = 86400000;

export const isoDate = (time) => new Date(time).toISOString().slice(0, 10);

export const addDays = (iso, count) => isoDate(wallClock(iso) + count * dayLength);

// The server's periods end on the day after their last.
export const days = ({ from, to }) => `${day(from)} – ${day(addDays(to, -1))}`;

export function money(amount, currency) {
  const [whole, cents] = amount.split(".");
  const grouped = whole.replace(/\B(?=(\d{3})+$)/g, language === "cs" ? "\u00a0" : ",");
  return [[grouped, cents].filter(Boolean).join(decimal(".")), currency].filter(Boolean).join("\u00a0");
}

export const quantity = (amount, symbol) => [decimal(amount), unit(symbol)].filter(Boolean).join("\u00a0");

// For the server's own words, such as the names of columns, which a later release may add to.
export const named = (group, name) => (`${group}.${name}` in phrases ? say(`${group}.${name}`) : name);

// Orders names as the page's language does, and 2 before 10.
export const compareNames = new Intl.Collator(language, { numeric: true }).compare;

// A name such as "Shop" says what it is.
export const flatName = (name) => (/^\d/.test(name) ? say("flat.numbered", { name }) : name);

// Where a meter is: its building, and in that its flat or else its location.
export const placeOf = ({ building, flat, location }) =>
  [building, flat ? flatName(flat) : location].filter(Boolean).join(" · ");

// One of the things that are wrong, with where it is.
export const reason = ({ phrase }) => word(phrase);

export const reasons = (flags) => flags.map((flag) => say(`flag.${flag}`));

// A cause that has words of its own for the page is a whole sentence, with the next step. For any other error, the
// server's phrase follows the words for its code, if those tell too little.
export function explain(error) {
  if (!error.code) return String(error);
  const cause = error.reasons && error.reasons[0].phrase.facts.parts.slice(-1)[0];
  if (cause && cause.key in phrases && phrases[cause.key].page) return word(cause);
  const isVague = ["refused", "failed", "bad-photo", "not-found", "foreign-site"].includes(error.code);
  return say(`error.${error.code}`) + (isVague && error.phrase ? ` ${word(error.phrase)}` : "");
}
