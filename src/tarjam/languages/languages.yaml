# What tarjam knows of each language. One that is not listed gets `default`.
#   script: the Unicode script that its corpora are checked against
#   names: what a corpus's header may call it
#   quotes: opening and closing
#   spaced: punctuation that has a space before it
#   punctuation: its own forms of Latin punctuation
#   abbreviations: words whose full stop does not end a sentence
#   starters: words that begin a new sentence even after an abbreviation or a single letter
#   commonest: words that tell it from other languages in its script
#   tuned_on: whether BLEU counts words in tuning, or letters, where words are long and seldom match
default:
  {script: null, names: [], quotes: ["“", "”"], spaced: "", punctuation: {}, abbreviations: [],
   starters: [], commonest: [], tuned_on: word}
en:
  script: Latin
  names: [english, eng, anglais, الإنجليزية]
  commonest: [the, of, and, is, it, that, with, this, are]
  abbreviations: [
    a.e, a.k.a, a.m, a.s, al, alg, approx, cf, ch, chap, cor, def, defn, dept, dr, e.g, ed, eds, eq,
    eqn, eqns, eqs, esp, etc, ex, fig, figs, i.e, i.i.d, ibid, inc, jr, l.h.s, lem, ltd, mr, mrs,
    n.b, p.m, ph.d, pp, prof, prop, r.h.s, r.v, ref, refs, rem, resp, s.t, sec, sect, st, thm, u.s,
    viz, vol, vs, w.l.o.g, w.r.t,
  ]
  starters: [
    as, assume, but, by, compute, consider, determine, find, for, hence, how, however, if, in, it,
    let, moreover, note, now, prove, show, since, so, suppose, that, the, then, there, therefore,
    these, this, thus, we, what, when,
  ]
fr:
  script: Latin
  names: [french, fra, fre, français, francais]
  commonest: [le, les, des, du, une, est, et, dans, pour]
  quotes: ["«\u00a0", "\u00a0»"]
  spaced: ":;?!%"
  abbreviations: [al, c.-à-d, cf, chap, dr, e.g, etc, ex, fig, i.e, mme, pp, resp, vol]
ar:
  script: Arabic
  names: [arabic, ara, arabe, العربية, عربي]
  quotes: ["«", "»"]
  punctuation: {",": "،", ";": "؛", "?": "؟"}
ta: {script: Tamil, names: [tamil, tam, தமிழ்], tuned_on: letter}
he: {script: Hebrew, names: [hebrew, heb]}
jrb: {script: Hebrew, names: [judeo-arabic]}
fa: {script: Arabic, names: [persian], punctuation: {",": "،", ";": "؛", "?": "؟"}}
ur: {script: Arabic, names: [urdu], punctuation: {",": "،", ";": "؛", "?": "؟"}}
de: {script: Latin, names: [german, deutsch], quotes: ["„", "“"]}
es: {script: Latin, names: [spanish, español], quotes: ["«", "»"]}
it: {script: Latin, names: [italian, italiano], quotes: ["«", "»"]}
pt: {script: Latin, names: [portuguese, português]}
ru: {script: Cyrillic, names: [russian], quotes: ["«", "»"]}
el: {script: Greek, names: [greek], quotes: ["«", "»"]}
hi: {script: Devanagari, names: [hindi]}
