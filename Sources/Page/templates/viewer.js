// A photo to pan and zoom. Points are [x, y] in the pixels of the full-size upright photo.
import { element } from "../common/dom.js";

const mostTiles = 20;
const lens = { side: 132, scale: 8 };
const tapSlack = 5;

export const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

export class Viewer {
  // The guide has paint(context, toScreen), grab(point, reach) giving a function to drag with or null, tap(point),
  // release(), and focus(), the point to magnify.
  constructor(photo, source, guide, label) {
    Object.assign(this, { photo, source, guide, scale: 1, origin: [0, 0], pointers: new Map(), tiles: new Map() });
    this.canvas = element("canvas", { tabindex: 0, role: "application", "aria-label": label });
    this.overview = this.load({});
    this.canvas.addEventListener("pointerdown", (event) => this.press(event));
    this.canvas.addEventListener("pointermove", (event) => this.move(event));
    for (const name of ["pointerup", "pointercancel"]) this.canvas.addEventListener(name, (event) => this.lift(event));
    this.canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), this.position(event));
    });
    new ResizeObserver(() => (this.isPlaced ? this.draw() : this.fit())).observe(this.canvas);
  }

  get size() {
    return [this.canvas.clientWidth, this.canvas.clientHeight];
  }

  get fittingScale() {
    return Math.min(this.size[0] / this.photo.width, this.size[1] / this.photo.height);
  }

  load(query) {
    return element("img", { src: this.source(query), onload: () => this.draw() });
  }

  position(event) {
    const box = this.canvas.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  toPhoto(position) {
    return position.map((value, axis) => this.origin[axis] + value / this.scale);
  }

  toScreen(point) {
    return point.map((value, axis) => (value - this.origin[axis]) * this.scale);
  }

  // Shows this point of the photo at this position of the canvas.
  pin(point, position = this.size.map((side) => side / 2)) {
    this.origin = point.map((value, axis) => value - position[axis] / this.scale);
    this.draw();
  }

  fit() {
    this.isPlaced = this.size[0] > 0;
    this.scale = this.fittingScale;
    this.pin([this.photo.width / 2, this.photo.height / 2]);
  }

  zoom(factor, position) {
    const focus = this.guide.focus();
    const pivot = position || (focus ? this.toScreen(focus) : this.size.map((side) => side / 2));
    const point = this.toPhoto(pivot);
    this.scale = Math.min(400, Math.max(this.fittingScale / 2, this.scale * factor));
    this.pin(point, pivot);
  }

  reveal(point) {
    if (this.toScreen(point).some((value, axis) => value < 0 || value > this.size[axis])) this.pin(point);
  }

  press(event) {
    const position = this.position(event);
    this.canvas.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, position);
    const isAlone = this.pointers.size === 1;
    const reach = (event.pointerType === "touch" ? 26 : 12) / this.scale;
    this.tapStart = isAlone && position;
    this.drag = isAlone && this.guide.grab(this.toPhoto(position), reach);
    this.draw();
  }

  move(event) {
    const [before, now] = [this.pointers.get(event.pointerId), this.position(event)];
    if (!before || (this.tapStart && distance(this.tapStart, now) < tapSlack)) return;
    this.tapStart = null;
    this.pointers.set(event.pointerId, now);
    const other = [...this.pointers.values()].find((position) => position !== now);
    if (other) this.zoom(distance(now, other) / (distance(before, other) || 1), other);
    else if (this.drag) this.drag(this.toPhoto(now));
    else this.pin(this.toPhoto(before), now);
    this.draw();
  }

  lift(event) {
    if (!this.pointers.delete(event.pointerId)) return;
    if (this.tapStart && event.type === "pointerup") this.guide.tap(this.toPhoto(this.tapStart));
    else this.guide.release();
    this.drag = this.tapStart = null;
    this.draw();
  }

  draw() {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => {
      [this.canvas.width, this.canvas.height] = this.size.map((side) => Math.round(side * devicePixelRatio));
      const context = this.canvas.getContext("2d");
      context.scale(devicePixelRatio, devicePixelRatio);
      this.paintPhoto(context, this.origin, this.scale, this.size);
      this.guide.paint(context, (point) => this.toScreen(point));
      if (this.guide.focus()) this.paintLens(context, this.guide.focus());
    });
  }

  // The overview, and over it the photo's own pixels wherever the overview is too coarse.
  paintPhoto(context, origin, scale, size) {
    const { width, height, tile } = this.photo;
    const place = (image, x, y, across, down) =>
      image.naturalWidth &&
      context.drawImage(image, (x - origin[0]) * scale, (y - origin[1]) * scale, across * scale, down * scale);
    context.imageSmoothingEnabled = scale < 4;
    place(this.overview, 0, 0, width, height);
    const coarseness = this.overview.naturalWidth / width;
    if (!coarseness || coarseness === 1 || scale * devicePixelRatio <= coarseness) return;
    const [columns, rows] = [width, height].map((side, axis) =>
      Array.from({ length: Math.ceil(side / tile) }, (_, index) => index * tile).filter(
        (start) => start + tile > origin[axis] && start < origin[axis] + size[axis] / scale,
      ),
    );
    if (columns.length * rows.length > mostTiles) return;
    for (const [x, y] of columns.flatMap((left) => rows.map((top) => [left, top]))) {
      const image = this.tiles.get(`${x} ${y}`) || this.load({ x, y });
      this.tiles.set(`${x} ${y}`, image);
      place(image, x, y, image.naturalWidth, image.naturalHeight);
    }
  }

  // The magnifier keeps to the corner that the point, and so the finger, is not in.
  paintLens(context, point) {
    const { side } = lens;
    const scale = Math.max(lens.scale, this.scale);
    context.save();
    context.translate(this.toScreen(point)[0] < this.size[0] / 2 ? this.size[0] - side - 8 : 8, 8);
    const circle = new Path2D();
    circle.arc(side / 2, side / 2, side / 2, 0, 2 * Math.PI);
    context.fillStyle = "#000";
    context.fill(circle);
    context.clip(circle);
    this.paintPhoto(
      context,
      point.map((value) => value - side / 2 / scale),
      scale,
      [side, side],
    );
    const marks = new Path2D(`M0 ${side / 2}H${side}M${side / 2} 0V${side}`);
    marks.addPath(circle);
    for (const [colour, width] of [
      ["#000", 3],
      ["#fff", 1],
    ]) {
      Object.assign(context, { strokeStyle: colour, lineWidth: width });
      context.stroke(marks);
    }
    context.restore();
  }
}
