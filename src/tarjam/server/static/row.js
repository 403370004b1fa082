// One sentence: its source, its translation, and all that can be done to it.

import { call } from "./api.js";
import { Field } from "./field.js";
import { lesson } from "./glossary.js";
import { Offers } from "./offers.js";
import { button, chip, element, forSaving, isInline, nodes, same, setLanguage } from "./pieces.js";
import { notify } from "./view.js";
import { author, keep, recall, say, when } from "./words.js";

const STATES = {
  machine: "",
  updated: "Updated",
  draft: "Edited",
  unsaved: "Unsaved",
  saving: "Saving…",
  saved: "Saved",
  replaced: "Replaced",
};
const DOUBTS = { meaning: "Check the meaning", garbled: "Hard to read" };

export class Row {
  #shown; // the translation that the field started from
  #isUpdated = false;
  #isSaving = false;
  #theirs = null; // a newer version that the field does not show
  #mine = null; // this user's version, which the one shown has replaced

  constructor(sentence, editor) {
    Object.assign(this, { sentence, editor });
    this.path = `${editor.path}/sentences/${sentence.index}`;
    this.node = document.querySelector("#row").content.firstElementChild.cloneNode(true);
    const target = setLanguage(this.part("target"), editor.target);
    target.ariaLabel = say("Translation of sentence {number}", { number: sentence.index + 1 });
    this.field = new Field(target, sentence.marks, () => this.#changed());
    this.offers = new Offers(this);
    this.part("number").append(sentence.index + 1);
    this.part("number").title = say("{file}, line {line}", sentence);
    this.part("number").onclick = () => editor.inContext(sentence.index);
    this.#showAbout(sentence.about);
    this.#show(sentence);

    target.addEventListener("focus", () => this.#activate());
    target.addEventListener("keydown", (event) => this.#pressed(event));
    this.part("save").onclick = () => this.#saveAndGoOn();
    this.part("withdraw").onclick = () => this.#withdraw();
    this.part("take").onclick = () => this.#discard();
    this.part("restore").onclick = () => this.#restore(this.#mine.translation);
    this.part("accept").onclick = () => this.#accept();
    this.part("formula").hidden = !editor.job.takes_formulae;
    this.part("formula").onclick = () => this.#addFormula();
    // Keeps the caret in the field, where a placeholder will go.
    this.part("tools").onmousedown = (event) => event.preventDefault();
    this.part("source").onmousedown = (event) => this.#copyMark(event);
  }

  part(name) {
    return this.node.querySelector(`.${name}`);
  }

  get isUnsaved() {
    return !same(this.field.pieces, this.#shown);
  }

  get wasTypedIn() {
    return this.isUnsaved || this.field.hasSteps;
  }

  focus() {
    this.field.focus();
    this.node.scrollIntoView({ block: "nearest" });
  }

  showProblem(text) {
    Object.assign(this.part("problem"), { textContent: text, hidden: !text });
  }

  /** Take the server's newer version, but never from under the caret. */
  refresh(fresh) {
    const old = this.sentence;
    if (this.#isSaving || fresh.revision < old.revision || same(fresh, old)) return;
    const isReworded = !same(fresh.translation, old.translation);
    const isOwn = this.editor.ownRevisions.has(fresh.revision) && fresh.revision !== old.revision;
    const isInUse = this.isUnsaved || (this.part("target") === document.activeElement && !isOwn);
    if (isReworded && isInUse) {
      if (fresh.revision !== old.revision || !this.isUnsaved) this.#showTheirs(fresh);
      return;
    }
    const wasMine = this.editor.ownRevisions.has(old.revision) && old.corrected && isReworded && !isOwn;
    this.#isUpdated ||= isReworded;
    if (isReworded) this.#show(fresh, wasMine ? old : null);
    else this.#describe(fresh, fresh.revision === old.revision ? this.#mine : null);
  }

  /** Another occurrence of this sentence was saved from this page. */
  follow({ translation, revision, corrected, reviewed, doubts, unknown }) {
    const typed = this.isUnsaved && this.field.pieces;
    this.#show({ ...this.sentence, translation, revision, corrected, reviewed, doubts, unknown, replaced: null });
    if (typed) this.field.replace(typed);
  }

  #show(sentence, mine) {
    const { source, translation, marks, unknown } = sentence;
    const found = { unknown, search: this.editor.search };
    setLanguage(this.part("source"), this.editor.source).replaceChildren(
      ...nodes(source, marks, { ...found, isSource: true }),
    );
    this.field.settle(translation, found);
    this.#shown = this.field.pieces;
    this.#describe(sentence, mine);
    this.#changed();
    if (this.node.classList.contains("active")) this.offers.load();
  }

  #describe(sentence, mine) {
    const { marks, unknown, doubts, taught } = (this.sentence = sentence);
    const isAccepted = recall(`accepted ${this.path}`) === sentence.revision;
    [this.#theirs, this.#mine] = [null, isAccepted ? null : (sentence.replaced ?? mine)];
    this.part("conflict").hidden = true;
    this.part("replaced").hidden = !this.#mine;
    if (this.#mine) {
      this.part("replaced").firstElementChild.textContent = say(
        "{who} replaced your translation on {time}. Yours was:",
        signed(sentence),
      );
      setLanguage(this.part("mine"), this.editor.target).replaceChildren(...nodes(this.#mine.translation, marks));
    }
    this.part("withdraw").hidden = !sentence.corrected;
    this.part("open-history").hidden = !sentence.revision;
    this.part("unknown-words").textContent = unknown.length
      ? say("Unknown: {words}", { words: unknown.join(", ") })
      : "";
    this.part("doubts").replaceChildren(
      ...doubts.map(({ kind, reason }) =>
        element("li", kind, element("strong", "", say(DOUBTS[kind])), element("bdi", "", reason)),
      ),
    );
    this.node.dataset.doubt = doubts.find(({ kind }) => kind === "meaning")?.kind ?? doubts[0]?.kind ?? "";
    this.part("lessons").replaceChildren(...taught.map((term) => lesson(this.editor, term)));
    this.#showState();
  }

  #showAbout(about) {
    if (!about) return;
    const line = (kind, phrase, text) => (text ? [element("li", kind, say(phrase, { text }))] : []);
    this.part("about").append(
      ...line("form", "Plural form: {text}", about.form),
      ...line("context", "Context: {text}", about.context),
      ...about.comments.flatMap((comment) => line("", "{text}", comment)),
      ...line("earlier", "Fuzzy translation: {text}", about.earlier),
    );
  }

  #changed() {
    const missing = this.field.missing.map((index) =>
      button(chip(index, this.sentence.marks), () => this.field.insert([index])),
    );
    const isOptional = same(this.field.missing, [this.sentence.optional]);
    this.part("missing").classList.toggle("quiet", isOptional);
    this.part("missing").replaceChildren(say(isOptional ? "Optional:" : "Missing:"), ...missing);
    this.part("missing").hidden = !missing.length;
    this.showProblem("");
    this.#showState();
  }

  #showState() {
    const { corrected, reviewed, revision, origin, author: who, saved } = this.sentence;
    let state = reviewed ? "saved" : corrected ? "draft" : this.#isUpdated ? "updated" : "machine";
    if (this.#mine || (corrected && this.#theirs?.revision > revision)) state = "replaced";
    if (this.isUnsaved) state = "unsaved";
    if (this.#isSaving) state = "saving";
    this.node.dataset.state = state;
    this.part("state").textContent = say(state === "machine" && origin === "memory" ? "From memory" : STATES[state]);
    this.part("state").title = corrected && saved ? `${who} ${when(saved)}` : "";
  }

  #activate() {
    this.editor.entered(this.sentence.index);
    if (this.node.classList.contains("active")) return;
    document.querySelector(".row.active")?.classList.remove("active");
    this.node.classList.add("active");
    this.offers.load();
  }

  #pressed(event) {
    if (event.isComposing) return;
    // AltGr, which types characters, is reported as Ctrl with Alt.
    const alt = event.altKey && !event.ctrlKey;
    const control = (event.ctrlKey || event.metaKey) && !event.altKey;
    const alternative = this.offers.alternatives[event.code.replace("Digit", "") - 1];
    if (event.key === "Enter") this.#saveAndGoOn();
    else if (event.key === "Escape") this.#discard();
    else if (alt && ["ArrowDown", "ArrowUp"].includes(event.key))
      this.editor.step(this.sentence.index, event.key === "ArrowDown");
    else if (alt && alternative) this.field.replace(alternative.translation);
    else if (alt && event.code === "KeyM" && this.editor.job.chat) this.offers.ask();
    else if (control && (event.key === "," || event.code === "Comma"))
      this.field.insert(this.field.missing.slice(0, 1));
    else return;
    event.preventDefault();
  }

  /** A click on a formula of the source writes it at the caret, even for a second time. */
  #copyMark(event) {
    const place = event.target.closest("[data-mark]")?.dataset.mark;
    if (place === undefined || this.part("target") !== document.activeElement) return;
    event.preventDefault();
    if (this.field.missing.includes(Number(place)) || isInline(this.sentence.marks[place]))
      this.field.insert([Number(place)]);
  }

  #addFormula() {
    const latex = prompt(say("The formula in LaTeX, such as x^2:"))
      ?.trim()
      .replace(/^\$|\$$/g, "");
    if (latex) this.field.insert([{ kind: "term", source: `$${latex}$` }]);
  }

  #discard() {
    const typed = this.isUnsaved && this.field.pieces;
    if (this.#theirs) keep(`accepted ${this.path}`, this.#theirs.revision);
    this.#show(this.#theirs ?? this.sentence);
    this.focus();
    if (typed) this.#offerBack(typed);
  }

  #offerBack(typed) {
    const retype = () => {
      this.field.replace(typed);
      return this.editor.reveal(this.sentence.index);
    };
    notify(say("What you typed was discarded."), { action: [say("Undo"), retype] });
  }

  #accept() {
    keep(`accepted ${this.path}`, this.sentence.revision);
    this.#describe(this.sentence);
  }

  async #restore(translation) {
    const typed = this.isUnsaved && this.field.pieces;
    this.field.replace(translation);
    await this.#send(translation);
    if (typed) this.#offerBack(typed);
  }

  async #withdraw(revision) {
    const { translation } = this.#theirs ?? this.sentence;
    if (!(await this.#send(null, revision))) return;
    notify(say("The correction was withdrawn."), { action: [say("Undo"), () => this.#restore(translation)] });
  }

  async #saveAndGoOn() {
    const isSaved = await this.#send(this.field.pieces);
    if (isSaved && this.part("target") === document.activeElement) this.editor.step(this.sentence.index, true);
  }

  async #send(pieces, revision = this.sentence.revision) {
    if (this.#isSaving) return false;
    const sent = this.field.pieces;
    this.#isSaving = true;
    this.#showState();
    try {
      const saved = await call("PUT", this.path, {
        translation: pieces && forSaving(pieces),
        revision,
        author: author(),
      });
      this.editor.saved(saved);
      // The next sentence must get a new term before the caret comes to it.
      if (saved.taught.length) await this.editor.refresh();
      else this.editor.refresh();
      const typedSince = same(sent, this.field.pieces) ? null : this.field.pieces;
      this.#isUpdated = false;
      this.#show(saved);
      if (typedSince) this.field.replace(typedSince);
      return !typedSince;
    } catch (error) {
      if (error.current) this.#showTheirs(error.current, pieces === null);
      else this.showProblem(say("Not saved. {message}", error));
      this.node.scrollIntoView({ block: "nearest" });
      return false;
    } finally {
      this.#isSaving = false;
      this.#showState();
    }
  }

  #showTheirs(theirs, isWithdrawing) {
    if (
      isWithdrawing === undefined &&
      theirs.revision === this.#theirs?.revision &&
      same(theirs.translation, this.#theirs.translation)
    )
      return;
    const isByPerson = theirs.revision !== this.sentence.revision;
    const phrase = theirs.corrected
      ? "{who} saved this sentence on {time}. Their version:"
      : "{who} withdrew this correction on {time}. The system's version:";
    this.#theirs = theirs;
    this.part("conflict").firstElementChild.textContent = isByPerson
      ? say(phrase, signed(theirs))
      : say("The system has a newer translation:");
    setLanguage(this.part("theirs"), this.editor.target).replaceChildren(...nodes(theirs.translation, theirs.marks));
    this.part("take").textContent = say(isByPerson ? "Take theirs" : "Take it");
    Object.assign(this.part("insist"), {
      hidden: !isByPerson,
      textContent: say(isWithdrawing ? "Withdraw it anyway" : "Replace it with mine"),
      onclick: () => (isWithdrawing ? this.#withdraw(theirs.revision) : this.#send(this.field.pieces, theirs.revision)),
    });
    this.part("conflict").hidden = false;
    this.#showState();
  }
}

const signed = ({ author: who, saved }) => ({ who: who || say("Someone"), time: when(saved) });
