// The text view, with line numbers.
import { element } from "./editor-dom.js";

export class TextView {
  #problems = [];

  constructor(box, numbers, onEdit) {
    Object.assign(this, { box, numbers, canUndo: false });
    box.oninput = () => {
      if (this.#lines.length !== numbers.children.length) this.show(this.#problems);
      onEdit();
    };
    box.onscroll = () => (numbers.scrollTop = box.scrollTop);
    box.onkeydown = (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      // A new line keeps the indent. Only this command leaves the browser's own undo working.
      const indent = box.value.slice(0, box.selectionStart).split("\n").at(-1).match(/^ */)[0];
      if (document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
    };
  }

  get #lines() {
    return this.box.value.split("\n");
  }

  get content() {
    return this.box.value;
  }

  open(text) {
    this.box.value = text;
    this.show([]);
  }

  show(problems) {
    this.#problems = problems;
    const rows = document.createDocumentFragment();
    this.#lines.forEach((_, at) => rows.append(element("div", {}, String(at + 1))));
    for (const { at, warning } of problems) rows.children[at - 1]?.classList.add(warning ? "warning" : "error");
    this.numbers.replaceChildren(rows);
    this.numbers.scrollTop = this.box.scrollTop;
  }

  goTo(line) {
    if (!line) return;
    const start = this.#lines.slice(0, line - 1).reduce((sum, own) => sum + own.length + 1, 0);
    this.box.focus();
    this.box.setSelectionRange(start, start + (this.#lines[line - 1] ?? "").length);
    this.box.scrollTop = parseFloat(getComputedStyle(this.box).lineHeight) * (line - 5);
  }

  placeOf(line) {
    return line ? `Line ${line}` : "";
  }
}
