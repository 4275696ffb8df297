import { phrases } from "./phrases.js";

const languages = ["en", "cs"];
const preferred = navigator.languages.find((tag) => languages.includes(tag.split("-")[0])) || "en";
export const language = preferred.split("-")[0];
const plurals = new Intl.PluralRules(language);

export function say(key, slots = {}) {
  const entry = phrases[key][languages.indexOf(language)];
  const text = typeof entry === "string" ? entry : entry[plurals.select(slots.count)] || entry.other;
  return text.replace(/\{(\w+)\}/g, (_, name) => slots[name]);
}

// Values stay strings, so that no digit is lost.
export const decimal = (text) => (language === "cs" ? text.replace(".", ",") : text);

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

export const reasons = (flags) => flags.map((flag) => say(`flag.${flag}`));

// Where neither a cause nor the code tells enough, the server's own words follow.
export function explain(error) {
  if (!error.code) return String(error);
  if (error.cause) return say(`cause.${error.cause.code}`, error.cause);
  const isVague = ["refused", "failed", "bad-photo", "not-found", "foreign-site"].includes(error.code);
  return say(`error.${error.code}`) + (isVague && error.message ? ` ${error.message}` : "");
}
