// What concerns a whole document: its name and notes, its settings, and its downloads.

import { call, download } from "./api.js";
import { showGlossary } from "./glossary.js";
import { element } from "./pieces.js";
import { LABELS, offerChoices, upload } from "./start.js";
import { byId, notify, onSubmit, report } from "./view.js";
import { say } from "./words.js";

const writing = new Set(); // each button that is waiting, with its document's id
let shown;

export function showDocument(editor, overview, reopen) {
  const { job, system, path } = (shown = editor);
  const chosen = [job.notation, job.digits, job.terms].filter((value) => !["mixed", "western"].includes(value));
  const facts = [job.system, ...chosen.map((value) => LABELS[value] ?? value)];
  if (!job.learns) facts.push("similar sentences change at the next training");
  document.title = `${job.name} – tarjam`;
  byId("name").textContent = job.name;
  byId("facts").textContent = facts
    .filter(Boolean)
    .map((fact) => say(fact))
    .join(" · ");
  byId("pdf").hidden = !job.latex;
  byId("ask-key").hidden = !job.chat;
  byId("notes").hidden = !job.notes.length;
  byId("notes").open = !job.is_whole;
  byId("notes").firstElementChild.textContent = say("Notes on this document ({count})", { count: job.notes.length });
  byId("notes").lastElementChild.replaceChildren(...job.notes.map((note) => element("li", "", note)));
  showWriting();

  byId("open-glossary").onclick = () => showGlossary(editor).catch(report);
  byId("open-settings").onclick = () => {
    if (!isAllSaved(editor)) return;
    offerChoices(byId("settings-form"), system, { ...job, terms: job.terms ?? system.terms });
    byId("apply").hidden = !system.notations.length && !system.regions.length;
    byId("settings").showModal();
  };
  onSubmit("settings-form", async ({ target }) => {
    byId("settings").close();
    await call("PATCH", path, Object.fromEntries(new FormData(target)));
    await reopen();
  });
  byId("version").onchange = async ({ target }) => {
    const form = new FormData();
    form.append("follows", job.id);
    byId("settings").close();
    if (target.files.length) await upload(target.files[0], form, overview.limits).catch(report);
    target.value = "";
  };
  offerDownload(editor, "download", `${path}/download`);
  offerDownload(editor, "pdf", `${path}/download?format=pdf`);
  offerDownload(editor, "tmx", `corrections.tmx?${new URLSearchParams({ system: job.system })}`);
}

function isAllSaved(editor) {
  const unsaved = editor.firstUnsaved;
  if (unsaved === undefined) return true;
  const phrase = "Sentence {number} is not saved. Save it with Enter, or discard the change with Esc.";
  notify(say(phrase, { number: unsaved + 1 }), { isError: true });
  editor.reveal(unsaved);
  return false;
}

function showWriting() {
  for (const id of ["download", "pdf", "tmx"]) byId(id).disabled = writing.has(id + shown.job.id);
  byId("pdf").textContent = say(byId("pdf").disabled ? "Compiling…" : "PDF");
}

function offerDownload(editor, id, address) {
  const { job, path } = editor;
  // The answer may come while another document is open, so it names its own.
  const named = (text) => (shown.job.id === job.id && !shown.isClosed ? text : `${job.name}:\n${text}`);
  byId(id).onclick = async () => {
    if (!isAllSaved(editor)) return;
    writing.add(id + job.id);
    showWriting();
    notify("");
    try {
      const hasNotes = (await download(address)).length;
      if (hasNotes) notify(named((await call("GET", `${path}/download/notes`)).join("\n")));
    } catch (error) {
      report(Object.assign(error, { message: named(error.message) }));
    }
    writing.delete(id + job.id);
    showWriting();
  };
}
