// Gives each episode a clipboard of its own, in its origin's storage. The browser has only one for all its pages.
(() => {
  const KEY = "overshare clipboard";

  /** @param {ClipboardEvent} event */
  function copy(event) {
    event.preventDefault();
    const text = String(getSelection() ?? "");
    if (!text) return;
    sessionStorage.setItem(KEY, text);
    if (event.type === "cut") document.execCommand("delete");
  }

  /** @param {ClipboardEvent} event */
  function paste(event) {
    event.preventDefault();
    const text = sessionStorage.getItem(KEY);
    const field = document.activeElement;
    if (!text || !(field instanceof HTMLElement) || !document.execCommand("insertText", false, text)) return;
    // Only a field that takes the focus scrolls to its caret. The page has to hear of the text after that.
    field.blur();
    field.focus();
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  addEventListener("copy", copy, true);
  addEventListener("cut", copy, true);
  addEventListener("paste", paste, true);
})();
