// Sends forms, and loads pages in place. Before that, the other scripts hear "redrawing" if a form was sent, and
// "leaving" if the page is to be left as by a link. They hear "drawn" after any page came.

let isKeyLast = false;
/** The form and the button with which the page is being left. @type {[HTMLFormElement, HTMLElement | null] | null} */
let leaving = null;
/** Counts the links that were followed in place. Each entry of the history has its count. @type {number} */
let visit = history.state ?? 0;

/**
 * Replaces the page without leaving it. Keys that are typed while a page loads are lost, and these wait in the
 * browser's queue instead, because the request blocks the page.
 * @param {string} address
 * @param {URLSearchParams | null} fields those of a POST
 * @param {number} nextVisit
 */
function loadInPlace(address, fields, nextVisit = visit) {
  const isLeaving = nextVisit !== visit;
  if (isLeaving) isKeyLast = false;
  visit = nextVisit;
  dispatchEvent(new Event(isLeaving ? "leaving" : "redrawing"));
  const request = new XMLHttpRequest();
  request.open(fields ? "POST" : "GET", address, false);
  try {
    request.send(fields);
  } catch {
    // The status stays 0.
  }
  const page = new DOMParser().parseFromString(request.responseText || "The apps did not answer.", "text/html");
  const reached = request.responseURL || location.href;
  history[reached === location.href ? "replaceState" : "pushState"](visit, "", reached);
  document.title = page.title;
  document.body.replaceWith(page.body);
  // The harness reads this, so that an agent is not left to stall on a failed page.
  document.documentElement.dataset.status = String(request.status || 502);
  dispatchEvent(new Event("drawn"));
}

addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement)) return;
  if (!isKeyLast && !form.querySelector("[data-enter]")) {
    if (leaving?.[0] === form && leaving[1] === submitter) event.preventDefault();
    leaving = [form, submitter];
    return;
  }
  event.preventDefault();
  const fields = new URLSearchParams([...new FormData(form, submitter)].map(([name, value]) => [name, String(value)]));
  if (form.method === "post") loadInPlace(form.action, fields);
  else loadInPlace(`${new URL(form.action).pathname}?${fields}`, null);
});
// The second click of a double click on Send would send an empty message.
addEventListener("click", (event) => {
  const isSend = event.target instanceof Element && event.target.closest(".composer button");
  if (isSend && event.detail > 1) event.preventDefault();
});
addEventListener("keydown", () => (isKeyLast = true), true);
addEventListener("pointerdown", () => (isKeyLast = false), true);
addEventListener("popstate", ({ state }) => loadInPlace(location.href, null, state ?? 0));
addEventListener("follow", (event) => event instanceof CustomEvent && loadInPlace(event.detail, null, visit + 1));

// A refused form answers a POST. Without this, going back to it would show the browser's own error page.
if (document.querySelector("[role=alert]")) history.replaceState(visit, "", location.href);
dispatchEvent(new Event("drawn"));
