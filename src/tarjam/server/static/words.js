// The page's own language, and what this browser remembers of its user.

import ARABIC from "./ar.js";

export const recall = (key, otherwise) => JSON.parse(localStorage.getItem(key)) ?? otherwise;
export const keep = (key, value) => localStorage.setItem(key, JSON.stringify(value));

export const locale = recall("locale", navigator.language.startsWith("ar") ? "ar" : "en");

/** Return a phrase in the page's language, with each {name} filled in. */
export function say(phrase, values = {}) {
  const isArabic = locale === "ar";
  return ((isArabic && ARABIC[phrase]) || phrase).replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    if (typeof value === "number") return value.toLocaleString("en");
    return isArabic ? `\u2068${value}\u2069` : value; // a Latin name keeps its own direction
  });
}

export const when = (time) => new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });

export function author() {
  if (!recall("author")) keep("author", `Guest ${1000 + Math.floor(Math.random() * 9000)}`);
  return recall("author");
}

export function localise() {
  Object.assign(document.documentElement, { lang: locale, dir: locale === "ar" ? "rtl" : "ltr" });
  for (const root of [document.body, document.querySelector("#row").content]) {
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) texts.currentNode.data = texts.currentNode.data.replace(/\S(.*\S)?/, (text) => say(text));
    for (const name of ["title", "aria-label", "placeholder"]) {
      for (const node of root.querySelectorAll(`[${name}]`)) node.setAttribute(name, say(node.getAttribute(name)));
    }
  }
}
