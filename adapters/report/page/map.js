// The canvas: its camera, its drawing, and the vertex under the pointer.

class MapView {
  static MIN_ZOOM = 0.5;
  static MAX_ZOOM = 400;
  static MAX_FRAMING_ZOOM = 60;
  static PICK_RADIUS = 14;
  static MAX_NAMED = 16;
  static MARGIN = 56; // Pixels along the edges, where the buttons and the hint are.

  constructor(canvas, names, data) {
    this.canvas = canvas;
    this.names = names;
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

  moveBy(right, down) {
    const { x, y, zoom } = this.camera;
    this.moveTo(x - right / this.scale, y - down / this.scale, zoom);
  }

  // Keeps still the spot at the given pixel.
  zoomBy(factor, left = this.canvas.clientWidth / 2, top = this.canvas.clientHeight / 2) {
    const { x, y, zoom } = this.camera;
    const next = clamp(zoom * factor, MapView.MIN_ZOOM, MapView.MAX_ZOOM);
    const shift = (1 - zoom / next) / this.scale;
    const [dx, dy] = [left - this.canvas.clientWidth / 2, top - this.canvas.clientHeight / 2];
    this.moveTo(x + dx * shift, y + dy * shift, next);
  }

  // Fills the middle of the view with the vertices.
  frame(vertices, maxZoom = MapView.MAX_FRAMING_ZOOM) {
    const unit = this.scale / this.camera.zoom;
    const along = (coordinates, pixels) => {
      const values = vertices.map((vertex) => coordinates[vertex]);
      const low = values.reduce((a, b) => Math.min(a, b));
      const high = values.reduce((a, b) => Math.max(a, b));
      const room = Math.min(0.6 * pixels, pixels - 2 * MapView.MARGIN);
      return { middle: (low + high) / 2, zoom: room / (unit * (high - low)) };
    };
    const x = along(this.data.x, this.canvas.clientWidth);
    const y = along(this.data.y, this.canvas.clientHeight);
    this.moveTo(x.middle, y.middle, clamp(Math.min(x.zoom, y.zoom), MapView.MIN_ZOOM, maxZoom));
  }

  // Moves only if some of the vertices are out of view, and never closer.
  reveal(vertices) {
    const project = this.projection();
    if (vertices.every((vertex) => this.contains(...this.place(vertex, project)))) return;
    this.frame(vertices, this.camera.zoom);
  }

  contains(x, y) {
    return x >= 0 && y >= 0 && x <= this.canvas.clientWidth && y <= this.canvas.clientHeight;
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

  redraw() {
    cancelAnimationFrame(this.request);
    this.request = requestAnimationFrame(() => this.draw());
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
    this.radius = clamp(data.radius * Math.sqrt(this.scale / 400), 1.2, 8);

    this.drawGlow();
    for (const lit of [false, true]) {
      pen.globalAlpha = lit ? 0.85 : 0.1;
      for (let vertex = 0; vertex < data.id.length; ++vertex) {
        if (this.isLit(vertex) === lit) this.drawDot(vertex, this.radius);
      }
    }
    pen.globalAlpha = 1;
    if (this.marked.length === 0) this.drawGroupNames();
    if (this.selected !== null) this.drawSpokes(this.selected);
    for (const vertex of this.marked) this.drawRing(vertex, 1.5);
    if (this.selected !== null) this.drawRing(this.selected, 4);
    this.nameMarks();
  }

  // Each name goes beside its mark, and down until it covers no other name.
  nameMarks() {
    const { canvas, data } = this;
    const named = [this.selected, ...(this.marked.length <= MapView.MAX_NAMED ? this.marked : [])];
    const marks = named
      .filter((vertex) => vertex !== null)
      .map((vertex) => ({ vertex, spot: this.place(vertex, this.project) }))
      .filter(({ spot }) => this.contains(...spot))
      .sort((a, b) => a.spot[1] - b.spot[1]);
    const boxes = [];
    this.names.replaceChildren();
    for (const { vertex, spot } of marks) {
      const tag = vertex === this.selected ? "strong" : "span";
      const name = this.names.appendChild(element(tag, "", data.detail[vertex] || data.id[vertex]));
      const [width, height, gap] = [name.offsetWidth, name.offsetHeight, this.radius + 6];
      const fits = spot[0] + gap + width <= canvas.clientWidth;
      const left = Math.max(0, fits ? spot[0] + gap : spot[0] - gap - width);
      let top = spot[1] - height / 2;
      for (const box of boxes) {
        if (box.left < left + width && left < box.right) top = Math.max(top, box.bottom);
      }
      boxes.push({ left, right: left + width, bottom: top + height });
      Object.assign(name.style, { left: `${left}px`, top: `${top}px` });
    }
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

  drawGroupNames() {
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
