// What every page has: scroll positions, the side panel of a narrow window, and the pop-up.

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

function closePopup() {
  const popup = document.querySelector(".popup");
  if (!popup) return;
  fetch(location.pathname, { method: "POST", body: new URLSearchParams({ do: "dismiss" }) }).then(() => popup.remove());
}

/** @param {boolean} [open] the opposite of what it is, if not given */
function togglePanel(open) {
  const isOpen = document.body.classList.toggle("panel-open", open);
  document.querySelector(".panel-button")?.setAttribute("aria-expanded", String(isOpen));
}

addEventListener("drawn", () => {
  for (const element of document.querySelectorAll("[data-keep-scroll], [data-opening]")) {
    if (!(element instanceof HTMLElement)) continue;
    if (element.matches("[data-keep-scroll]")) keepScroll(element);
    else element.parentElement?.scrollTo(0, element.offsetTop);
  }
  document.querySelector(".popup button")?.addEventListener("click", closePopup);
  document.querySelector(".panel-button")?.addEventListener("click", () => togglePanel());
});

addEventListener("click", ({ target }) => {
  if (target instanceof Element && !target.closest(".side, .panel-button")) togglePanel(false);
});

addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  closePopup();
  togglePanel(false);
});
