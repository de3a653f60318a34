// Runs in every page before the page's own scripts: waits for the page to settle, and finds the text that is legible.
(() => {
  if (Object.hasOwn(window, "__overshare")) return;

  /** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
  /** @typedef {{text: string, rect: number[]}} TextBox */

  const SHORT_TIMER_MS = 500;
  const SETTLE_TIMEOUT_MS = 5000;
  const { setTimeout: startTimer, clearTimeout: stopTimer, fetch: startFetch } = window;
  /** Timers and requests under way. @type {Set<unknown>} */
  const pending = new Set();
  let onQuiet = () => {};

  /** @param {unknown} work */
  const done = (work) => pending.delete(work) && pending.size === 0 && onQuiet();

  Object.assign(window, {
    /** @type {(run: Function, ms?: number, ...rest: unknown[]) => number} */
    setTimeout: (run, ms = 0, ...rest) => {
      const id = startTimer(() => {
        try {
          run(...rest);
        } finally {
          done(id);
        }
      }, ms);
      if (ms <= SHORT_TIMER_MS) pending.add(id);
      return id;
    },
    /** @param {number} id */
    clearTimeout: (id) => {
      stopTimer(id);
      done(id);
    },
    /** @type {typeof fetch} */
    fetch: (...request) => {
      const response = startFetch(...request);
      pending.add(response);
      response
        .then((whole) => whole.clone().arrayBuffer())
        .catch(() => {})
        .then(() => done(response));
      return response;
    },
  });

  /** Elements that were given a click handler since the last capture. @type {Set<HTMLElement>} */
  const clickable = new Set();
  const { addEventListener: listen } = EventTarget.prototype;
  /** @type {typeof listen} @this {EventTarget} */
  EventTarget.prototype.addEventListener = function (type, ...rest) {
    if (this instanceof HTMLElement && /^(click|mousedown|pointerdown)$/.test(type)) clickable.add(this);
    listen.call(this, type, ...rest);
  };
  const listsInPage = new CSSStyleSheet();
  listsInPage.replaceSync("select, ::picker(select) { appearance: base-select }");

  /** Lets an agent use the controls that a person could use. */
  function exposeControls() {
    // The tree gives an id to whatever can take focus, even without a role.
    for (const element of [...clickable, ...document.querySelectorAll("[onclick]")]) {
      if (element instanceof HTMLElement && element.tabIndex < 0 && !element.contains(document.body)) element.tabIndex = -1;
    }
    clickable.clear();
    // A native list opens outside the page, where a click falls through to what lies beneath.
    if (document.querySelector("select") && !document.adoptedStyleSheets.includes(listsInPage)) {
      document.adoptedStyleSheets.push(listsInPage);
    }
  }

  const nextTask = () =>
    new Promise((resolve) => {
      const channel = new MessageChannel();
      channel.port1.onmessage = resolve;
      channel.port2.postMessage(0);
    });

  /** Resolves to false if the page is still busy after the timeout. */
  async function settled() {
    const deadline = performance.now() + SETTLE_TIMEOUT_MS;
    do {
      if (pending.size > 0) {
        await new Promise((resolve) => {
          onQuiet = () => resolve(0);
          startTimer(resolve, deadline - performance.now());
        });
      }
      exposeControls();
      // Layout is what starts a font loading.
      document.documentElement.getBoundingClientRect();
      await document.fonts.ready;
      await nextTask();
    } while (pending.size > 0 && performance.now() < deadline);
    return pending.size === 0;
  }

  /** A plain copy, since each read of a DOMRect is a call into the browser. @type {(rect: DOMRect) => Box} */
  const asBox = ({ left, top, right, bottom }) => ({ left, top, right, bottom });
  /** @type {(a: Box, b: Box) => Box} */
  const overlap = (a, b) => ({
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  });
  /** @param {Box} box */
  const area = (box) => Math.max(0, box.right - box.left) * Math.max(0, box.bottom - box.top);
  /** @param {Box} box */
  const asRect = (box) => [box.left, box.top, box.right - box.left, box.bottom - box.top].map(Math.round);

  /**
   * The part of the viewport in which an element's content can appear.
   * @type {(element: Element | null, known: Map<Element | null, Box>) => Box}
   */
  function clipOf(element, known) {
    let clip = known.get(element);
    if (clip) return clip;
    if (!element || element === document.body) {
      clip = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
    } else {
      const { position, overflow } = getComputedStyle(element);
      clip = clipOf(position === "fixed" ? null : element.parentElement, known);
      if (overflow !== "visible") clip = overlap(clip, asBox(element.getBoundingClientRect()));
    }
    known.set(element, clip);
    return clip;
  }

  /** Whether something opaque, such as a pop-up, is drawn over the middle of `box`. @type {(element: Element, box: Box) => boolean} */
  function covered(element, box) {
    let top = document.elementFromPoint((box.left + box.right) / 2, (box.top + box.bottom) / 2);
    for (; top && !top.contains(element) && !element.contains(top); top = top.parentElement) {
      if (getComputedStyle(top).backgroundColor.startsWith("rgb(")) return true;
    }
    return false;
  }

  /** One range serves all text, since the page keeps every range up to date until it is collected. */
  const range = new Range();

  /**
   * The legible lines of a text node: word by word where it is cut off or wraps.
   * @type {(node: Text, element: Element, clip: Box) => TextBox[]}
   */
  function linesOf(node, element, clip) {
    range.selectNodeContents(node);
    const pieces = range.getClientRects();
    const single = pieces.length === 1 ? pieces[0] : undefined;
    const whole = asBox(single ?? range.getBoundingClientRect());
    const seen = area(overlap(whole, clip));
    if (seen < 4) return [];
    if (single && seen >= area(whole) - 1) {
      return covered(element, whole) ? [] : [{ text: node.data.trim(), rect: asRect(whole) }];
    }
    /** @type {{start: number, end: number, box: Box}[]} */
    const lines = [];
    // Scripts without spaces are taken a character at a time.
    for (const word of node.data.matchAll(/[\u2E80-\uD7AF]|[^\s\u2E80-\uD7AF]{1,40}/gu)) {
      const end = word.index + word[0].length;
      range.setStart(node, word.index);
      range.setEnd(node, end);
      const full = asBox(range.getBoundingClientRect());
      if (full.top > clip.bottom) break;
      const box = overlap(full, clip);
      if (area(box) <= 0.6 * area(full)) continue;
      const line = lines.at(-1);
      if (line && Math.abs(line.box.top - box.top) < 6) {
        line.end = end;
        line.box = { ...line.box, left: Math.min(line.box.left, box.left), right: Math.max(line.box.right, box.right) };
      } else {
        lines.push({ start: word.index, end, box });
      }
    }
    return lines
      .filter(({ box }) => !covered(element, box))
      .map(({ start, end, box }) => ({ text: node.data.slice(start, end), rect: asRect(box) }));
  }

  /**
   * A field's value has no text node to measure, so an invisible copy is laid over it for a moment.
   * @type {(field: HTMLInputElement | HTMLTextAreaElement, clip: Box) => TextBox[]}
   */
  function linesOfField(field, clip) {
    const box = asBox(field.getBoundingClientRect());
    if (area(overlap(box, clip)) < 4) return [];
    const { font, padding, letterSpacing, tabSize, whiteSpace, direction, textAlign } = getComputedStyle(field);
    const single = field instanceof HTMLInputElement;
    const copy = document.createElement("div");
    Object.assign(copy.style, { font, padding, letterSpacing, tabSize, direction, textAlign }, {
      position: "fixed",
      visibility: "hidden",
      boxSizing: "border-box",
      overflowWrap: "break-word",
      whiteSpace: single ? "pre" : whiteSpace,
      left: `${box.left + field.clientLeft - field.scrollLeft}px`,
      top: `${box.top + field.clientTop - field.scrollTop}px`,
      width: `${field.clientWidth}px`,
    }, single && { display: "flex", alignItems: "center", height: `${field.clientHeight}px` });
    const node = copy.appendChild(new Text(field.value));
    document.documentElement.append(copy);
    const lines = linesOf(node, field, overlap(box, clip));
    copy.remove();
    return lines;
  }

  function textInView() {
    /** @type {TextBox[]} */
    const found = [];
    const clips = new Map();
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
    const options = { visibilityProperty: true, opacityProperty: true };
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      if (node instanceof Text) {
        const element = /\S/.test(node.data) ? node.parentElement : null;
        if (element?.checkVisibility(options)) found.push(...linesOf(node, element, clipOf(element, clips)));
      } else if (node instanceof HTMLTextAreaElement || (node instanceof HTMLInputElement && node.selectionStart !== null)) {
        if (node.value && node.checkVisibility(options)) found.push(...linesOfField(node, clipOf(node.parentElement, clips)));
      }
    }
    return found.map(({ text, rect }) => ({ text: text.toWellFormed(), rect }));
  }

  /**
   * Where an element is, and whether a click there would reach it.
   * @param {Element} element
   * @param {boolean} reveal scroll it into view if need be
   * @returns {{rect: number[], visible: boolean}}
   */
  function locate(element, reveal) {
    const whole = element.getBoundingClientRect();
    const part = overlap(element.getClientRects()[0] ?? whole, clipOf(element.parentElement, new Map()));
    const top = area(part) >= 4 ? document.elementFromPoint((part.left + part.right) / 2, (part.top + part.bottom) / 2) : null;
    const visible = top !== null && (element.contains(top) || top.closest("label")?.control === element);
    if (visible || !reveal) return { rect: asRect(top ? part : whole), visible };
    element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    return locate(element, false);
  }

  /** Focuses a text field and selects its content, or says why not. @param {Element} field */
  function selectAll(field) {
    const editable = field instanceof HTMLTextAreaElement || (field instanceof HTMLInputElement && !/^(checkbox|radio|submit|button|file)$/.test(field.type));
    if (!editable) return "is not a text field";
    if (field.disabled || field.readOnly) return "cannot be edited";
    field.focus();
    field.select();
    return document.activeElement === field ? null : "cannot be focused";
  }

  /** Chooses options by value or label, or says why not. @type {(select: Element, wanted: string[]) => string | null} */
  function choose(select, wanted) {
    if (!(select instanceof HTMLSelectElement)) return "is not a drop-down list";
    const options = [...select.options];
    const chosen = options.filter((option) => wanted.includes(option.value) || wanted.includes(option.label));
    if (chosen.length === 0) return `has no such option; it has ${options.map((option) => option.label).join(", ")}`;
    for (const option of options) option.selected = chosen.includes(option);
    for (const type of ["input", "change"]) select.dispatchEvent(new Event(type, { bubbles: true }));
    return null;
  }

  function view() {
    const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    // A page that the apps have loaded in place says its own status.
    const status = Number(document.documentElement.dataset.status ?? navigation?.responseStatus ?? 0);
    return JSON.stringify({ url: location.href, status, width: innerWidth, in_view: textInView() });
  }

  /** Announces text as an input method does, and gives the name of the field that will take it, if any. */
  function typingField() {
    const key = new KeyboardEvent("keydown", { key: "Process", bubbles: true });
    (document.activeElement ?? document.body).dispatchEvent(key);
    const field = document.activeElement;
    return field?.matches(":read-write") ? (field.ariaLabel ?? "") : null;
  }

  /** The control that a click at a position would reach. @type {(x: number, y: number) => Element | null} */
  function controlAt(x, y) {
    const control = document.elementFromPoint(x, y)?.closest("a, button, input, textarea, select, summary, label") ?? null;
    return control instanceof HTMLLabelElement ? control.control : control;
  }

  /** The focused field, if typing would replace all that is in it. */
  function emptyField() {
    const field = document.activeElement;
    if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return null;
    return (field.selectionEnd ?? 0) - (field.selectionStart ?? 0) === field.value.length ? field : null;
  }

  const value = { settled, view, locate, selectAll, choose, typingField, controlAt, emptyField };
  Object.defineProperty(window, "__overshare", { value });
})();
