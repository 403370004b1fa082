// Other translations that a row can take: the engine's, a like sentence's, a chat model's, its past.

import { call } from "./api.js";
import { button, element, nodes, setLanguage } from "./pieces.js";
import { say, when } from "./words.js";

const TAGS = { same: "span", new: "ins", gone: "del" };

export class Offers {
  alternatives = [];
  #asked = 0;

  constructor(row) {
    this.row = row;
    row.part("open-history").onclick = () => this.#toggleHistory().catch((error) => row.showProblem(error.message));
    row.part("ask").hidden = !row.editor.job.chat;
    row.part("ask").onclick = () => this.ask();
  }

  async load() {
    const { row } = this;
    const asked = ++this.#asked;
    row.part("history").replaceChildren();
    const [alternatives, similar] = await Promise.all(
      ["alternatives", "similar"].map((kind) => call("GET", `${row.path}/${kind}`).catch(() => [])),
    );
    if (asked !== this.#asked) return;
    this.alternatives = alternatives;
    row.part("alternatives").replaceChildren(
      ...alternatives.map(({ translation, differences }, place) => {
        const runs = differences.map((run) => element(TAGS[run.change], "", ...nodes(run.pieces, row.sentence.marks)));
        return this.#offer(element("kbd", "", place + 1), translation, runs);
      }),
    );
    row
      .part("similar")
      .replaceChildren(
        ...similar.map((match) =>
          this.#offer(element("small", "", say("Reviewed, {percent}% alike: {source}", match)), match.translation),
        ),
      );
    if (row.node.contains(document.activeElement)) row.node.scrollIntoView({ block: "nearest" });
  }

  /** The answer goes into the field unsaved, unless the user has typed since. */
  async ask() {
    const { row } = this;
    if (row.part("ask").disabled) return;
    const before = JSON.stringify(row.field.pieces);
    Object.assign(row.part("ask"), { disabled: true, textContent: say("Asking…") });
    try {
      const { translation } = await call("POST", `${row.path}/ask`);
      row.part("answer").replaceChildren(this.#offer(element("small", "", row.editor.job.chat), translation));
      if (before === JSON.stringify(row.field.pieces)) row.field.replace(translation);
    } catch (error) {
      row.showProblem(error.message);
    }
    Object.assign(row.part("ask"), { disabled: false, textContent: say("Ask the model") });
  }

  async #toggleHistory() {
    const list = this.row.part("history");
    const versions = list.children.length ? [] : await call("GET", `${this.row.path}/history`);
    list.replaceChildren(
      ...versions.map(({ translation, author, saved }) => {
        const label = element("small", "", element("bdi", "", author || say("Someone")), ` · ${when(saved)}`);
        return translation ? this.#offer(label, translation) : element("li", "quiet", label, ` · ${say("withdrawn")}`);
      }),
    );
  }

  #offer(label, translation, shown = nodes(translation, this.row.sentence.marks)) {
    const { row } = this;
    const offer = button(label, () => {
      row.field.replace(translation);
      row.field.focus();
    });
    offer.append(setLanguage(element("span", "prose", ...shown), row.editor.target));
    offer.tabIndex = label.tagName === "KBD" ? -1 : 0;
    return element("li", "", offer);
  }
}
