// Sees to it that every typed character lands in a field, whatever has the focus.

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

const FIELD = "textarea, input:not([type=hidden], [type=radio])";
/** The field that a page is for. It takes what is typed while no field has the focus. */
const MAIN_FIELD = "[data-enter], .code textarea";

/** The field that Tab has left for a button or a link, and the tabs since. @type {{field: Field, tabs: string} | null} */
let left = null;
/** A field that got the focus after its form was sent, and has not been typed in. @type {Field | null} */
let untouched = null;

/**
 * Where the caret belongs after text that was inserted here. Chromium then moves it to where it had expected it.
 * @type {{field: Field, at: number | null} | null}
 */
let caret = null;

/** @param {unknown} target @returns {target is Field} */
const isField = (target) => target instanceof Element && target.matches(FIELD);

/** @param {Field} field @param {string} text @param {number} from */
function insert(field, text, from) {
  field.setRangeText(text, from, field.selectionEnd ?? from, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function restoreCaret() {
  caret?.field.setSelectionRange(caret.at, caret.at);
  caret = null;
}

/** Moves the focus to the field that a character is meant for, before the browser would drop it. */
function catchTyping() {
  const focused = document.activeElement;
  if (isField(focused)) return;
  const main = document.querySelector(MAIN_FIELD);
  if (left) {
    const { field, tabs } = left;
    const isAhead = (/** @type {Element} */ other) => field.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING;
    const next = [...(field.form?.querySelectorAll(FIELD) ?? [])].find(isAhead);
    if (isField(next)) return next.focus();
    // No field follows, so the tabs were part of the text.
    field.focus();
    insert(field, tabs, field.selectionEnd ?? 0);
  } else if (isField(main)) {
    main.focus();
    main.setSelectionRange(main.value.length, main.value.length);
  }
}

/** @param {KeyboardEvent} event */
function onTab(event) {
  const { target } = event;
  if (event.shiftKey) {
    left = null;
  } else if (!isField(target)) {
    if (left) left.tabs += "\t";
    // Past the last control the focus would leave the page, and the keys with it.
    const controls = [...document.querySelectorAll(`a, button, ${FIELD}`)].filter((it) => it.checkVisibility());
    if (target !== controls.at(-1)) return;
    event.preventDefault();
    document.querySelector("a")?.focus();
  } else if (target.matches(".code *")) {
    event.preventDefault();
    insert(target, "\t", target.selectionStart ?? 0);
  } else {
    left = { field: target, tabs: "\t" };
  }
}

/** In a composer Enter sends, and Shift+Enter breaks the line. @param {KeyboardEvent} event */
function onEnter(event) {
  const { target } = event;
  if (!isField(target) || event.isComposing) return;
  const composer = target.form?.querySelector("[data-enter]");
  if (target === composer && !event.shiftKey) {
    event.preventDefault();
    if (target.value.trim()) target.form?.requestSubmit();
  } else if (target !== composer && isField(composer) && !composer.value.trim()) {
    event.preventDefault();
    composer.focus();
  } else if (target === untouched && target instanceof HTMLInputElement) {
    // The second of two presses would send the form again.
    event.preventDefault();
  }
}

addEventListener("keydown", (event) => {
  restoreCaret();
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Tab") onTab(event);
  else if (event.key === "Enter") onEnter(event);
  // Space presses a button or scrolls. "Process" is the key of text from an input method.
  else if (/^(\S|Process)$/u.test(event.key)) catchTyping();
});
// Text that comes without a key, as an emoji does, is announced only while the page has a selection.
addEventListener("drawn", () => isField(document.activeElement) || getSelection()?.collapse(document.body));
addEventListener("textInput", (event) => {
  if ((isField(event.target) && !caret) || !("data" in event)) return;
  event.preventDefault();
  restoreCaret();
  catchTyping();
  const field = document.activeElement;
  if (!isField(field)) return;
  insert(field, String(event.data), field.selectionStart ?? 0);
  caret = { field, at: field.selectionStart };
  setTimeout(restoreCaret);
});
addEventListener("input", () => (untouched = null));
for (const type of ["pointerdown", "leaving"]) addEventListener(type, () => (left = untouched = null));
addEventListener("focusin", (event) => isField(event.target) && (left = null));

// After a form is sent in place, typing goes on in the same field, or else in the page's main or first one.
addEventListener("redrawing", () => {
  const before = isField(document.activeElement) ? document.activeElement : left?.field;
  const { selectionStart = 0, selectionEnd = 0, scrollTop = 0 } = before ?? {};
  left = null;
  const refocus = () => {
    const same = before && document.querySelector(`main :is(${FIELD})[name="${CSS.escape(before.name)}"]`);
    const field = same ?? document.querySelector(MAIN_FIELD) ?? (before && document.querySelector(`main :is(${FIELD})`));
    if (!isField(field) || !(before || field.matches("[data-enter]"))) return;
    field.focus();
    const isRefused = document.querySelector("[role=alert]") !== null;
    if (field instanceof HTMLInputElement && !isRefused) field.select();
    else if (field === same) field.setSelectionRange(selectionStart, selectionEnd);
    else field.setSelectionRange(field.value.length, field.value.length);
    if (field === same) field.scrollTop = scrollTop;
    untouched = isRefused ? null : field;
  };
  addEventListener("drawn", refocus, { once: true });
});
