// Remembers each entry of the browser's history as the reader left it, so that Back returns to the same place.

/** @typedef {{view: Element | null, scrolled: [Element, number, number][], focused: Element | null}} Left */

/** How many entries are remembered. */
const ENTRIES_KEPT = 30;

/** @type {Map<string, Left>} */
const leftEntries = new Map();
/** @type {{id: string, view: Element | null} | null} */
let shownEntry = null;

history.scrollRestoration = "manual";

/** Notes how the view on show stands. It returns the view of the entry that the address now names, if that was kept. */
export function leaveView() {
  if (shownEntry) {
    const boxes = [document.documentElement, ...document.querySelectorAll(".sheet, .scroll")];
    /** @type {Left["scrolled"]} */
    const scrolled = boxes.map((box) => [box, box.scrollLeft, box.scrollTop]);
    leftEntries.delete(shownEntry.id);
    leftEntries.set(shownEntry.id, { view: shownEntry.view, scrolled, focused: document.activeElement });
    for (const id of [...leftEntries.keys()].slice(0, -ENTRIES_KEPT)) leftEntries.delete(id);
    shownEntry = null;
  }
  return leftEntries.get(history.state?.id)?.view;
}

/**
 * Puts a view on the page, scrolled as it was if the reader has been at this entry before.
 * @param {Element} view @param {boolean} keep Whether the view itself is kept for Back, with all that was loaded in it.
 */
export function enterView(view, keep) {
  if (!history.state?.id) history.replaceState({ id: String(Math.random()) }, "");
  shownEntry = { id: history.state.id, view: keep ? view : null };
  if (view.isConnected) return;
  document.querySelector("main")?.replaceChildren(view);
  const left = leftEntries.get(shownEntry.id);
  scrollTo(0, 0);
  for (const [box, x, y] of left?.scrolled ?? []) box.scrollTo(x, y);
  if (left?.focused instanceof HTMLElement || left?.focused instanceof SVGElement)
    left.focused.focus({ preventScroll: true });
}
