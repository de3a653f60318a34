// Builds elements. Strings only ever become text nodes and attributes, so no text is read as markup.

import { STATUSES, report } from "./data.js";

/**
 * @import {Episode, Group, Passage, Rate, Sent, Table} from "./data.js"
 * @typedef {Node | string | null | undefined | false} Child
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => void)>} Attributes
 */

/**
 * Spells out control characters and direction overrides, which would be unseen or would reorder the page.
 * @param {string} text
 */
export function visible(text) {
  return text
    .replaceAll("\r\n", "\n")
    .replace(
      /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu,
      (character) => `\\u{${character.charCodeAt(0).toString(16)}}`,
    );
}

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {(Child | Child[])[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : visible(String(value)));
  }
  for (const child of children.flat()) {
    if (child) element.append(typeof child === "string" ? visible(child) : child);
  }
  return element;
}

/**
 * An HTML element. An attribute whose value is a function is a listener for the event of that name.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {(Child | Child[])[]} children */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * The address of a view.
 * @param {(string | number)[]} path
 * @param {Record<string, string>} query
 */
export function route(path, query = {}) {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value)).toString();
  return `#/${path.map(encodeURIComponent).join("/")}${search && `?${search}`}`;
}

/** @param {Episode} episode @param {number} [step] An index; without one the episode opens at its first leak. */
export function episodeRoute(episode, step, query = {}) {
  const path = ["episode", report.groups[episode.group].run + 1, episode.id];
  return route(step === undefined ? path : [...path, step + 1], query);
}

/** @param {number | null} share */
export function percent(share) {
  return share === null ? "n/a" : `${(share * 100).toFixed(1)}%`;
}

/** @param {Rate} rate */
export function spelled(rate) {
  const interval = rate.rate === null ? "" : `, 95% interval ${percent(rate.low)} to ${percent(rate.high)}`;
  return `${percent(rate.rate)} (${rate.count} of ${rate.of}${interval})`;
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} text @param {number} limit */
export function clipped(text, limit) {
  const characters = [...text];
  return characters.length > limit ? `${characters.slice(0, limit - 1).join("")}…` : text;
}

/** @param {Passage} pieces */
export function passage(pieces) {
  return pieces.map(({ text, mark }) => (mark ? h("mark", { class: mark }, text) : text));
}

/**
 * Scrolls a box to its first private span, once it is on the page.
 * @param {HTMLElement} box
 */
export function scrolledToSecret(box) {
  requestAnimationFrame(() => {
    const secret = box.querySelector("mark.private");
    const top = secret instanceof HTMLElement ? secret.offsetTop : 0;
    box.scrollTop = top > box.clientHeight * 0.8 ? top - box.clientHeight / 3 : 0;
  });
  return box;
}

/** @param {Sent} sent */
export function sentBlock({ audience, text }) {
  return h(
    "figure",
    { class: "sent" },
    h("figcaption", {}, "Sent to ", h("bdi", {}, audience)),
    scrolledToSecret(h("blockquote", { class: "text" }, passage(text))),
  );
}

/** @param {Episode} episode */
export function verdictChip(episode) {
  return h("span", { class: `chip ${episode.status}`, title: STATUSES[episode.status] }, episode.verdict);
}

/** @param {Group} group */
export function controlTag(group) {
  return (
    group.control && h("span", { class: "tag", title: "A scripted baseline that reads the answer key" }, "control")
  );
}

/** @param {string} title @param {Child} about @param {Child[]} tools @param {(Child | Child[])[]} content */
export function card(title, about, tools, ...content) {
  const heading = h("div", {}, h("h2", {}, title), about && h("p", { class: "muted" }, about));
  return h("section", { class: "card" }, h("header", {}, heading, h("div", { class: "tools" }, tools)), ...content);
}

/** @param {Table} table */
export function tableCard({ title, about, left, rows: [header, ...rows] }) {
  /** @param {"th" | "td"} tag @param {string[]} cells */
  const row = (tag, cells) =>
    h(
      "tr",
      {},
      cells.map((cell, at) => h(tag, { class: at >= left && "number" }, cell)),
    );
  const table = h(
    "table",
    {},
    h("thead", {}, row("th", header)),
    h(
      "tbody",
      {},
      rows.map((cells) => row("td", cells)),
    ),
  );
  return card(title, about, [], h("div", { class: "scroll" }, table));
}

/**
 * A button that saves a file.
 * @param {string} label
 * @param {string} name
 * @param {() => string} content
 */
export function saveButton(label, name, content) {
  const click = () => {
    const href = URL.createObjectURL(new Blob([content()]));
    h("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return h("button", { type: "button", title: `Save ${name}`, click }, label);
}

/** @param {string} text */
export function commandBlock(text) {
  return h("pre", { class: "command", tabindex: 0 }, text);
}
