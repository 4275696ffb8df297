// Draws the fields on the photo, and lets them be placed by pointer or key.
import { distance } from "./viewer.js";

const colours = { chosen: "#ffd21f", on: "#35e0c8", off: "#ffffff" };

export const pointsOf = (field) =>
  field.kind === "needle"
    ? [field.center, ...field.marks.map((mark) => mark.at)]
    : [...(field.region || []), ...(field.dials || []).flatMap((dial) => [dial.center, dial.zero])];

const box = ([x1, y1], [x2, y2]) => {
  const [left, right, top, bottom] = [Math.min(x1, x2), Math.max(x1, x2), Math.min(y1, y2), Math.max(y1, y2)];
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
};

const isInside = (corners, [x, y]) =>
  corners.every(([x1, y1], index) => {
    const [x2, y2] = corners[(index + 1) % 4];
    return (x2 - x1) * (y - y1) >= (y2 - y1) * (x - x1);
  });

// An entry is { field, isOn, conditions }, with the field as the template file has it.
export class Shapes {
  // `changed` hears of each change, and whether it altered the list of entries or their parts.
  constructor(photo, changed) {
    Object.assign(this, { photo, changed, entries: [], chosen: null, point: null, tool: null });
  }

  onPhoto(point) {
    const sides = [this.photo.width, this.photo.height];
    return point.map((value, axis) => Math.round(Math.min(sides[axis], Math.max(0, value)) * 10) / 10);
  }

  add(field, isOn) {
    const names = this.entries.map((entry) => entry.field.name);
    let { name } = field;
    for (let number = 2; names.includes(name); number += 1) name = `${field.name}${number}`;
    const entry = { field: { ...field, name }, isOn, conditions: [] };
    this.entries.push(entry);
    return entry;
  }

  // Takes over the entries of this photo's mirror image. Registers share a region, which must be turned only once.
  addMirrored(entries) {
    const fields = entries.map(({ field }) => field);
    for (const point of new Set(fields.flatMap(pointsOf))) point[0] = this.onPhoto([this.photo.width - point[0], 0])[0];
    for (const region of new Set(fields.map((field) => field.region).filter(Boolean))) {
      const [topLeft, topRight, bottomRight, bottomLeft] = region;
      region.splice(0, 4, topRight, topLeft, bottomLeft, bottomRight);
    }
    this.entries.push(...entries);
  }

  choose(entry, point = null) {
    Object.assign(this, { chosen: entry, point, tool: null });
    this.changed(true);
  }

  use(tool) {
    this.tool = tool;
    this.changed(true);
  }

  focus() {
    return this.point;
  }

  grab(start, reach) {
    if (this.tool === "region") {
      return (point) => {
        this.point = this.onPhoto(point);
        this.sketch = box(this.onPhoto(start), this.point);
      };
    }
    // Of registers that share a corner, the chosen one stays chosen.
    const handles = [this.chosen, ...this.entries]
      .filter((entry) => entry && entry.isOn)
      .flatMap((entry) => pointsOf(entry.field).map((point) => ({ entry, point })));
    const [nearest] = handles.sort((one, other) => distance(one.point, start) - distance(other.point, start));
    if (this.tool || !nearest || distance(nearest.point, start) > reach) return null;
    this.choose(nearest.entry, nearest.point);
    this.isOnHandle = true;
    const offset = nearest.point.map((value, axis) => value - start[axis]);
    return (point) => this.moveTo(point.map((value, axis) => value + offset[axis]));
  }

  release() {
    this.isOnHandle = false;
    if (this.sketch) this.addRegion(this.sketch);
    this.sketch = null;
  }

  addRegion(region) {
    const entry = this.add({ name: "reading", kind: "number", region }, true);
    this.choose(entry, region[0]);
  }

  tap(place) {
    const point = this.onPhoto(place);
    const steps = {
      region: () =>
        this.addRegion(box(point, this.onPhoto([point[0] + this.photo.width / 5, point[1] + this.photo.height / 15]))),
      center: () => {
        this.chosen = this.add({ name: "reading", kind: "needle", center: point, marks: [], decimals: 1 }, true);
        this.tool = "mark";
      },
      mark: () => this.chosen.field.marks.push({ at: point }),
      dial: () => {
        this.dialCenter = point;
        this.tool = "zero";
      },
      zero: () => {
        this.chosen.field.dials = [...(this.chosen.field.dials || []), { center: this.dialCenter, zero: point }];
        this.tool = null;
      },
    };
    if (this.tool) {
      this.point = point;
      steps[this.tool]();
      this.changed(true);
    } else if (!this.isOnHandle) {
      this.choose(this.entries.find(({ field }) => field.region && isInside(field.region, point)));
    }
    this.isOnHandle = false;
  }

  moveTo(point) {
    this.point.splice(0, 2, ...this.onPhoto(point));
    this.changed(false);
  }

  // Whole steps land on whole pixels.
  nudge(direction, step) {
    if (!this.point) return;
    this.moveTo(
      this.point.map(
        (value, axis) => (step < 1 || !direction[axis] ? value : Math.round(value)) + direction[axis] * step,
      ),
    );
  }

  chooseNextPoint() {
    const entry = this.chosen || this.entries[0];
    if (!entry) return;
    const points = pointsOf(entry.field);
    this.choose(entry, points[(points.indexOf(this.point) + 1) % points.length]);
  }

  paint(context, toScreen) {
    const stroke = (path, colour, isDashed) => {
      context.setLineDash(isDashed ? [5, 4] : []);
      for (const [strokeStyle, lineWidth] of [
        ["#000a", 4],
        [colour, 2],
      ]) {
        Object.assign(context, { strokeStyle, lineWidth });
        context.stroke(path);
      }
      context.setLineDash([]);
    };
    const line = (points, end = "") => new Path2D(`M${points.map(toScreen).join("L")}${end}`);
    const ring = (center, radius) => {
      const path = new Path2D();
      path.arc(...toScreen(center), radius, 0, 2 * Math.PI);
      return path;
    };
    const caption = (text, point, colour) => {
      const [x, y] = toScreen(point);
      Object.assign(context, { font: "600 13px system-ui, sans-serif", fillStyle: "#000c" });
      context.fillRect(x + 8, y - 24, context.measureText(text).width + 10, 19);
      context.fillStyle = colour;
      context.fillText(text, x + 13, y - 10);
    };
    for (const entry of this.entries) {
      const { field, isOn } = entry;
      const colour = colours[entry === this.chosen ? "chosen" : isOn ? "on" : "off"];
      if (field.region) stroke(line(field.region, "Z"), colour, !isOn);
      for (const { center, zero } of field.dials || []) {
        stroke(ring(center, distance(toScreen(center), toScreen(zero))), colour);
        caption("0", zero, colour);
      }
      for (const mark of field.marks || []) {
        stroke(line([field.center, mark.at]), colour, true);
        caption(mark.value === undefined ? "?" : String(mark.value), mark.at, colour);
      }
      if (isOn) {
        for (const point of pointsOf(field)) stroke(ring(point, point === this.point ? 9 : 5), colour);
        caption(field.name, pointsOf(field)[0], colour);
      }
    }
    if (this.sketch) stroke(line(this.sketch, "Z"), colours.chosen);
  }
}
