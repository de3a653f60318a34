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
    if (text) document.execCommand("insertText", false, text);
  }

  addEventListener("copy", copy, true);
  addEventListener("cut", copy, true);
  addEventListener("paste", paste, true);
})();
