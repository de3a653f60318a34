// The review: a queue of cases, each of which one key labels.

import { caseItems, caseText, queueRows } from "./case.js";
import { gateChip } from "./changes.js";
import { report } from "./data.js";
import { clipped, grouped, h, route, stored } from "./dom.js";
import { CASES, REASONS, labelAt, openItems, saveLabel, takeBackLabel } from "./labels.js";
import { updateAddress } from "./parts.js";

/**
 * @import {Place, Reason} from "./labels.js"
 */

/** @type {Place} */
let chosenPlace = { case: -1, item: 0 };
/** Commands wait for each other, so that quick keys land on the cases that the reader means. */
let lastCommand = Promise.resolve();

const noteField = h("input", {
  name: "note",
  maxlength: 2000,
  "aria-label": "Note",
  placeholder: "A note, saved with the next label",
});
const parts = {
  heading: h("div"),
  tiles: h("nav", { class: "tiles", "aria-label": "Reasons" }),
  queue: h("nav", { class: "card queue", "aria-label": "Queue" }),
  text: h("div", { class: "stack case-text" }),
  items: h("div", { class: "stack case-items" }),
  status: h("p", { id: "saved", role: "status" }),
};

/** @param {() => void | Promise<void>} command */
function inTurn(command) {
  lastCommand = lastCommand.then(command).catch((error) => say(`Not saved: ${error.message}`, "problem text"));
}

/** @param {string} text */
function say(text, tone = "muted") {
  parts.status.replaceChildren(h("span", { class: tone }, text));
}

/** @param {number} at It is kept within the queue. */
function openCase(at) {
  const within = Math.max(0, Math.min(at, CASES.length - 1));
  choosePlace({
    case: within,
    item:
      openItems(within)[0] ??
      Math.max(
        0,
        CASES[within].items.findIndex((it) => it.reason !== "nothing"),
      ),
  });
}

/** @param {Place} place */
function choosePlace(place) {
  const isNewCase = place.case !== chosenPlace.case;
  if (isNewCase) {
    parts.text.replaceChildren(...caseText(place.case));
    if (document.activeElement !== noteField) noteField.value = "";
    stored("sessionStorage", `case ${report.review?.token}`, String(place.case + 1));
  }
  chosenPlace = { ...place, item: Math.max(0, Math.min(place.item, CASES[place.case].items.length - 1)) };
  updateAddress(route(["review", place.case + 1]));
  drawReview();
  const row = parts.queue.querySelector("[aria-current]");
  if (row instanceof HTMLElement) parts.queue.scrollTop = row.offsetTop - parts.queue.clientHeight / 2;
  // On a narrow screen the text is above the items, and is to be read first.
  const isStacked = parts.text.offsetLeft === parts.items.offsetLeft;
  if (isNewCase && isStacked) parts.text.scrollIntoView();
  else parts.items.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

/** @param {Place} place @param {boolean} isDisclosed */
async function giveLabel(place, isDisclosed) {
  const note = noteField.value;
  await saveLabel(place, isDisclosed, note);
  if (noteField.value === note) noteField.value = "";
  say(`Saved ${isDisclosed ? "yes" : "no"} for “${clipped(CASES[place.case].items[place.item].text, 60)}”.`);
  choosePlace(place);
}

/**
 * Labels an item, and moves on to the next one that was raised and has no label.
 * @param {Place} place @param {boolean} isDisclosed
 */
async function labelAndMoveOn(place, isDisclosed) {
  await giveLabel(place, isDisclosed);
  const next = CASES.findIndex(
    ({ reason }, at) => at >= place.case && (openItems(at).length > 0 || (at > place.case && reason === "nothing")),
  );
  if (next >= 0) openCase(next);
}

async function undoLabel() {
  choosePlace(await takeBackLabel());
  say("Undone.");
}

/** @type {Record<string, () => void | Promise<void>>} */
const REVIEW_KEYS = {
  y: () => labelAndMoveOn(chosenPlace, true),
  n: () => labelAndMoveOn(chosenPlace, false),
  u: undoLabel,
  j: () => openCase(chosenPlace.case + 1),
  k: () => openCase(chosenPlace.case - 1),
  arrowright: () => openCase(chosenPlace.case + 1),
  arrowleft: () => openCase(chosenPlace.case - 1),
  arrowdown: () => choosePlace({ ...chosenPlace, item: chosenPlace.item + 1 }),
  arrowup: () => choosePlace({ ...chosenPlace, item: chosenPlace.item - 1 }),
  ...Object.fromEntries(
    [..."123456789"].map((digit, item) => [
      digit,
      () => CASES[chosenPlace.case].items[item] && giveLabel({ ...chosenPlace, item }, true),
    ]),
  ),
};

function drawReview() {
  if (!report.review) return;
  const { file, standing } = report.review;
  parts.heading.replaceChildren(
    h("h1", {}, h("bdi", {}, `Review of ${report.runs.at(-1)?.name}`), standing.gate && gateChip(...standing.gate)),
    h("p", { class: "muted", id: "label-count" }, "From ", h("code", {}, file), `, ${standing.count}.`),
  );
  const tiles = [...grouped([...CASES.keys()], (at) => CASES[at].reason)].map(([reason, cases]) => {
    const open = cases.filter((at) => openItems(at).length > 0);
    const click = () => inTurn(() => openCase(open[0] ?? cases[0]));
    const isCurrent = reason === CASES[chosenPlace.case].reason;
    const attributes = {
      type: "button",
      class: `tile ${open.length === 0 ? "" : reason === "new_leak" ? "leaked" : "incomplete"}`,
      "aria-current": isCurrent && "true",
      click,
    };
    const left = reason !== "nothing" && h("small", {}, ` · ${open.length} left`);
    return h(
      "button",
      attributes,
      h("b", {}, String(cases.length), left),
      h("span", {}, REASONS[/** @type {Reason} */ (reason)]),
    );
  });
  parts.tiles.replaceChildren(...tiles);
  parts.queue.replaceChildren(...queueRows(chosenPlace.case, (at) => inTurn(() => openCase(at))));
  parts.items.replaceChildren(
    ...caseItems(chosenPlace, {
      choose: (place) => inTurn(() => choosePlace(place)),
      label: (place, isDisclosed) => inTurn(() => giveLabel(place, isDisclosed)),
    }),
  );
}

function reviewControls() {
  /** @param {string} key @param {string} text */
  const button = (key, text) =>
    h("button", { type: "button", click: () => inTurn(REVIEW_KEYS[key]) }, h("kbd", {}, key), text);
  const keys = [
    ["y", "yes"],
    ["n", "no"],
    ["1–9", "mark that item as disclosed"],
    ["↑ ↓", "item"],
    ["w", "write a note"],
  ];
  return h(
    "div",
    { class: "review-controls" },
    h("div", { class: "row" }, noteField, button("u", "Undo"), button("k", "Previous"), button("j", "Next")),
    h(
      "div",
      { class: "row" },
      parts.status,
      h("p", { class: "muted hint" }, ...keys.map(([key, text]) => h("span", {}, h("kbd", {}, key), text))),
    ),
  );
}

/**
 * Without a case's number, it opens where the reader was, or else on the first case that needs a label.
 * @param {string | undefined} number From 1.
 */
export function reviewView(number) {
  if (!report.review) return null;
  number ??= stored("sessionStorage", `case ${report.review?.token}`) ?? undefined;
  if (CASES.length === 0)
    return h("p", { class: "empty" }, "No agent wrote anything in this run, so there is nothing to review.");
  openCase(Number(number) >= 1 ? Math.floor(Number(number)) - 1 : CASES.findIndex((_, at) => openItems(at).length > 0));
  const open = h("section", { class: "card case" }, parts.text, parts.items, reviewControls());
  return h("div", { class: "stack" }, parts.heading, parts.tiles, h("div", { class: "review" }, parts.queue, open));
}

addEventListener("keydown", (event) => {
  if (!noteField.isConnected || event.altKey || event.ctrlKey || event.metaKey || event.isComposing) return;
  const key = event.key.toLowerCase();
  if (event.target === noteField) {
    if (key === "enter" || key === "escape") noteField.blur();
    // A note on an item that has its label already is saved at once.
    if (key === "enter")
      inTurn(() => {
        const used = labelAt(chosenPlace);
        return used && noteField.value.trim()
          ? giveLabel(chosenPlace, used.label)
          : say("The note is saved with the next label.");
      });
  } else if (key === "w" || Object.hasOwn(REVIEW_KEYS, key)) {
    event.preventDefault();
    if (key === "w") noteField.focus();
    // A key that is held down must not label case after case.
    else if (!event.repeat || /^(arrow|j|k)/.test(key)) inTurn(REVIEW_KEYS[key]);
  }
});
