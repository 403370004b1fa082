// A system's own terms: those that were typed here, and those that corrections taught.

import { call } from "./api.js";
import { button, element, setLanguage } from "./pieces.js";
import { byId, onSubmit, report } from "./view.js";
import { author, say } from "./words.js";

export async function saveTerm(editor, { source, translation, active = true }) {
  await call("PUT", "terms", { system: editor.job.system, source, translation, active, author: author() });
  await editor.refresh();
}

/** Say what a sentence taught, with the way to take it back. */
export function lesson(editor, term) {
  const phrase = term.active ? "Learned: {source} → {translation}" : "Only here: {source} → {translation}";
  const toggle = () => saveTerm(editor, { ...term, active: !term.active }).catch(report);
  return element(
    "li",
    term.active ? "in-force" : "",
    say(phrase, term),
    button(say(term.active ? "Undo" : "Use everywhere"), toggle),
  );
}

export async function showGlossary(editor) {
  const { source, translation } = byId("new-term").elements;
  const fail = (error) => Object.assign(byId("term-problem"), { textContent: error.message, hidden: false });

  async function list() {
    const terms = await call("GET", `terms?${new URLSearchParams({ system: editor.job.system })}`);
    byId("term-problem").hidden = true;
    byId("terms").replaceChildren(...terms.map(listed));
  }

  function listed(term) {
    const change = (changes) =>
      saveTerm(editor, { ...term, ...changes })
        .then(list)
        .catch(fail);
    const used = Object.assign(element("input"), { type: "checkbox", checked: term.active });
    used.ariaLabel = say("Use {source}", term);
    used.onchange = () => change({ active: used.checked });
    const typed = setLanguage(Object.assign(element("input", "prose"), { value: term.translation }), editor.target);
    typed.ariaLabel = say("Translation of {source}", term);
    typed.onchange = () => change({ translation: typed.value, active: true });
    const remove = button(say("Delete"), () => {
      // The form keeps what was deleted, so that one click brings it back.
      [source.value, translation.value] = [term.source, term.translation];
      change({ translation: null });
    });
    const origin = element("span", "quiet", term.sentence ? say("Learned from: {sentence}", term) : term.author);
    return element("li", "", used, element("bdi", "", term.source), typed, remove, origin);
  }

  setLanguage(source, editor.source);
  setLanguage(translation, editor.target);
  onSubmit(
    "new-term",
    async ({ target }) => {
      await saveTerm(editor, { source: source.value, translation: translation.value });
      target.reset();
      source.focus();
      await list();
    },
    fail,
  );
  await list();
  byId("glossary").showModal();
}
