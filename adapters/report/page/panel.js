// The side panel, and its hold on the map. Text from the data is only ever set as text.

const MAX_LISTED = 8;
const MAX_MARKED = 300;

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const view = new MapView(byId("map"), data);
const singledOut = new Set();
let matches = null; // The vertices that the search found, or null without a search.

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function swatch(group) {
  const dot = element("span", "swatch");
  dot.style.background = data.legend[group].colour;
  return dot;
}

function row(group, name, aside, onclick) {
  const parts = [swatch(group), element("span", "name", name), element("span", "aside", aside)];
  return Object.assign(element("button", "", ...parts), { title: name, onclick });
}

function updateLighting() {
  const found = matches && new Set(matches);
  view.isLit = (vertex) =>
    (!found || found.has(vertex)) && (singledOut.size === 0 || singledOut.has(data.group[vertex]));
  view.redraw();
}

function listVertices(note, vertices) {
  const rows = vertices.slice(0, MAX_LISTED).map((vertex) => {
    const group = data.group[vertex];
    return row(group, data.id[vertex], data.legend[group].name, () => visit(vertex));
  });
  byId("found-note").textContent = note;
  byId("found").replaceChildren(...rows);
  view.marked = vertices.length <= MAX_MARKED ? vertices : [];
  updateLighting();
}

function select(vertex) {
  [view.selected, matches, byId("search").value] = [vertex, null, ""];
  if (vertex === null) return listVertices("", []);
  const among = data.sampled ? "among the sample" : "in the embedding";
  listVertices(`Nearest to ${data.id[vertex]} ${among}`, data.nearest[vertex]);
}

function visit(vertex) {
  select(vertex);
  view.moveTo(data.x[vertex], data.y[vertex], Math.max(view.camera.zoom, 4));
}

function search() {
  const typed = byId("search").value.trim();
  if (!typed) return select(null);
  const text = typed.toLowerCase();
  const rank = (vertex) => (data.id[vertex] === typed ? 0 : data.id[vertex].length);
  matches = [...data.id.keys()].filter((vertex) => data.id[vertex].toLowerCase().includes(text));
  matches.sort((a, b) => rank(a) - rank(b));
  view.selected = null;
  const count = matches.length === 1 ? "1 match" : `${matches.length.toLocaleString("en")} matches`;
  listVertices(data.sampled ? `${count} in the sample` : count, matches);
}

function showTooltip(vertex) {
  const tooltip = byId("tooltip");
  tooltip.hidden = byId("halo").hidden = vertex === null;
  if (tooltip.hidden) return;
  const group = data.group[vertex];
  const id = element("strong", "", data.id[vertex]);
  tooltip.replaceChildren(id, swatch(group), data.legend[group].name);
  const [x, y] = view.place(vertex);
  Object.assign(byId("halo").style, { left: `${x}px`, top: `${y}px` });
  const within = (wanted, room) => `${Math.max(4, Math.min(wanted, room - 4))}px`;
  tooltip.style.left = within(x + 14, view.canvas.clientWidth - tooltip.offsetWidth);
  tooltip.style.top = within(y + 14, view.canvas.clientHeight - tooltip.offsetHeight);
}

function legendRow({ name, size }, group) {
  const button = row(group, name, size.toLocaleString("en"), () => {
    if (!singledOut.delete(group)) singledOut.add(group);
    button.setAttribute("aria-pressed", singledOut.has(group));
    updateLighting();
  });
  button.setAttribute("aria-pressed", false);
  return button;
}

function lossChart({ name, values }) {
  const low = values.reduce((a, b) => Math.min(a, b));
  const high = values.reduce((a, b) => Math.max(a, b));
  const height = (value) => (high > low ? (high - value) / (high - low) : 0.5);
  const svgElement = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [svg, line] = [svgElement("svg"), svgElement("polyline")];
  line.setAttribute("points", values.map((value, epoch) => `${epoch},${height(value)}`).join(" "));
  svg.setAttribute("viewBox", `0 0 ${Math.max(values.length - 1, 1)} 1`);
  svg.setAttribute("preserveAspectRatio", "none");
  svg.append(line);
  const title = Object.assign(element("span", "name", name.replaceAll("_", " ")), { title: name });
  const change = `${values[0].toFixed(2)} → ${values.at(-1).toFixed(2)}`;
  return element("figure", "", title, svg, element("span", "aside", change));
}

function fillPanel() {
  document.title = byId("title").textContent = data.title;
  byId("caption").textContent = data.caption;
  for (const { name, value } of data.facts) {
    byId("facts").append(element("div", "", element("dd", "", value), element("dt", "", name)));
  }
  byId("legend-title").textContent = data.legend_title;
  byId("legend").append(...data.legend.map(legendRow));
  if (data.losses.length === 0) return;
  byId("training").hidden = false;
  byId("epochs").textContent = `over ${data.losses[0].values.length} epochs`;
  byId("losses").append(...data.losses.map(lossChart));
}

function connectControls() {
  const { classList } = document.documentElement;
  classList.toggle("dark", matchMedia("(prefers-color-scheme: dark)").matches);
  byId("theme").onclick = () => {
    classList.toggle("dark");
    view.redraw();
  };
  byId("zoom-in").onclick = () => view.zoomBy(1.6);
  byId("zoom-out").onclick = () => view.zoomBy(1 / 1.6);
  byId("zoom-reset").onclick = () => view.moveTo(0, 0, 1);
  byId("search").oninput = search;
  byId("search").onkeydown = ({ key }) => {
    if (key === "Enter" && matches?.length) visit(matches[0]);
  };
  view.onHover = showTooltip;
  view.onSelect = select;
}

fillPanel();
connectControls();
