// Builds elements. Strings only ever become text nodes and attributes, so no text is read as markup.

/**
 * @typedef {{count: number, of: number, rate: number | null, low: number | null, high: number | null}} Rate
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

/** @param {string} title @param {Child} about @param {Child[]} tools @param {(Child | Child[])[]} content */
export function card(title, about, tools, ...content) {
  const heading = h("div", {}, h("h2", {}, title), about && h("p", { class: "muted" }, about));
  return h("section", { class: "card" }, h("header", {}, heading, h("div", { class: "tools" }, tools)), ...content);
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

/**
 * Adds things to a box some at a time, which keeps a large page quick. It returns the button that adds more.
 * @template T
 * @param {Element} box @param {T[]} all @param {number} size @param {string} noun
 * @param {(item: T) => Node | Promise<Node>} draw
 */
export async function paged(box, all, size, noun, draw) {
  const waiting = [...all];
  const add = async () => {
    const next = waiting.splice(0, size);
    more.hidden = waiting.length === 0;
    more.textContent = `Show more (${counted(waiting.length, noun)} left)`;
    box.append(...(await Promise.all(next.map(draw))));
  };
  const more = h("button", { type: "button", class: "more", click: add });
  await add();
  return more;
}

/** What the page's maker put in it. */
export function pageData() {
  return JSON.parse(document.getElementById("data")?.textContent ?? "");
}

/**
 * Reads a stored value, after replacing it if `value` is given. It is null where the browser forbids storage.
 * @param {"localStorage" | "sessionStorage"} storage @param {string} key @param {string} [value]
 */
export function stored(storage, key, value) {
  try {
    if (value !== undefined) window[storage].setItem(`overshare ${key}`, value);
    return window[storage].getItem(`overshare ${key}`);
  } catch {
    return null;
  }
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string} key
 * @returns {Map<string, T[]>}
 */
export function grouped(items, key) {
  const groups = new Map();
  for (const item of items) {
    if (!groups.get(key(item))?.push(item)) groups.set(key(item), [item]);
  }
  return groups;
}
