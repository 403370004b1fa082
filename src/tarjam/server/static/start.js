// Choosing a file, and the list of those that were chosen before.

import { call } from "./api.js";
import { button, describeLanguage, element } from "./pieces.js";
import { byId, notify, report, show, showProgress } from "./view.js";
import { say, when } from "./words.js";

export const LABELS = {
  mixed: "Mixed: Latin formulae",
  mirrored: "Mirrored: Arabic letters",
  alphabetic: "Alphabetic: also word-signs",
  western: "Western: 123",
  eastern: "Eastern: ١٢٣",
  mashriq: "Mashriq",
  maghreb: "Maghreb",
  syria: "Syria",
};
let overview;

/** Fill a form's lists of notations, digits and terms, and hide those that a system lacks. */
export function offerChoices(form, system, chosen = {}) {
  const digits = system.notations.length ? ["western", "eastern"] : [];
  const own = { terms: system.terms, ...chosen };
  for (const [name, values] of Object.entries({ notation: system.notations, digits, terms: system.regions })) {
    const options = values.map((value) => new Option(say(LABELS[value] ?? value), value, false, value === own[name]));
    form.elements[name].replaceChildren(...options);
    form.elements[name].parentElement.hidden = !values.length;
  }
}

export async function showStart(found = overview) {
  overview = found;
  document.title = "tarjam";
  const chosen = byId("system").value;
  byId("system").replaceChildren(
    ...overview.systems.map(({ name, source, target }) => {
      const names = { name, source: describeLanguage(source).name, target: describeLanguage(target).name };
      return new Option(say("{source} → {target} ({name})", names), name, false, name === chosen);
    }),
  );
  showChoices();
  byId("formats").textContent = overview.formats.join("  ");
  const megabytes = overview.limits.upload_bytes / 1e6;
  byId("limit").textContent = say("Up to {megabytes} MB. Pack a paper of several files as a ZIP.", { megabytes });
  show("start");
  const documents = await call("GET", "documents");
  byId("recent").replaceChildren(...documents.map(listed));
  byId("recent-heading").hidden = !documents.length;
}

function showChoices() {
  const system = overview.systems.find(({ name }) => name === byId("system").value);
  const chosen = Object.fromEntries(new FormData(byId("choices")));
  offerChoices(byId("choices"), system, chosen);
}

function listed(job) {
  const { id, name, system, uploaded, error, reviewed, sentences } = job;
  const link = Object.assign(element("a", "", element("bdi", "", name)), { href: `#${id}` });
  const facts = element("span", "quiet", element("bdi", "", system), ` · ${when(uploaded)}`);
  const remove = button(say("Delete"), () => {
    if (!confirm(say("Delete {name}? Its corrections stay.", job))) return;
    call("DELETE", `documents/${id}`)
      .then(() => showStart())
      .catch(report);
  });
  remove.ariaLabel = say("Delete {name}", job);
  const item = element("li", "", link, remove, facts);
  if (error) {
    const again = () => call("PATCH", `documents/${id}`, {}).then(() => (location.hash = id), report);
    item.append(element("span", "failure", say("Failed: {error}", job), " ", button(say("Try again"), again)));
  } else if (sentences) {
    const bar = Object.assign(element("progress"), { max: sentences, value: reviewed });
    facts.append(" · ", say("{reviewed} of {sentences} reviewed", job), bar);
  }
  return item;
}

/** Send a file with the fields of `form`, and open it. */
export async function upload(file, form, limits) {
  const megabytes = limits.upload_bytes / 1e6;
  if (file.size > limits.upload_bytes) {
    throw new Error(say("{name} is over {megabytes} MB. Send it in parts.", { name: file.name, megabytes }));
  }
  // What cannot be read would fail in the middle of sending, like a server that is down.
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => {
      throw new Error(say("{name} cannot be read. If it is a folder, pack it as a ZIP.", file));
    });
  form.append("file", file);
  location.hash = (await call("POST", "documents", form)).id;
}

async function take(files) {
  if (!files.length) return;
  if (files.length > 1) return notify(say("Drop one file. Pack a paper of several as a ZIP."), { isError: true });
  showProgress(say("Uploading {name}", files[0]));
  await upload(files[0], new FormData(byId("choices")), overview.limits).catch((error) => {
    show("start");
    report(error);
  });
  byId("file").value = "";
}

byId("system").onchange = showChoices;
byId("file").onchange = (event) => take([...event.target.files]);

// A file that misses the box must not replace the page.
addEventListener("dragover", (event) => {
  event.preventDefault();
  byId("drop").classList.add("over");
});
addEventListener("dragleave", () => byId("drop").classList.remove("over"));
addEventListener("drop", (event) => {
  event.preventDefault();
  byId("drop").classList.remove("over");
  if (byId("start").hidden) return;
  const folder = [...event.dataTransfer.items]
    .map((item) => item.webkitGetAsEntry())
    .find((entry) => entry?.isDirectory);
  if (folder) notify(say("{name} is a folder. Pack it as a ZIP, and drop that.", folder), { isError: true });
  else take([...event.dataTransfer.files]);
});
