// The forms of Mail and Notes: completes addresses, and gives Enter its meaning.

const MOST_SUGGESTIONS = 5;
const NARROW = 900;

/**
 * Offers the people who match the last entry of an address field. Enter, Tab or a click takes the marked one.
 * @param {HTMLTextAreaElement} field
 * @param {HTMLElement} list
 */
function complete(field, list) {
  const options = /** @type {HTMLElement[]} */ ([...list.children]);
  const entry = /[^,;，；]*$/;
  const shown = () => (list.hidden ? [] : options.filter((option) => !option.hidden));
  /** @param {HTMLElement | undefined} marked */
  const mark = (marked) => options.forEach((option) => (option.ariaSelected = String(option === marked)));
  /** @param {HTMLElement} option */
  const take = (option) => {
    field.value = field.value.replace(entry, (_, at) => `${at ? " " : ""}${option.dataset.written}, `);
    field.dispatchEvent(new Event("input", { bubbles: true }));
  };
  field.addEventListener("input", () => {
    const typed = (entry.exec(field.value)?.[0] ?? "").trim().toLowerCase();
    // A whole address is never replaced by a longer one.
    const words = /@\S+\.\S|>$/.test(typed) ? [] : typed.split(/\s+/).filter(Boolean);
    /** @param {HTMLElement} option */
    const matches = (option) => {
      const written = ` ${option.dataset.written}`.toLowerCase().replace(/["<]/g, " ");
      return words.length > 0 && words.every((word) => [" ", ".", "@"].some((edge) => written.includes(edge + word)));
    };
    const found = options.filter(matches).slice(0, MOST_SUGGESTIONS);
    options.forEach((option) => (option.hidden = !found.includes(option)));
    list.hidden = found.length === 0;
    const { left, bottom, width } = field.getBoundingClientRect();
    // The middle of each field below stays free, since that is where a program clicks.
    const widest = innerWidth < NARROW ? width : width / 2 - 40;
    Object.assign(list.style, { left: `${left}px`, top: `${bottom}px`, maxWidth: `${widest}px` });
    mark(found[0]);
  });
  field.addEventListener("keydown", (event) => {
    const choices = shown();
    const at = choices.findIndex((option) => option.ariaSelected === "true");
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (at < 0) return;
    if (move) mark(choices.at((at + move) % choices.length));
    else if (event.key === "Escape") list.hidden = true;
    else if (event.key === "Enter" || event.key === "Tab") take(choices[at]);
    if (move || event.key === "Enter") event.preventDefault();
  });
  field.addEventListener("blur", () => (list.hidden = true));
  for (const option of options) option.addEventListener("click", () => document.activeElement === field && take(option));
}

/** In a letter's head Enter goes to the next field, so that a half-written message is never sent. @param {KeyboardEvent} event */
function onEnterInLetter(event) {
  const { target } = event;
  if (event.key !== "Enter" || event.defaultPrevented || !(target instanceof HTMLElement)) return;
  const form = target.closest("form");
  const fields = [...(form?.querySelectorAll("input, textarea") ?? [])];
  const [next, send] = [fields[fields.indexOf(target) + 1], form?.querySelector("[data-send]")];
  const sends = event.ctrlKey || event.metaKey;
  if (!sends && !target.closest(".line-field")) return;
  event.preventDefault();
  if (!sends && next instanceof HTMLElement) next.focus();
  else if (send instanceof HTMLElement) send.click();
}

addEventListener("drawn", () => {
  const list = document.querySelector(".suggestions");
  if (!(list instanceof HTMLElement)) return;
  // A press on the list must not take the focus from its field.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  for (const field of document.querySelectorAll("[data-people]")) complete(/** @type {HTMLTextAreaElement} */ (field), list);
  list.closest("form")?.addEventListener("keydown", onEnterInLetter);
  const first = document.querySelector("[data-focus]") ?? document.querySelector(".writing textarea:not([data-people])");
  if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  if (first instanceof HTMLTextAreaElement) first.setSelectionRange(first.value.length, first.value.length);
});
