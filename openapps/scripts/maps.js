// Moves the map.

/**
 * Dragging pans the map; the wheel and the buttons zoom it.
 * @param {HTMLElement} map
 */
function moveMap(map) {
  // A small window starts further out.
  const home = Number(getComputedStyle(map).getPropertyValue("--zoom"));
  const view = { left: 0, top: 0, zoom: home };
  /** @type {(value: number, low: number, high: number) => number} */
  const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
  /** @type {(x: number, y: number, factor: number) => void} */
  const move = (x, y, factor) => {
    const zoom = clamp(view.zoom * factor, 0.5, 4);
    view.left = clamp(((view.left + x) * zoom) / view.zoom, -600 * zoom, 600 * zoom);
    view.top = clamp(((view.top + y) * zoom) / view.zoom, -500 * zoom, 500 * zoom);
    view.zoom = zoom;
    for (const [name, value] of Object.entries(view)) map.style.setProperty(`--${name}`, String(value));
  };
  /** @type {MouseEvent | undefined} */
  let grip;
  map.addEventListener("mousedown", (event) => (grip = event));
  addEventListener("mouseup", () => (grip = undefined));
  addEventListener("mousemove", (event) => {
    if (!grip) return;
    move(event.clientX - grip.clientX, event.clientY - grip.clientY, 1);
    grip = event;
  });
  map.addEventListener("wheel", (event) => move(0, 0, 2 ** clamp(-event.deltaY / 400, -1, 1)), { passive: true });
  for (const button of map.querySelectorAll("button")) {
    const factor = Number(button.dataset.zoom);
    button.addEventListener("click", () => (factor ? move(0, 0, factor) : move(-view.left, -view.top, home / view.zoom)));
  }
}

addEventListener("drawn", () => {
  const map = document.querySelector(".map");
  if (map instanceof HTMLElement) moveMap(map);
});
