// Keeps text that was typed and not yet sent or saved, through other pages and reloads.

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

/**
 * The tab remembers each field of a form with `data-draft` until the form is sent or cancelled.
 * @param {HTMLFormElement} form
 */
function remember(form) {
  const fields = /** @type {Field[]} */ ([...form.querySelectorAll("input, textarea")]);
  /** @param {Field} field */
  const key = (field) => `${form.dataset.draft} ${field.name}`;
  for (const field of fields) {
    field.value = sessionStorage.getItem(key(field)) ?? field.value;
    field.addEventListener("input", () => sessionStorage.setItem(key(field), field.value));
  }
  const forget = () => fields.forEach((field) => sessionStorage.removeItem(key(field)));
  form.addEventListener("submit", forget);
  form.querySelector("[data-cancel]")?.addEventListener("click", forget);
}

/** Stores Messenger's unsent text when the page is left. @type {(() => void) | undefined} */
let onLeaving;

/**
 * Messenger also keeps a draft on the server, before the page is left, so that the next page's list shows it.
 * @param {HTMLTextAreaElement} box
 */
function storeDraft(box) {
  let stored = box.value;
  const address = location.pathname;
  /** @param {boolean} keepalive whether the request has to outlive the page */
  const store = (keepalive) =>
    fetch(address, { method: "POST", body: new URLSearchParams({ do: "keep", text: (stored = box.value) }), keepalive });
  document.body.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link || box.value === stored) return;
    event.preventDefault();
    store(false).finally(() => location.assign(link.href));
  });
  box.form?.addEventListener("submit", () => (stored = box.value));
  onLeaving = () => box.value !== stored && store(true);
  // A reload fetches the page before the draft is stored, so the list's preview is one version old.
  const preview = document.querySelector(".threads [aria-current] span i")?.nextSibling;
  if (preview && box.value !== box.defaultValue) preview.textContent = box.value;
}

addEventListener("drawn", () => {
  onLeaving = undefined;
  for (const form of document.forms) if (form.dataset.draft) remember(form);
  const box = document.querySelector(".keeps-draft textarea");
  if (box instanceof HTMLTextAreaElement) storeDraft(box);
});
for (const type of ["pagehide", "redrawing", "leaving"]) addEventListener(type, () => onLeaving?.());
