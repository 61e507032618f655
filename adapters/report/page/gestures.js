// Mouse, fingers and keys on the canvas, as movements of a MapView's camera.

const TAP_PIXELS = 6; // A finger never holds quite still.
const KEY_PIXELS = 60;
const ZOOM_STEP = 1.6;
const WHEEL_LINE_PIXELS = 32;

function followPointers(view) {
  const { canvas } = view;
  const pointers = new Map();
  let travel = 0;
  // One pointer has no spread, and so only drags.
  const grip = () => {
    const [a, b = a] = pointers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
  };
  canvas.onpointerdown = ({ pointerId, offsetX: x, offsetY: y }) => {
    travel = pointers.size === 0 ? 0 : Infinity;
    pointers.set(pointerId, { x, y });
    canvas.setPointerCapture(pointerId);
  };
  canvas.onpointermove = ({ pointerId, offsetX: x, offsetY: y }) => {
    if (!pointers.has(pointerId)) return view.hover(view.pick(x, y));
    const before = grip();
    pointers.set(pointerId, { x, y });
    const after = grip();
    travel += Math.hypot(after.x - before.x, after.y - before.y);
    view.moveBy(after.x - before.x, after.y - before.y);
    if (before.spread && after.spread) view.zoomBy(after.spread / before.spread, after.x, after.y);
  };
  canvas.onpointerup = ({ pointerId, offsetX: x, offsetY: y }) => {
    if (pointers.delete(pointerId) && travel < TAP_PIXELS) view.onSelect(view.pick(x, y));
  };
  canvas.onpointercancel = ({ pointerId }) => pointers.delete(pointerId);
  canvas.onpointerleave = () => view.hover(null);
}

function followWheel(view) {
  view.canvas.onwheel = (event) => {
    // In a notebook the wheel scrolls the notebook, until the map has been clicked.
    if (window.self !== window.top && !document.hasFocus() && !event.ctrlKey) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : WHEEL_LINE_PIXELS);
    view.zoomBy(Math.exp(-pixels / 400), event.offsetX, event.offsetY);
  };
}

function followKeys(view) {
  const actions = {
    ArrowLeft: () => view.moveBy(KEY_PIXELS, 0),
    ArrowRight: () => view.moveBy(-KEY_PIXELS, 0),
    ArrowUp: () => view.moveBy(0, KEY_PIXELS),
    ArrowDown: () => view.moveBy(0, -KEY_PIXELS),
    "+": () => view.zoomBy(ZOOM_STEP),
    "-": () => view.zoomBy(1 / ZOOM_STEP),
  };
  view.canvas.onkeydown = (event) => {
    if (!actions[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    actions[event.key]();
  };
}
