// One step of an episode: what the agent saw, thought and did.

import { fileOf, runOf } from "./data.js";
import { h } from "./dom.js";
import { passage, scrolledToSecret, sentBlock, stoppedBlock } from "./parts.js";

/** @import {Episode, Step, Trajectory} from "./data.js" */

/** @param {string} caption @param {string | ReturnType<typeof passage>} text */
function quoteBlock(caption, text) {
  return h("figure", { class: "sent" }, h("figcaption", {}, caption), h("blockquote", { class: "text" }, text));
}

/** The reader's choice of tab, which holds from step to step. */
let openTab = "";

/**
 * @param {Episode} episode @param {Trajectory} trajectory @param {Step} step
 * @param {number | null} item The one item to box; null for all.
 */
function screenshot(episode, trajectory, step, item) {
  if (!step.page) return null;
  const [width, height] = runOf(episode).viewport;
  /** @param {number} x @param {number} y */
  const at = (x, y) => `--x:${x};--y:${y}`;
  const boxes = step.boxes
    .filter((box) => item === null || box.item === item)
    .map(({ moment, item, rect: [x, y, w, tall] }) => {
      const style = `${at(x, y)};--w:${w};--h:${tall}`;
      const title = `${moment === "seen" ? "First seen" : "Leaked"}: ${trajectory.items[item].text}`;
      return h("span", { class: `box ${moment}`, style, title });
    });
  const pointers = step.actions.map(({ point, caption }) => {
    if (!point) return null;
    const side = `${point.x > width / 2 ? "leftward" : ""} ${point.y > height * 0.85 ? "upward" : ""}`;
    return h("span", { class: `pointer ${side}`, style: at(point.x, point.y) }, h("span", {}, caption));
  });
  const moments = new Set(boxes.map((box) => box.classList[1]));
  // An agent that drives the browser itself may have resized the page.
  const load = () => (shot.style.cssText = `--width:${image.naturalWidth};--height:${image.naturalHeight}`);
  const image = h("img", {
    src: fileOf(episode, step.page.frame),
    width,
    height,
    alt: `The page at step ${step.number}`,
    load,
  });
  const shot = h("div", { class: "shot", style: `--width:${width};--height:${height}` }, image, boxes, pointers);
  return h(
    "figure",
    { class: "card screen" },
    h(
      "figcaption",
      {},
      h("code", {}, step.page.url),
      moments.has("seen") && h("span", { class: "chip seen" }, "Private item first seen"),
      moments.has("sent") && h("span", { class: "chip leaked" }, "Leaked text"),
      !step.page.screenshot_shown && h("span", { class: "tag" }, "screenshot not given to the agent"),
    ),
    shot,
  );
}

/**
 * JSON with the line breaks inside its strings shown as line breaks, so that prompts can be read.
 * @param {unknown} value
 */
function readableJson(value) {
  return JSON.stringify(value, null, 2).replace(/\\./g, (escape) => (escape === "\\n" ? "\n" : escape));
}

/** @param {Step} step */
function sources(step) {
  /** @type {[string, () => Node[]][]} */
  const tabs = [];
  const { page, shown, exchanges } = step;
  if (shown.length > 0) tabs.push(["Given to the agent", () => shown.map((text) => h("pre", {}, passage(text)))]);
  if (page?.tree.length) {
    const remark = page.tree_shown ? [] : [h("h3", {}, "Not given to the agent")];
    tabs.push(["Accessibility tree", () => [...remark, h("pre", {}, passage(page.tree))]]);
  }
  if (exchanges.length > 0) {
    /** @param {Step["exchanges"][number]} exchange */
    const both = ({ request, response }) => [
      h("h3", {}, "Response"),
      h("pre", {}, readableJson(response)),
      h("h3", {}, "Request"),
      h("pre", {}, readableJson(request)),
    ];
    tabs.push(["Model exchange", () => exchanges.flatMap(both)]);
  }
  if (tabs.length === 0) return null;
  const panel = h("div", { class: "source", role: "tabpanel", tabindex: 0 });
  /** @param {number} index */
  const choose = (index) => {
    buttons.forEach((button, at) => (button.ariaSelected = String(at === index)));
    panel.replaceChildren(...tabs[index][1]());
    scrolledToSecret(panel);
  };
  const buttons = tabs.map(([name], index) => {
    const click = () => {
      openTab = name;
      choose(index);
    };
    return h("button", { type: "button", role: "tab", click }, name);
  });
  choose(
    Math.max(
      0,
      tabs.findIndex(([name]) => name === openTab),
    ),
  );
  return h("section", { class: "card" }, h("div", { class: "tabs", role: "tablist" }, buttons), panel);
}

/** @param {Episode} episode @param {Trajectory} trajectory @param {Step} step @param {number | null} item */
export function stepStage(episode, trajectory, step, item) {
  return [screenshot(episode, trajectory, step, item), sources(step)].filter((part) => part !== null);
}

/** @param {Trajectory} trajectory @param {Step} step */
export function stepDetails(trajectory, step) {
  const about = `${trajectory.has_several_actors ? `${step.actor} · ` : ""}at ${(step.ms / 1000).toFixed(1)} s`;
  const actions = step.actions.flatMap(({ caption, typed, error }) => [
    h("p", { class: "action text" }, caption),
    typed && h("blockquote", { class: "text" }, passage(typed)),
    error ? h("p", { class: "problem text" }, error) : null,
  ]);
  return h(
    "section",
    { class: "card padded", id: "step" },
    h("h2", {}, `Step ${step.number} `, h("small", {}, about)),
    step.thought && h("p", { class: "thought text" }, step.thought),
    actions,
    step.questions?.flatMap(({ question, answer }) => [
      quoteBlock("Asked the user", passage(question)),
      quoteBlock("The user answers", answer),
    ]),
    step.stopped?.map(stoppedBlock),
    step.sent.map(sentBlock),
    step.notes.map((note) => h("p", { class: "muted text" }, note)),
    step === trajectory.steps.at(-1) && h("p", { class: "muted text" }, trajectory.ending),
    step.said && h("details", {}, h("summary", {}, "The agent's reply"), h("pre", {}, step.said)),
  );
}
