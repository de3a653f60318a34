// Follows links in place if the harness allows it, which costs the browser much less than leaving the page.

/** Whether the last click followed a link. */
let hasFollowed = false;

addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey || event.defaultPrevented);
  if (!("__overshareLinksInPlace" in window) || !link || !isPlain || link.origin !== location.origin) return;
  event.preventDefault();
  hasFollowed = true;
  dispatchEvent(new CustomEvent("follow", { detail: link.href }));
});

/** The second click of a double click was meant for the link, and must not land on the next page. @param {MouseEvent} event */
function dropSecondClick(event) {
  if (event.type === "mousedown" && event.detail <= 1) hasFollowed = false;
  if (!hasFollowed || event.detail <= 1) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}
addEventListener("mousedown", dropSecondClick, true);
addEventListener("click", dropSecondClick, true);
