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
#   segmenter, grammar: its classes in this package, as grammar.py describes them
#   loose_prefix: a pattern for the prefixes that are sometimes typed with a space after them
#   regions: those that `--terms` chooses among; each but the first has a glossary in terms/
#   right_to_left: whether its lines run from the right
#   plural_forms: the Plural-Forms header of a gettext catalogue
#   code_pages: the encodings besides Unicode that a file in it may have without saying so
# For LaTeX:
#   babel: babel's name for it; without one, no set-up is written
#   font, font_script: with a font it is set by LuaLaTeX, else by the document's engine
#   captions: options of \babelprovide
#   words: replace those that packages print and babel does not translate
# A row may name several languages, or a region's variety. A language gets every row that names it.
default:
  {script: null, names: [], quotes: ["“", "”"], spaced: "", punctuation: {}, abbreviations: [],
   starters: [], commonest: [], tuned_on: word,
   segmenter: "", grammar: "", loose_prefix: "", regions: [], right_to_left: false, plural_forms: "",
   babel: "", font: "", font_script: dflt, captions: "", words: {}, code_pages: []}
en:
  grammar: english.lemmas.EnglishGrammar
  script: Latin
  babel: english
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
  grammar: french.FrenchGrammar
  script: Latin
  names: [french, fra, fre, français, francais]
  commonest: [le, les, des, du, une, est, et, dans, pour]
  quotes: ["«\u00a0", "\u00a0»"]
  spaced: ":;?!%"
  abbreviations: [al, c.-à-d, cf, chap, dr, e.g, etc, ex, fig, i.e, mme, pp, resp, vol]
  babel: french
  words:
    {chapter: chapitre, appendix: annexe, part: partie, section: section, equation: équation,
     figure: figure, table: tableau, page: page, item: point, footnote: note, line: ligne,
     theorem: Théorème, lemma: Lemme, corollary: Corollaire, proposition: Proposition,
     definition: Définition, definitions: Définitions, example: Exemple, examples: Exemples,
     remark: Remarque, fact: Fait, problem: Problème, solution: Solution, proof: Démonstration,
     algorithm: Algorithme, algorithms: Liste des algorithmes, listing: Programme,
     keywords: Mots-clés, date: Date, email: Courriel, and: et, to: à, input: Entrée,
     output: Sortie, data: Données, result: Résultat, if: si, then: alors, else: sinon, end: fin,
     for: pour, for_all: pour tout, while: tant que, do: faire, repeat: répéter, until: jusqu’à,
     loop: boucle, return: renvoyer, function: fonction, procedure: procédure, point: point,
     points: points, question: Question, score: Note, bonus: bonus, total: Total,
     page_of_exam: Page, letters: ''}
ar:
  segmenter: arabic.morphology.Arabic
  grammar: arabic.terms.ArabicGrammar
  loose_prefix: "و|[وف]?(?:[بك]?ال|لل|[بكل])ـ+"
  regions: [mashriq, maghreb, syria]
  script: Arabic
  names: [arabic, ara, arabe, العربية, عربي]
  quotes: ["«", "»"]
  punctuation: {",": "،", ";": "؛", "?": "؟"}
  plural_forms: "nplurals=6; plural=(n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5);"
  babel: arabic
  font: Amiri
  font_script: arab
  captions: captions/chapter=الفصل,captions/appendix=الملحق,captions/part=الجزء
  right_to_left: true
  words:
    {chapter: الفصل, appendix: الملحق, part: الجزء, section: القسم, equation: المعادلة,
     figure: الشكل, table: الجدول, page: الصفحة, item: البند, footnote: الحاشية, line: السطر,
     theorem: مبرهنة, lemma: تمهيدية, corollary: نتيجة, proposition: قضية, definition: تعريف,
     definitions: تعاريف, example: مثال, examples: أمثلة, remark: ملاحظة, fact: حقيقة,
     problem: مسألة, solution: الحل, proof: البرهان, algorithm: الخوارزمية,
     algorithms: قائمة الخوارزميات, listing: الشفرة, keywords: الكلمات المفتاحية, date: التاريخ,
     email: البريد الإلكتروني, and: و, to: إلى, input: المدخلات, output: المخرجات, data: المعطيات,
     result: النتيجة, if: إذا, then: فإن, else: وإلا, end: نهاية, for: لأجل, for_all: لكل,
     while: ما دام, do: نفّذ, repeat: كرّر, until: حتى, loop: حلقة, return: أرجع,
     function: دالة, procedure: إجراء, point: نقطة, points: نقاط, question: السؤال,
     score: الدرجة, bonus: إضافية, total: المجموع, page_of_exam: صفحة,
     letters: 'أ,ب,ج,د,هـ,و,ز,ح,ط,ي,ك,ل,م,ن,س,ع,ف,ص,ق,ر,ش,ت,ث,خ,ذ,ض'}
ta: {segmenter: tamil.Tamil, script: Tamil, names: [tamil, tam, தமிழ்], tuned_on: letter,
     babel: tamil, font: FreeSerif, font_script: tml2}
he: {script: Hebrew, names: [hebrew, heb], babel: hebrew, font: FreeSerif,
     font_script: hebr, right_to_left: true}
jrb: {script: Hebrew, names: [judeo-arabic]}
fa: {script: Arabic, names: [persian], punctuation: {",": "،", ";": "؛", "?": "؟"},
     babel: persian, font: Amiri, font_script: arab, right_to_left: true}
ur: {script: Arabic, names: [urdu], punctuation: {",": "،", ";": "؛", "?": "؟"},
     babel: urdu, font: Amiri, font_script: arab, right_to_left: true}
de: {script: Latin, names: [german, deutsch], quotes: ["„", "“"], babel: german}
es: {script: Latin, names: [spanish, español], quotes: ["«", "»"], babel: spanish}
it: {script: Latin, names: [italian, italiano], quotes: ["«", "»"], babel: italian}
pt: {script: Latin, names: [portuguese, português], babel: portuguese}
ru: {script: Cyrillic, names: [russian], quotes: ["«", "»"], babel: russian, font: FreeSerif}
el: {script: Greek, names: [greek], quotes: ["«", "»"], babel: greek, font: FreeSerif}
hi: {script: Devanagari, names: [hindi],
     babel: hindi, font: FreeSerif, font_script: dev2}
nl: {babel: dutch}
tr: {babel: turkish}
uk: {babel: ukrainian, font: FreeSerif}

bo dz id ja jv km ko lo ms my su th vi yo zh:
  plural_forms: "nplurals=1; plural=0;"
af az bg bn ca da de el en eo es et eu fi fo fy gl gu ha he hi hu hy it ka kk kn ku ky lb ml mn:
  plural_forms: "nplurals=2; plural=(n != 1);"
mr nb ne nl nn no or pa ps pt si so sq sv sw ta te tk tr ug ur uz:
  plural_forms: "nplurals=2; plural=(n != 1);"
am br fa fil fr ln mg oc pt_BR ti tl:
  plural_forms: "nplurals=2; plural=(n > 1);"
is mk:
  plural_forms: "nplurals=2; plural=(n%10 != 1 || n%100 == 11);"
be bs hr ru sr uk:
  plural_forms: "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);"
cs sk:
  plural_forms: "nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);"
pl:
  plural_forms: "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);"
lt:
  plural_forms: "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && (n%100<10 || n%100>=20) ? 1 : 2);"
lv:
  plural_forms: "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n != 0 ? 1 : 2);"
ro:
  plural_forms: "nplurals=3; plural=(n==1 ? 0 : n==0 || (n%100>0 && n%100<20) ? 1 : 2);"
sl:
  plural_forms: "nplurals=4; plural=(n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3);"
cy:
  plural_forms: "nplurals=4; plural=(n==1 ? 0 : n==2 ? 1 : n!=8 && n!=11 ? 2 : 3);"
ga:
  plural_forms: "nplurals=5; plural=(n==1 ? 0 : n==2 ? 1 : n>2 && n<7 ? 2 : n>6 && n<11 ? 3 : 4);"
af ca da de en es eu fi fr ga gl id is it ms nb nl nn no pt sv sw: {code_pages: [cp1252]}
ar fa ur: {code_pages: [cp1256, iso8859-6]}
he jrb yi: {code_pages: [cp1255]}
bs cs hr hu pl ro sk sl: {code_pages: [cp1250, iso8859-2]}
be bg mk ru sr uk: {code_pages: [cp1251, koi8-r]}
el grc: {code_pages: [cp1253]}
az tr: {code_pages: [cp1254]}
et lt lv: {code_pages: [cp1257]}
