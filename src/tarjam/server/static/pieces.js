// A sentence is a list of pieces: text, and each placeholder as its index in the sentence's marks.
// A formula that the source lacks is a mark of its own.

import { locale, say } from "./words.js";

const CLIPBOARD = "application/x-tarjam+json";
const UNREAD = ["silent", "open", "close"];
const LONGEST_LABEL = 24;
const WIDE_MATHML = 200; // characters
const RIGHT_TO_LEFT = ["Arab", "Hebr", "Syrc", "Thaa", "Nkoo", "Adlm"];

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export const button = (label, onclick) => Object.assign(element("button", "", label), { type: "button", onclick });

export function describeLanguage(code) {
  const tag = code.replaceAll("_", "-");
  try {
    // Browsers know no script for Judeo-Arabic.
    const script = tag === "jrb" ? "Hebr" : new Intl.Locale(tag).maximize().script;
    const name = new Intl.DisplayNames(locale, { type: "language" }).of(tag);
    return { tag, name, dir: RIGHT_TO_LEFT.includes(script) ? "rtl" : script ? "ltr" : "auto" };
  } catch {
    return { tag, name: code, dir: "auto" };
  }
}

export function setLanguage(node, language) {
  node.lang = language.tag;
  node.dir = language.dir;
  return node;
}

export const isInline = ({ kind }) => kind === "term" || kind === "statement";

export function chip(piece, marks, isSource = false) {
  const isAdded = typeof piece !== "number";
  const { kind, source, image, printed, mathml: original } = isAdded ? piece : marks[piece];
  const mathml = (isSource ? null : printed) ?? original;
  const made = element("span", `mark ${kind}`);
  Object.assign(made, { contentEditable: "false", title: source, dir: "ltr" });
  if (isAdded) made.dataset.added = JSON.stringify({ kind, source, mathml });
  else made.dataset.mark = piece;
  if (image) {
    made.append(Object.assign(element("img"), { srcset: `${image} 2x`, alt: say("A picture from the PDF") }));
    return made;
  }
  if (mathml) {
    // A formula cannot break across lines, so a long one scrolls in its own box.
    made.classList.toggle("wide", mathml.length > WIDE_MATHML);
    made.innerHTML = mathml; // built by the server's converter, which escapes all text
    return made;
  }
  const label = source.trim().replace(/\s+/g, " ") || (source.includes("\n") ? "↵" : "␣");
  const isLong = label.length > LONGEST_LABEL && UNREAD.includes(kind);
  made.classList.add("code");
  // A span's braces take the direction of the sentence, so that they face what they enclose.
  const edge = kind === "open" || kind === "close" ? label.match(/^(\\\w+)?([{}])$/) : null;
  if (edge) {
    made.removeAttribute("dir");
    made.append(element("bdi", "", edge[1] ?? ""), edge[2]);
  } else made.append(isLong ? `${label.slice(0, LONGEST_LABEL)}…` : label);
  return made;
}

/** `unknown` words and what `search` finds are marked. */
export function nodes(pieces, marks, { unknown = [], search = "", isSource = false } = {}) {
  const patterns = [search && literally(search), unknown.map(wordPattern).join("|")].filter(Boolean);
  const pattern = new RegExp(`(${patterns.join("|")})`, search ? "iu" : "u");
  const marked = (part) => (part.toLowerCase() === search.toLowerCase() ? element("mark", "", part) : flagged(part));
  return pieces.flatMap((piece) => {
    if (typeof piece !== "string") return [chip(piece, marks, isSource)];
    if (!patterns.length) return [piece];
    return piece.split(pattern).map((part, place) => (place % 2 ? marked(part) : part));
  });
}

const literally = (text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

// A Latin word is still whole when it carries an Arabic prefix or a Tamil suffix.
function wordPattern(word) {
  const letter = /\p{Script=Latin}/u.test(word) ? "\\p{Script=Latin}" : "\\p{L}";
  return `(?<!${letter})${literally(word)}(?!${letter})`;
}

function flagged(word) {
  return Object.assign(element("span", "unknown", word), { title: say("Unknown to the system") });
}

export function read(parent) {
  const pieces = [];
  const visit = (node) => {
    if (node.dataset?.mark) pieces.push(Number(node.dataset.mark));
    else if (node.dataset?.added) pieces.push(JSON.parse(node.dataset.added));
    else if (node.nodeType !== Node.TEXT_NODE) node.childNodes.forEach(visit);
    else if (typeof pieces.at(-1) === "string") pieces.push(pieces.pop() + node.data);
    else if (node.data) pieces.push(node.data);
  };
  parent.childNodes.forEach(visit);
  return pieces;
}

export const forSaving = (pieces) => pieces.map((piece) => piece.source ?? piece);

/** Return what goes on the clipboard: LaTeX for other programs, and the marks for this one. */
export function copied(pieces, marks) {
  const spelt = pieces.map((piece) => {
    if (typeof piece === "string") return piece;
    const { kind, source } = marks[piece] ?? piece;
    return { kind, source, place: marks[piece] && piece };
  });
  return [
    ["text/plain", forSaving(spelt).join("")],
    [CLIPBOARD, JSON.stringify(spelt)],
  ];
}

/** A pasted placeholder is this sentence's own only if it is written alike. */
export function pasted(clipboard, marks, missing) {
  const free = new Set(missing);
  return JSON.parse(clipboard.getData(CLIPBOARD) || JSON.stringify([clipboard.getData("text/plain")])).flatMap(
    (piece) => {
      if (typeof piece === "string") return piece ? [piece.replace(/[\r\n\t]+/g, " ")] : [];
      const { kind, source, place } = piece;
      const isAlike = (index) => marks[index]?.kind === kind && marks[index].source === source;
      const own =
        [place, ...free].find((index) => free.has(index) && isAlike(index)) ?? [...marks.keys()].find(isAlike);
      const wasFree = free.delete(own);
      if (wasFree || (own !== undefined && isInline(piece))) return [own];
      // Another sentence's spans mean nothing here. The rest stays in sight, for saving to judge.
      return UNREAD.includes(kind) ? [] : [{ kind, source: String(source) }];
    },
  );
}

export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
