// The canvas: drawing, zooming, and finding the vertex under the pointer.

class MapView {
  static MAX_ZOOM = 400;
  static PICK_RADIUS = 14;

  constructor(canvas, data) {
    this.canvas = canvas;
    this.pen = canvas.getContext("2d");
    this.data = data;
    this.members = data.legend.map(() => []);
    data.group.forEach((group, vertex) => this.members[group].push(vertex));
    this.camera = { x: 0, y: 0, zoom: 1 };
    this.isLit = () => true; // The other vertices fade, and cannot be picked.
    this.marked = [];
    this.selected = null;
    this.hovered = null;
    this.onHover = this.onSelect = () => {};
    this.listen();
    new ResizeObserver(() => this.draw()).observe(canvas);
  }

  // Pixels for one unit of the map, which spans at most −1 to 1.
  get scale() {
    const { clientWidth, clientHeight } = this.canvas;
    const [across, down] = this.data.extent;
    return 0.44 * Math.min(clientWidth / across, clientHeight / down) * this.camera.zoom;
  }

  // Returns the function from map units to pixels, for the camera as it stands.
  projection() {
    const scale = this.scale;
    const left = this.canvas.clientWidth / 2 - this.camera.x * scale;
    const top = this.canvas.clientHeight / 2 - this.camera.y * scale;
    return (x, y) => [left + x * scale, top + y * scale];
  }

  place(vertex, project = this.projection()) {
    return project(this.data.x[vertex], this.data.y[vertex]);
  }

  moveTo(x, y, zoom) {
    this.camera = { x, y, zoom };
    this.hover(null);
    this.redraw();
  }

  // Keeps still the spot that lies (dx, dy) pixels from the centre.
  zoomBy(factor, dx = 0, dy = 0) {
    const { x, y, zoom } = this.camera;
    const next = Math.min(Math.max(zoom * factor, 0.5), MapView.MAX_ZOOM);
    const shift = (1 - zoom / next) / this.scale;
    this.moveTo(x + dx * shift, y + dy * shift, next);
  }

  pick(left, top) {
    const project = this.projection();
    let nearest = null;
    let least = MapView.PICK_RADIUS;
    for (let vertex = 0; vertex < this.data.id.length; ++vertex) {
      const [x, y] = this.place(vertex, project);
      const distance = Math.hypot(x - left, y - top);
      if (distance < least && this.isLit(vertex)) [nearest, least] = [vertex, distance];
    }
    return nearest;
  }

  hover(vertex) {
    if (vertex === this.hovered) return;
    this.hovered = vertex;
    this.canvas.classList.toggle("on-vertex", vertex !== null);
    this.onHover(vertex);
  }

  listen() {
    const { canvas } = this;
    let drag = null;
    canvas.onpointerdown = (event) => {
      drag = { left: event.offsetX, top: event.offsetY, from: this.camera, moved: false };
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = ({ offsetX, offsetY }) => {
      if (!drag) return this.hover(this.pick(offsetX, offsetY));
      const [dx, dy] = [offsetX - drag.left, offsetY - drag.top];
      drag.moved ||= Math.hypot(dx, dy) > 4;
      if (!drag.moved) return;
      this.moveTo(drag.from.x - dx / this.scale, drag.from.y - dy / this.scale, drag.from.zoom);
    };
    canvas.onpointerup = ({ offsetX, offsetY }) => {
      if (drag && !drag.moved) this.onSelect(this.pick(offsetX, offsetY));
      drag = null;
    };
    canvas.onpointercancel = () => (drag = null);
    canvas.onpointerleave = () => this.hover(null);
    canvas.onwheel = (event) => {
      event.preventDefault();
      const dx = event.offsetX - canvas.clientWidth / 2;
      const dy = event.offsetY - canvas.clientHeight / 2;
      this.zoomBy(Math.exp(-event.deltaY / 400), dx, dy);
    };
  }

  redraw() {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.draw());
  }

  draw() {
    const { canvas, pen, data } = this;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    const style = getComputedStyle(canvas);
    this.ink = style.getPropertyValue("--ink");
    this.paper = style.getPropertyValue("--paper");
    this.project = this.projection();
    this.radius = Math.min(Math.max(data.radius * Math.sqrt(this.scale / 400), 1.2), 8);

    this.drawGlow();
    for (const lit of [false, true]) {
      pen.globalAlpha = lit ? 0.85 : 0.1;
      for (let vertex = 0; vertex < data.id.length; ++vertex) {
        if (this.isLit(vertex) === lit) this.drawDot(vertex, this.radius);
      }
    }
    pen.globalAlpha = 1;
    if (this.marked.length === 0) this.drawNames();
    if (this.selected !== null) this.drawSpokes(this.selected);
    for (const vertex of this.marked) this.drawRing(vertex, 1.5);
    if (this.selected !== null) this.drawRing(this.selected, 4);
  }

  // A wash of colour that shows where points pile up: a small picture of them, enlarged.
  drawGlow() {
    const { canvas, pen, data } = this;
    const cell = 12;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    const small = new OffscreenCanvas(Math.ceil(width / cell) + 1, Math.ceil(height / cell) + 1);
    const brush = small.getContext("2d");
    brush.globalAlpha = Math.min(0.5, 600 / data.id.length);
    for (let vertex = 0; vertex < data.id.length; ++vertex) {
      if (!this.isLit(vertex)) continue;
      const [x, y] = this.place(vertex, this.project);
      brush.fillStyle = data.legend[data.group[vertex]].colour;
      brush.fillRect(x / cell - 1.5, y / cell - 1.5, 3, 3);
    }
    Object.assign(pen, { globalAlpha: 0.25, filter: `blur(${cell * devicePixelRatio}px)` });
    pen.drawImage(small, 0, 0, small.width * cell, small.height * cell);
    pen.filter = "none";
  }

  drawDot(vertex, radius) {
    const { pen, data } = this;
    pen.fillStyle = data.legend[data.group[vertex]].colour;
    pen.beginPath();
    pen.arc(...this.place(vertex, this.project), radius, 0, 2 * Math.PI);
    pen.fill();
  }

  drawRing(vertex, growth) {
    this.drawDot(vertex, this.radius + growth);
    Object.assign(this.pen, { strokeStyle: this.ink, lineWidth: 1.5 });
    this.pen.stroke();
  }

  drawSpokes(vertex) {
    const { pen } = this;
    Object.assign(pen, { strokeStyle: this.ink, lineWidth: 0.75 });
    pen.beginPath();
    for (const other of this.data.nearest[vertex]) {
      pen.moveTo(...this.place(vertex, this.project));
      pen.lineTo(...this.place(other, this.project));
    }
    pen.stroke();
  }

  drawNames() {
    const { pen } = this;
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    Object.assign(pen, { fillStyle: this.ink, strokeStyle: this.paper, lineWidth: 5 });
    pen.font = "600 15px Inter, system-ui, sans-serif";
    this.data.legend.forEach(({ tag }, group) => {
      if (!tag || !this.members[group].some(this.isLit)) return;
      const [x, y] = this.project(tag.x, tag.y);
      const above = y - 17; // The spot may be all there is of a tight group.
      pen.strokeText(tag.text, x, above);
      pen.fillText(tag.text, x, above);
    });
  }
}
