// The Code Editor's line numbers, colours and Ctrl+S.

/** Past this many lines the editor does without numbers and colours, which would slow every key. */
const MAX_NUMBERED_LINES = 5000;
const PROSE_SYNTAX = /(?<heading>^#+ .*)/g;
const CODE_SYNTAX =
  /(?<comment>(?<!\S)(?:\/\/|#\s|--\s).*)|(?<string>"[^"]*"|(?<!\w)'[^']*')|(?<keyword>\b(?:async|await|class|const|def|else|export|false|fn|for|from|function|if|import|let|null|return|true|var|while)\b)/g;

/**
 * @param {string} line
 * @param {RegExp} syntax a pattern whose groups are named after CSS classes
 */
function colouredLine(line, syntax) {
  const row = document.createElement("p");
  let from = 0;
  for (const match of line.matchAll(syntax)) {
    const span = document.createElement("span");
    span.className = Object.entries(match.groups ?? {}).find(([, text]) => text)?.[0] ?? "";
    span.textContent = match[0];
    row.append(line.slice(from, match.index), span);
    from = match.index + match[0].length;
  }
  row.append(line.slice(from));
  return row;
}

/**
 * Draws the text with line numbers behind the editor's textarea.
 * @param {HTMLTextAreaElement} box
 */
function numberLines(box) {
  const backdrop = box.previousElementSibling;
  if (!backdrop) return;
  const isProse = ["", "md", "txt", "csv", "log"].includes(box.parentElement?.dataset.kind ?? "");
  const follow = () => (backdrop.scrollTop = box.scrollTop);
  const draw = () => {
    const lines = box.value.split("\n");
    const shown = lines.length > MAX_NUMBERED_LINES ? [] : lines;
    backdrop.replaceChildren(...shown.map((line) => colouredLine(line, isProse ? PROSE_SYNTAX : CODE_SYNTAX)));
    document.querySelector(".unsaved")?.toggleAttribute("hidden", box.value === box.defaultValue);
    follow();
  };
  draw();
  box.addEventListener("input", draw);
  box.addEventListener("scroll", follow);
}

addEventListener("drawn", () => {
  const box = document.querySelector(".code textarea");
  if (box instanceof HTMLTextAreaElement) numberLines(box);
});

addEventListener("keydown", (event) => {
  const form = document.querySelector(".code")?.closest("form");
  if (!form || event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  form.querySelector("button")?.click();
});
