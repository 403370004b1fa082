// What all views share: which one is shown, and the notice in the corner.

import { hasToken } from "./api.js";
import { say } from "./words.js";

export const byId = (id) => document.getElementById(id);

export function show(view) {
  for (const id of ["sign-in", "start", "working", "editor"]) byId(id).hidden = id !== view;
  byId("title").hidden = byId("exports").hidden = view !== "editor";
  byId("sign-out").hidden = !hasToken() || view === "sign-in";
}

export function showProgress(text, share) {
  byId("stage").textContent = text;
  if (share) byId("progress").value = share;
  else byId("progress").removeAttribute("value");
  show("working");
}

/** `action` is a label and what a click on it does. */
export function notify(text, { isError = false, action = [] } = {}) {
  const [label, act] = action;
  Object.assign(byId("notice"), { hidden: !text, className: isError ? "error" : "" });
  byId("notice").firstElementChild.textContent = text;
  Object.assign(byId("act"), { hidden: !label, textContent: label ?? "" });
  byId("act").onclick = async () => {
    notify("");
    try {
      await act();
    } catch (error) {
      report(error);
    }
  };
}

export function report(error) {
  if (error.status !== 401) return notify(error.message, { isError: true });
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (byId("token").value) notify(say("That is not this server's token."), { isError: true });
  show("sign-in");
  byId("token").focus();
}

export function onSubmit(id, act, fail = report) {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    act(event).catch(fail);
  };
}

byId("dismiss").onclick = () => notify("");
for (const button of document.querySelectorAll("dialog .close"))
  button.onclick = () => button.closest("dialog").close();
