// The box in which a translation is typed: plain text, with placeholders that move only as a whole.

import { copied, nodes, pasted, read, same } from "./pieces.js";

export class Field {
  // The browser's own undo knows nothing of what a script inserts, so the field keeps its own.
  #history = [];
  #place = -1;
  #lastTyped = 0;

  constructor(node, marks, onChange) {
    Object.assign(this, { node, marks, onChange });
    node.addEventListener("input", () => this.#remember(true));
    node.addEventListener("beforeinput", (event) => {
      if (event.inputType.startsWith("history")) this.#travel(event.inputType === "historyRedo");
      if (/^(format|history|insert(Paragraph|LineBreak|FromDrop))|Drag$/.test(event.inputType)) {
        event.preventDefault();
      }
    });
    node.addEventListener("keydown", (event) => {
      // With an Arabic or Tamil layout the key has another letter, but the same place.
      const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.slice(3);
      if ((event.ctrlKey || event.metaKey) && !event.altKey && ["Z", "Y"].includes(letter)) {
        event.preventDefault();
        this.#travel(letter === "Y" || event.shiftKey);
      }
    });
    node.addEventListener("copy", (event) => this.#copy(event));
    node.addEventListener("cut", (event) => {
      this.#copy(event);
      getSelection().deleteFromDocument();
      this.#remember();
    });
    node.addEventListener("paste", (event) => {
      event.preventDefault();
      getSelection().deleteFromDocument();
      this.insert(pasted(event.clipboardData, marks, this.missing));
    });
  }

  get pieces() {
    return read(this.node);
  }

  get missing() {
    const present = new Set(this.pieces);
    return [...this.marks.keys()].filter((index) => !present.has(index));
  }

  get hasSteps() {
    return this.#history.length > 1;
  }

  /** Show what the server has. What stood here before stays one undo away. */
  settle(pieces, found) {
    this.#show(pieces, found);
    this.#lastTyped = 0;
    if (!same(this.pieces, this.#history[this.#place])) this.#history.splice(++this.#place, Infinity, this.pieces);
  }

  replace(pieces) {
    this.#show(pieces);
    this.#remember();
  }

  insert(pieces) {
    if (!pieces.length) return this.#remember();
    if (!this.node.contains(getSelection().anchorNode)) this.focus();
    const range = getSelection().getRangeAt(0);
    const added = document.createDocumentFragment();
    added.append(...nodes(pieces, this.marks));
    range.deleteContents();
    range.insertNode(added);
    range.collapse(false);
    this.#remember();
  }

  focus() {
    this.node.focus({ preventScroll: true });
    getSelection().collapse(this.node, this.node.childNodes.length);
  }

  #show(pieces, found) {
    this.node.replaceChildren(...nodes(pieces, this.marks, found));
    if (document.activeElement === this.node) this.focus();
  }

  #copy(event) {
    event.preventDefault();
    const selected = read(getSelection().getRangeAt(0).cloneContents());
    for (const pair of copied(selected, this.marks)) event.clipboardData.setData(...pair);
  }

  #remember(isTyped = false) {
    const continues = isTyped && Date.now() - this.#lastTyped < 700 && this.#place > 0;
    this.#lastTyped = isTyped ? Date.now() : 0;
    if (!same(this.pieces, this.#history[this.#place])) {
      this.#place += continues ? 0 : 1;
      this.#history.splice(this.#place, Infinity, this.pieces);
    }
    this.onChange();
  }

  #travel(forward) {
    const place = this.#place + (forward ? 1 : -1);
    if (!this.#history[place]) return;
    [this.#place, this.#lastTyped] = [place, 0];
    this.#show(this.#history[place]);
    this.onChange();
  }
}
