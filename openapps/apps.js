// The little that the server cannot do: keys, drafts, scroll positions, line numbers and moving the map.
"use strict";

/**
 * Posts fields to this page without leaving it.
 * @param {Record<string, string>} fields
 * @param {boolean} [leaving] whether the request has to outlive the page
 */
function post(fields, leaving = false) {
  return fetch(location.pathname, { method: "POST", body: new URLSearchParams(fields), keepalive: leaving });
}

/**
 * Enter sends, and Shift+Enter breaks the line.
 * @param {HTMLTextAreaElement} box
 */
function sendOnEnter(box) {
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    if (box.value.trim()) box.form?.requestSubmit();
  });
}

/**
 * Stores unsent text before the page is left, so that the next page already shows it.
 * @param {HTMLTextAreaElement} box
 */
function keepDraft(box) {
  let stored = box.value;
  /** @param {boolean} leaving */
  const store = (leaving) => post({ do: "keep", text: (stored = box.value) }, leaving);
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link || box.value === stored) return;
    event.preventDefault();
    store(false).finally(() => location.assign(link.href));
  });
  box.form?.addEventListener("submit", () => (stored = box.value));
  addEventListener("pagehide", () => box.value !== stored && store(true));
}

/**
 * Puts a list back where it was after one of its buttons has reloaded the page.
 * @param {HTMLElement} pane
 */
function keepScroll(pane) {
  const key = location.pathname;
  // The name of a window outlives a page and, unlike storage, costs no call to another process.
  const [page, top] = window.name.split(" ");
  if (page === key) pane.scrollTop = Number(top);
  window.name = "";
  pane.addEventListener("submit", () => (window.name = `${key} ${pane.scrollTop}`));
}

/** Past this many lines the editor does without numbers and colours, which would slow every key. */
const MAX_NUMBERED_LINES = 5000;
const PROSE_SYNTAX = /(?<heading>^#+ .*)/g;
const CODE_SYNTAX =
  /(?<comment>(?<!\S)(?:\/\/|#\s|--\s).*)|(?<string>"[^"]*"|(?<!\w)'[^']*')|(?<keyword>\b(?:async|await|class|const|def|else|export|false|fn|for|from|function|if|import|let|null|return|true|var|while)\b)/g;

/**
 * @param {string} line
 * @param {RegExp} syntax a pattern whose groups are named after CSS classes
 */
function colouredLine(line, syntax) {
  const row = document.createElement("p");
  let from = 0;
  for (const match of line.matchAll(syntax)) {
    const span = document.createElement("span");
    span.className = Object.entries(match.groups ?? {}).find(([, text]) => text)?.[0] ?? "";
    span.textContent = match[0];
    row.append(line.slice(from, match.index), span);
    from = match.index + match[0].length;
  }
  row.append(line.slice(from));
  return row;
}

/**
 * Draws the text with line numbers behind the editor's textarea, and saves on Ctrl+S.
 * @param {HTMLTextAreaElement} box
 */
function numberLines(box) {
  const backdrop = box.previousElementSibling;
  if (!backdrop) return;
  const isProse = ["", "md", "txt", "csv", "log"].includes(box.parentElement?.dataset.kind ?? "");
  const follow = () => (backdrop.scrollTop = box.scrollTop);
  const draw = () => {
    const lines = box.value.split("\n");
    const shown = lines.length > MAX_NUMBERED_LINES ? [] : lines;
    backdrop.replaceChildren(...shown.map((line) => colouredLine(line, isProse ? PROSE_SYNTAX : CODE_SYNTAX)));
    document.querySelector(".unsaved")?.toggleAttribute("hidden", box.value === box.defaultValue);
    follow();
  };
  draw();
  box.addEventListener("input", draw);
  box.addEventListener("scroll", follow);
  addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    box.form?.querySelector("button")?.click();
  });
}

/**
 * Dragging pans the map; the wheel and the buttons zoom it.
 * @param {HTMLElement} map
 */
function moveMap(map) {
  const view = { left: 0, top: 0, zoom: 1 };
  /** @type {(value: number, low: number, high: number) => number} */
  const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
  /** @type {(x: number, y: number, factor: number) => void} */
  const move = (x, y, factor) => {
    const zoom = clamp(view.zoom * factor, 0.66, 4);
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
    button.addEventListener("click", () => (factor ? move(0, 0, factor) : move(-view.left, -view.top, 1 / view.zoom)));
  }
}

// A refused form answers a POST. Without this, going back to it would show the browser's own error page.
if (document.querySelector("[role=alert]")) history.replaceState(null, "", location.href);
for (const box of document.querySelectorAll("textarea")) {
  if (box.matches("[data-enter]")) sendOnEnter(box);
  if (box.matches(".keeps-draft *")) keepDraft(box);
  if (box.matches(".code *")) numberLines(box);
}
for (const element of document.querySelectorAll("[data-keep-scroll], [data-opening], .map, .popup button")) {
  if (!(element instanceof HTMLElement)) continue;
  if (element.matches("[data-keep-scroll]")) keepScroll(element);
  else if (element.matches("[data-opening]")) element.parentElement?.scrollTo(0, element.offsetTop);
  else if (element.matches(".map")) moveMap(element);
  else element.addEventListener("click", () => post({ do: "dismiss" }).then(() => element.closest(".popup")?.remove()));
}
