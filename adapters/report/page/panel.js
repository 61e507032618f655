// The side panel, and its hold on the map.

const FIRST_LISTED = 8;
const MORE_LISTED = 50;
const MAX_MARKED = 300;
// Letters that Unicode does not take apart into a base and an accent.
const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe", ς: "σ" };

const data = JSON.parse(byId("data").textContent);
const view = new MapView(byId("map"), byId("names"), data);
const singledOut = new Set();
let matches = null; // The vertices that the search found, or null without a search.
let searchable = null;

const number = (value) => value.toLocaleString("en");

function swatch(group) {
  const dot = element("span", "swatch");
  dot.style.background = data.legend[group].colour;
  return dot;
}

function row(group, name, aside, onclick) {
  const parts = [swatch(group), element("span", "name", name), element("span", "aside", aside)];
  return Object.assign(element("button", "", ...parts), { title: name, onclick });
}

function vertexRow(vertex) {
  const group = data.group[vertex];
  const button = row(group, data.id[vertex], data.legend[group].name, () => visit(vertex));
  if (data.detail[vertex]) button.append(element("span", "detail", data.detail[vertex]));
  button.onfocus = button.onpointerenter = () => view.hover(vertex);
  button.onblur = button.onpointerleave = () => view.hover(null);
  return button;
}

// What is marked is lit whatever its class, so all that looks active can be clicked.
function updateLighting() {
  const listed = new Set(matches ?? [view.selected, ...view.marked]);
  const inClass = (vertex) => singledOut.size === 0 || singledOut.has(data.group[vertex]);
  view.isLit = (vertex) => listed.has(vertex) || (!matches && inClass(vertex));
  [...byId("legend").children].forEach((button, group) => {
    button.setAttribute("aria-pressed", singledOut.has(group));
  });
  view.redraw();
}

function listVertices(note, vertices, limit = FIRST_LISTED) {
  const hidden = vertices.length - limit;
  byId("found-note").textContent = hidden > 0 ? `${note}: the first ${number(limit)}` : note;
  byId("found").replaceChildren(...vertices.slice(0, limit).map(vertexRow));
  byId("more").hidden = hidden <= 0;
  byId("more").textContent = `Show ${Math.min(hidden, MORE_LISTED)} more`;
  byId("more").onclick = () => {
    listVertices(note, vertices, limit + MORE_LISTED);
    byId("found").children[limit].focus();
  };
  view.marked = vertices.length <= MAX_MARKED ? vertices : [];
  updateLighting();
}

function select(vertex) {
  [view.selected, matches, byId("search").value] = [vertex, null, ""];
  if (vertex === null) return listVertices(data.kept.length > 0 ? "Asked for" : "", data.kept);
  const among = data.sampled && !data.kept.includes(vertex) ? "among the sample" : "in the embedding";
  listVertices(`Nearest to ${data.id[vertex]} ${among}`, data.nearest[vertex]);
  byId("found").scrollIntoView({ block: "nearest" });
  view.reveal([vertex, ...data.nearest[vertex]]);
}

function visit(vertex) {
  select(vertex);
  view.frame([vertex, ...data.nearest[vertex]]);
  // The row that had the focus is gone. From the note, Tab goes on to the new rows.
  byId("found-note").focus({ preventScroll: true });
}

function folded(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "");
  return bare.replace(/[^ -~]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

function search() {
  const typed = byId("search").value.trim();
  if (!typed) return select(null);
  searchable ??= data.id.map((id, vertex) => folded(`${id}\n${data.detail[vertex] ?? ""}`));
  const text = folded(typed);
  const rank = (vertex) => {
    const id = data.id[vertex];
    if (id === typed) return 0;
    return folded(id).includes(text) ? id.length : Number.MAX_SAFE_INTEGER;
  };
  const found = [...data.id.keys()].filter((vertex) => searchable[vertex].includes(text));
  const ranks = new Map(found.map((vertex) => [vertex, rank(vertex)]));
  matches = found.sort((a, b) => ranks.get(a) - ranks.get(b));
  view.selected = null;
  const count = matches.length === 1 ? "1 match" : `${number(matches.length)} matches`;
  listVertices(data.sampled ? `${count} in the sample` : count, matches);
  view.reveal(matches);
}

function showEverything() {
  singledOut.clear();
  select(null);
  view.moveTo(0, 0, 1);
}

function showTooltip(vertex) {
  const tooltip = byId("tooltip");
  tooltip.hidden = byId("halo").hidden = vertex === null;
  if (tooltip.hidden) return;
  const group = data.group[vertex];
  const id = element("strong", "", data.id[vertex]);
  const detail = element("p", "", data.detail[vertex] ?? "");
  tooltip.replaceChildren(id, detail, swatch(group), data.legend[group].name);
  const [x, y] = view.place(vertex);
  Object.assign(byId("halo").style, { left: `${x}px`, top: `${y}px` });
  tooltip.style.left = `${clamp(x + 14, 4, view.canvas.clientWidth - tooltip.offsetWidth - 4)}px`;
  tooltip.style.top = `${clamp(y + 14, 4, view.canvas.clientHeight - tooltip.offsetHeight - 4)}px`;
}

function legendRow({ name, size }, group) {
  return row(group, name, number(size), () => {
    if (!singledOut.delete(group)) singledOut.add(group);
    updateLighting();
  });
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
  byId("zoom-in").onclick = () => view.zoomBy(ZOOM_STEP);
  byId("zoom-out").onclick = () => view.zoomBy(1 / ZOOM_STEP);
  byId("everything").onclick = showEverything;
  document.onkeydown = ({ key }) => {
    if (key === "Escape") showEverything();
  };
  byId("search").oninput = search;
  byId("search").onkeydown = ({ key }) => {
    if (key === "Enter" && matches?.length) visit(matches[0]);
  };
  view.onHover = showTooltip;
  view.onSelect = select;
  followPointers(view);
  followWheel(view);
  followKeys(view);
}

fillPanel();
connectControls();
select(null);
