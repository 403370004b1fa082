// The way between the page's views: signing in, choosing a file, waiting for it, and editing it.

import { call, pause, setToken } from "./api.js";
import { Editor } from "./editor.js";
import { showDocument } from "./header.js";
import { showStart } from "./start.js";
import { byId, notify, onSubmit, report, show, showProgress } from "./view.js";
import { author, keep, locale, localise, say } from "./words.js";

let editor;
let visit = 0; // tells a view that is still loading that the user has left it

const mayLeave = () =>
  editor?.firstUnsaved === undefined || confirm(say("Leave, and lose the sentences that are not saved?"));

function closeEditor() {
  editor?.close();
  editor = null;
}

async function route() {
  const id = location.hash.match(/^#([0-9a-f]{32})$/)?.[1];
  const stay = () => history.replaceState(null, "", `#${editor.job.id}`);
  if (editor && id === editor.job.id) return show("editor");
  const mine = ++visit;
  // The editor is closed only once the server has answered, so it outlives a lost connection.
  const overview = await call("GET", "systems").catch((error) => {
    if (editor) stay();
    throw error;
  });
  if (mine !== visit) return;
  if (!mayLeave()) return stay();
  closeEditor();
  notify("");
  try {
    if (id) return await openDocument(id, overview, () => mine === visit);
  } catch (error) {
    if (error.status === 401) throw error;
    closeEditor();
    history.replaceState(null, "", "#");
    report(error);
  }
  await showStart(overview);
}

async function openDocument(id, overview, isWanted) {
  let job;
  while ((job = await call("GET", `documents/${id}`)).status !== "done") {
    if (!isWanted()) return;
    if (job.error) throw new Error(job.error);
    showProgress(
      say(job.status === "waiting" ? "Waiting to translate {name}" : "Translating {name}", job),
      job.progress,
    );
    await pause(200);
  }
  if (!isWanted()) return;
  const system = overview.systems.find(({ name }) => name === job.system);
  editor = new Editor(job, system);
  showDocument(editor, overview, () => {
    closeEditor();
    return route();
  });
  show("editor");
  await editor.resume();
}

onSubmit("sign-in", async () => {
  setToken(byId("token").value);
  await call("GET", "systems");
  byId("token").value = "";
  notify("");
  await route();
});
byId("sign-out").onclick = () => {
  if (!mayLeave()) return;
  closeEditor();
  setToken("");
  location.reload();
};
byId("locale").onclick = () => {
  if (!mayLeave()) return;
  closeEditor();
  keep("locale", locale === "ar" ? "en" : "ar");
  location.reload();
};
byId("author").value = author();
byId("author").onchange = ({ target }) => {
  if (target.value.trim()) keep("author", target.value.trim());
  target.value = author();
};

addEventListener("beforeunload", (event) => {
  if (editor?.firstUnsaved !== undefined) event.preventDefault();
});
addEventListener("hashchange", () => route().catch(report));
localise();
route().catch(report);
