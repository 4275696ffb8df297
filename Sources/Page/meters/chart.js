import { figure } from "../common/dom.js";
import { dated, day, dayLength, decimal, moment, say, shown, wallClock } from "../common/words.js";

const height = 230;
const margin = { left: 66, right: 14, top: 14, bottom: 28 };

// Round numbers that span the values.
function ticks(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const rough = (high - low || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const first = Math.floor(low / step);
  const count = Math.max(1, Math.ceil(high / step) - first);
  const decimals = Math.max(0, -Math.floor(Math.log10(step)));
  return Array.from({ length: count + 1 }, (_, index) => ((first + index) * step).toFixed(decimals));
}

// At most `most` starts of hours, days, months or years, from a `start` that is one itself.
function calendarTicks(start, end, most) {
  const [, part, style] = [
    [2, "Hours", { hour: "numeric", minute: "2-digit", weekday: "short" }],
    [90, "Date", { day: "numeric", month: "short" }],
    [1200, "Month", { month: "short", year: "numeric" }],
    [Infinity, "FullYear", { year: "numeric" }],
  ].find(([days]) => end - start <= days * dayLength);
  const times = [];
  for (const date = new Date(start); date <= end; date[`setUTC${part}`](date[`getUTC${part}`]() + 1)) {
    times.push(date.getTime());
  }
  const stride = Math.ceil(times.length / most);
  return times.filter((_, index) => index % stride === 0).map((time) => ({ time, label: dated(time, style) }));
}

// The axes, and the functions that place a time and a value between them.
function frame(width, title, [start, end], values, events) {
  const marks = ticks(values.length ? values : [0]);
  const [low, high] = [Number(marks[0]), Number(marks[marks.length - 1])];
  const x = (time) => margin.left + ((time - start) / (end - start)) * (width - margin.left - margin.right);
  const share = (value) => Math.min(1, Math.max(0, (value - low) / (high - low)));
  const y = (value) => height - margin.bottom - share(value) * (height - margin.top - margin.bottom);
  const times = calendarTicks(start, end, Math.max(2, Math.floor(width / 110))).map(({ time, label }) => {
    const anchor = x(time) > width - 50 ? "end" : "middle";
    return [
      figure("line", { x1: x(time), x2: x(time), y1: y(low), y2: y(low) + 6 }),
      figure("text", { x: x(time), y: height - 6, "text-anchor": anchor }, label),
    ];
  });
  const grid = marks.map((mark) => [
    figure("line", { x1: margin.left, x2: width - margin.right, y1: y(mark), y2: y(mark) }),
    figure("text", { x: margin.left - 8, y: y(mark) + 4, "text-anchor": "end" }, decimal(mark)),
  ]);
  const within = events.filter(({ at }) => wallClock(at) >= start && wallClock(at) <= end);
  const happenings = within.map(({ at, text }, index) => {
    const [left, isLate] = [x(wallClock(at)), x(wallClock(at)) > width * 0.7];
    const label = {
      "x": left + (isLate ? -5 : 5),
      "y": margin.top + 12 + (index % 3) * 15,
      "text-anchor": isLate ? "end" : "start",
    };
    const line = figure("line", { x1: left, x2: left, y1: margin.top, y2: y(low) });
    return figure(
      "g",
      { class: "event" },
      figure("title", {}, `${day(at)}: ${text}`),
      line,
      figure("text", label, text.slice(0, 24)),
    );
  });
  const attributes = { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": title };
  return { x, y, draw: (...shapes) => figure("svg", attributes, grid, times, shapes, happenings) };
}

const link = (record, text, ...shapes) =>
  figure("a", { href: record && `#/review/${record}`, "aria-label": text }, figure("title", {}, text), shapes);

// Trusted readings set the scale. A flagged one beyond it stays at the edge, so a misreading cannot flatten the line.
export function readingsChart(width, span, points, events) {
  const trusted = points.filter((point) => point.status !== "flagged" && point.value !== null);
  const [first, last] = [trusted[0], trusted[trusted.length - 1]].map((point) => point && Number(point.value));
  const isNear = (point) =>
    point.value !== null && (!trusted.length || Math.abs(point.value - last) <= 2 * Math.abs(last - first));
  const scaled = [...trusted, ...points.filter(isNear)].map((point) => Number(point.value));
  const { x, y, draw } = frame(width, say("meter.readings"), span, scaled, events);
  const at = (point) => [x(wallClock(point.local_time)), y(point.value === null ? -Infinity : point.value)];
  const dot = (point) => {
    const [cx, cy] = at(point);
    const shape =
      point.status === "flagged"
        ? figure("path", { class: "flagged", d: `M${cx} ${cy - 8}l8 8-8 8-8-8z` })
        : figure("circle", {
            class: point.estimated ? "estimated" : "trusted",
            cx,
            cy,
            r: points.length > 80 ? 2 : 4.5,
          });
    const status = say(point.estimated ? "estimated" : `status.${point.status}`);
    const text = `${moment(point.local_time)}: ${shown(point.value)}, ${status}`;
    return link(
      point.record,
      text,
      figure("circle", { class: "target", cx, cy, r: points.length > 80 ? 5 : 16 }),
      shape,
    );
  };
  const flagged = points.filter((point) => point.status === "flagged");
  return draw(figure("polyline", { points: trusted.map(at).join(" ") }), trusted.map(dot), flagged.map(dot));
}

export function usageChart(width, span, rows, periodName, events) {
  const known = rows.filter((row) => row.usage !== null);
  const { x, y, draw } = frame(width, say("meter.usage"), span, [0, ...known.map((row) => Number(row.usage))], events);
  const bars = known.map((row) => {
    const [left, right] = [x(wallClock(row.from)), x(wallClock(row.to))];
    const gap = (right - left) * 0.12;
    const usual = row.estimated ? "estimated" : "trusted";
    const bar = figure("rect", {
      class: row.flagged_records.length ? "flagged" : usual,
      x: left + gap,
      width: right - left - 2 * gap,
      y: Math.min(y(row.usage), y(0) - 1),
      height: Math.max(1, Math.abs(y(0) - y(row.usage))),
      rx: 2,
    });
    return link(
      row.flagged_records[0] || (row.end && row.end.record),
      `${periodName(row)}: ${decimal(row.usage)}`,
      bar,
    );
  });
  return draw(bars);
}
