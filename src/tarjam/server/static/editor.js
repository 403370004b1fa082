// The sentences of one document, a page at a time, and the ways to find some of them.

import { call } from "./api.js";
import { describeLanguage } from "./pieces.js";
import { Row } from "./row.js";
import { byId, notify, onSubmit, report } from "./view.js";
import { author, keep, recall, say } from "./words.js";

const PAGE = 50;
const REFRESH_MILLISECONDS = 4000;
const TYPING_MILLISECONDS = 200;
const FILTERS = {
  all: "All ({count})",
  unreviewed: "Unreviewed ({count})",
  doubtful: "Doubtful ({count})",
  changed: "Changed ({count})",
  reviewed: "Reviewed ({count})",
  replaced: "Mine, replaced by others ({count})",
};

export class Editor {
  ownRevisions = new Set(); // saved from this page
  isClosed = false;
  #rows = new Map(); // of this page, and those of other pages that were typed in
  #shown = []; // the indices on this page. A row that stops matching stays until the page turns.
  #pages = []; // the first index of each page of matches
  #last = -1; // the index of the last match
  #turned = 0;
  #refreshed = 0;
  #timer;
  #typing;

  constructor(job, system) {
    const [source, target] = [system.source, system.target].map(describeLanguage);
    Object.assign(this, { job, system, source, target, path: `documents/${job.id}` });
    byId("finder").reset();
    byId("only").replaceChildren(...Object.keys(FILTERS).map((name) => new Option("", name)));
    byId("source-name").textContent = source.name;
    Object.assign(byId("target-name"), { textContent: target.name, dir: target.dir });
    byId("rows").replaceChildren();
    byId("page").onchange = () => this.#open(Number(byId("page").value));
    byId("previous").onclick = () => this.#open(this.#previousPage);
    byId("next").onclick = () => this.#open(this.#shown.at(-1) + 1);
    byId("only").onchange = () => this.#open(0);
    byId("search").oninput = () => {
      clearTimeout(this.#typing);
      this.#typing = setTimeout(() => this.#turnTo(0).catch(report), TYPING_MILLISECONDS);
    };
    onSubmit("finder", () => this.#open(0));
    byId("replace-all").onclick = () => this.#replace().catch(report);
    // Shows what other people save, and what the system learns from them.
    this.#timer = setInterval(() => document.hidden || this.refresh(), REFRESH_MILLISECONDS);
  }

  get firstUnsaved() {
    return [...this.#rows.values()].find((row) => row.isUnsaved)?.sentence.index;
  }

  get search() {
    return byId("search").value.trim();
  }

  close() {
    clearInterval(this.#timer);
    clearTimeout(this.#typing);
    this.#rows.clear();
    this.isClosed = true;
  }

  /** Go to where this browser left off, or else to the first sentence that is not reviewed. */
  resume() {
    const place = recall(`place ${this.job.id}`, this.job.first_unreviewed ?? 0);
    return this.reveal(Math.max(Math.min(place, this.job.sentences - 1), 0));
  }

  entered(index) {
    keep(`place ${this.job.id}`, index);
  }

  /** Go to a sentence, among its neighbours if it is not on this page. */
  async reveal(index) {
    if (this.#shown.includes(index)) return this.#rows.get(index).focus();
    return this.inContext(index);
  }

  inContext(index) {
    byId("search").value = "";
    byId("only").value = "all";
    return this.#open(index - (index % PAGE), () => index);
  }

  /** Go to the next or the previous match. */
  async step(from, forward) {
    const neighbour = this.#shown[this.#shown.indexOf(from) + (forward ? 1 : -1)];
    if (neighbour !== undefined) this.#rows.get(neighbour).focus();
    else if (forward && from < this.#last) await this.#open(from + 1);
    else if (!forward && this.#previousPage !== undefined) {
      await this.#open(this.#previousPage, () => this.#shown.findLast((index) => index < from));
    }
  }

  /** Tell the other occurrences of a sentence that it was saved. */
  saved(sentence) {
    this.ownRevisions.add(sentence.revision);
    for (const row of this.#rows.values()) {
      if (row.sentence.first === sentence.first && row.sentence.index !== sentence.index) row.follow(sentence);
    }
  }

  async refresh() {
    const [asked, turned] = [++this.#refreshed, this.#turned];
    // A failure here loses nothing, and saving reports its own.
    const found = await this.#fetch(this.#shown.map((index) => ["index", index])).catch(() => null);
    if (!found || asked !== this.#refreshed || turned !== this.#turned || this.isClosed) return;
    for (const sentence of found.sentences) this.#rows.get(sentence.index)?.refresh(sentence);
    this.#showCounts(found);
  }

  get #previousPage() {
    return this.#pages.findLast((start) => start < this.#shown[0]);
  }

  #fetch(place) {
    const wanted = { q: this.search, only: byId("only").value, author: author(), limit: PAGE };
    return call("GET", `${this.path}/sentences?${new URLSearchParams([...Object.entries(wanted), ...place])}`);
  }

  async #open(offset, focused = () => this.#shown[0]) {
    clearTimeout(this.#typing);
    try {
      if (await this.#turnTo(offset)) this.#rows.get(focused())?.focus();
    } catch (error) {
      report(error);
    }
  }

  async #turnTo(offset) {
    const turned = ++this.#turned;
    const found = await this.#fetch([["offset", offset]]);
    if (turned !== this.#turned || this.isClosed) return false;
    byId("rows").replaceChildren();
    for (const [index, row] of this.#rows) {
      row.node.classList.remove("active");
      if (!row.wasTypedIn) this.#rows.delete(index);
    }
    for (const sentence of found.sentences) {
      if (this.#rows.has(sentence.index)) this.#rows.get(sentence.index).refresh(sentence);
      else this.#rows.set(sentence.index, new Row(sentence, this));
    }
    this.#shown = found.sentences.map(({ index }) => index);
    byId("rows").append(...this.#shown.map((index) => this.#rows.get(index).node));
    this.#showPages(found);
    this.#showCounts(found);
    if (this.search) this.refresh(); // a search does not wait for a new term to reach all its matches
    return true;
  }

  #showPages({ pages, total }) {
    const isSifted = Boolean(this.search) || byId("only").value !== "all";
    [this.#pages, this.#last] = [pages.map(([first]) => first), pages.at(-1)?.[1] ?? -1];
    byId("page").replaceChildren(...pages.map(([first, last]) => new Option(`${first + 1}–${last + 1}`, first)));
    byId("page").value = this.#pages.findLast((start) => start <= this.#shown[0]);
    byId("pager").hidden = pages.length < 2;
    byId("previous").disabled = this.#previousPage === undefined;
    byId("next").disabled = !(this.#shown.at(-1) < this.#last);
    byId("nothing").hidden = total > 0;
    byId("nothing").textContent = say(
      isSifted ? "No sentence matches." : "This document has nothing left to translate.",
    );
    byId("found").textContent = isSifted ? say("Found: {total}", { total }) : "";
    byId("replacing").hidden = !this.search;
    byId("rows").classList.toggle("sifted", isSifted);
  }

  #showCounts({ counts }) {
    for (const option of byId("only").options)
      option.text = say(FILTERS[option.value], { count: counts[option.value] });
    byId("reviewed").textContent = say("{reviewed} of {sentences} reviewed", { ...counts, sentences: counts.all });
    Object.assign(byId("share"), { max: counts.all || 1, value: counts.reviewed });
    const key = `replaced ${this.job.id} ${author()}`;
    if (counts.replaced > recall(key, 0)) {
      const showThem = () => {
        [byId("search").value, byId("only").value] = ["", "replaced"];
        return this.#open(0);
      };
      notify(say("Translations of yours that others have replaced: {replaced}", counts), {
        action: [say("Show"), showThem],
      });
    }
    keep(key, counts.replaced);
  }

  async #replace() {
    clearTimeout(this.#typing);
    await this.#turnTo(0);
    const asked = {
      find: this.search,
      replacement: byId("replacement").value,
      only: byId("only").value,
      author: author(),
    };
    const { sentences: count } = await call("POST", `${this.path}/replace`, { ...asked, trial: true });
    if (!count) return notify(say("No translation has {find} as it is typed.", asked), { isError: true });
    if (
      !confirm(
        say('Replace "{find}" with "{replacement}"? Translations that will change: {count}', { ...asked, count }),
      )
    )
      return;
    const { revisions } = await call("POST", `${this.path}/replace`, asked);
    await this.#adopt(revisions);
    const undo = async () => {
      const undone = await call("POST", `${this.path}/revert`, { revisions, author: author() });
      await this.#adopt(undone.revisions);
      notify(say("Translations put back: {sentences}", undone));
    };
    notify(say("Translations changed: {count}", { count: revisions.length }), { action: [say("Undo"), undo] });
  }

  #adopt(revisions) {
    for (const revision of revisions) this.ownRevisions.add(revision);
    return this.refresh();
  }
}
