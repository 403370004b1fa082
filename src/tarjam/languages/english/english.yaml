# What to try for an English word that a model lacks: [pattern, replacement], likeliest first.
spellings:
  - ['is(e[sdr]?|ers|ing|ations?|able)$', 'iz\1']
  - ['iz(e[sdr]?|ers|ing|ations?|able)$', 'is\1']
  - ['ys(e[sd]?|ing)$', 'yz\1']
  - ['yz(e[sd]?|ing)$', 'ys\1']
  - ['(?<=...)our', 'or']
  - ['(?<=...)or(?=s?$|ed$|ings?$|hoods?$|able$)', 'our']
  - ['(?<=[tb])re(s?)$', 'er\1']
  - ['(?<=[tb])er(s?)$', 're\1']
  - ['ll(ed|ing)$', 'l\1']
  - ['(?<=e)l(ed|ing)$', 'll\1']
  - ['ae$', 'as']
  - ['(?<=s)&apos;$', '']  # the students' answers
  - ['^(does|did|is|are|was|were|has|have|had|could|would|should|must|need)n$', '\1']  # doesn't
lemmas:
  - ['(?<=..)ies$', 'y']
  - ['(?<=..[^s])s$', '']
  - ['(?<=..[sxzho])es$', '']
  - ['(?<=..)ices$', 'ex']
  - ['(?<=..)ices$', 'ix']
  - ['(?<=..)ied$', 'y']
  - ['(?<=...)ed$', 'e']
  - ['(?<=...)ed$', '']
  - ['(?<=..)(.)\1(ed|ing|er|est)$', '\1']
  - ['(?<=...)ing$', 'e']
  - ['(?<=...)ing$', '']
  - ['(?<=...)ing$', 'ed']
  - ['(?<=...)ed$', 'ing']
  - ['(?<=...)ically$', 'ic']
  - ['(?<=...)ily$', 'y']
  - ['(?<=...)ly$', '']
  - ['(?<=...)bly$', 'ble']
  - ['(?<=...)ical$', 'ic']
  - ['(?<=...)ic$', 'ical']
  - ['(?<=...)ness$', '']
  - ['(?<=...)at(e[sd]?|ing)$', 'ation']
  - ['(?<=...)ations?$', 'ate']
  - ['(?<=...)i[sz]ations?$', 'ize']
  - ['(?<=...)bility$', 'ble']
  - ['(?<=....)ity$', '']
  - ['(?<=....)ity$', 'e']
  - ['(?<=...[^s])$', 's']
  - ['(?<=...)e?$', 'ed']
  - ['(?<=...)e?$', 'ing']
plurals:
  - ['(?<!s)(?<![^aeiou]y)$', 's']
  - ['(?<=[sxzho])$', 'es']
  - ['(?<![aeiou])y$', 'ies']
  - ['[ie]x$', 'ices']
  - ['is$', 'es']
  - ['us$', 'i']
  - ['(?<=..)(um|on)$', 'a']
  - ['(?<=..)a$', 'ae']
  - ['fe?$', 'ves']
# A word that begins so means this, and then the rest.
prefixes:
  non: non
  un: non
  sub: partial
  semi: semi
  quasi: quasi
  pseudo: pseudo
  multi: multiple
  anti: anti
  pre: prior
  re: again
  hyper: hyper
  super: super
  eigen: eigen
  self: self
negatives:
  - ['^(...+)less$', 'without \1']
  - ['^(?:in|im(?=[pmb])|ir(?=r)|il(?=l)|dis)(....+(?:ble|ent|ant|al|ous|ive|ate|ite|ar))$', 'non \1']
infinitives:
  - ['(?<=..)ied$', 'y']
  - ['(?<=..)([bgmnprt])\1ed$', '\1']
  - ['(?<=..)(ol|el)led$', '\1']
  - ['([^aeo]at|[^aeiou][aiu][bdkmnr]|[^aeiou]o[dknpt]|[^aeiou]ut|[^aeiou]ed|ut|uir|uid|cit|let|[^aeiourl]l|[^aeiou][iau]l|[cuvz]|[^s]s|[^n]g|[ae]ng|[^aeiou]ap|[tnl]or|erfer)ed$', '\1e']
  - ['ed$', '']
third persons:
  - ['(?<![aeiou])y$', 'ies']
  - ['([sxzo]|[cs]h)$', '\1es']
  - ['$', 's']
# A participle, and its verb's infinitive and past.
irregular: {
  beaten: beat beat, broken: break broke, built: build built, bought: buy bought, caught: catch caught,
  chosen: choose chose, cut: cut cut, done: do did, drawn: draw drew, driven: drive drove, eaten: eat ate,
  found: find found, held: hold held, hidden: hide hid, hit: hit hit, kept: keep kept, known: know knew,
  led: lead led, left: leave left, made: make made, met: meet met, overtaken: overtake overtook,
  overridden: override overrode, paid: pay paid, proven: prove proved, read: read read, run: run ran,
  seen: see saw, sent: send sent, shown: show showed, sold: sell sold, split: split split, taken: take took,
  taught: teach taught, told: tell told, understood: understand understood, won: win won, written: write wrote,
  preceded: precede preceded, exceeded: exceed exceeded, monitored: monitor monitored, created: create created,
}
# Participles whose "by" Arabic renders as an instrument, after a passive of its own.
instrumental: >-
  given defined denoted determined represented described generated spanned bounded divided multiplied
  obtained replaced approximated characterized characterised indexed parametrized parameterized measured
  expressed formed induced scaled weighted separated connected joined linked labeled labelled marked
  ordered sorted increased decreased reduced shifted translated rotated raised meant specified denoted
  affected influenced surrounded enclosed covered limited accompanied identified indicated normalized
  estimated computed calculated related equipped inspired motivated surprised
# Words that can begin the subject of "the larger ..., the smaller ...".
subjects: the a an its their our your his her this these we you it they one @term@
becoming: larger bigger greater smaller higher lower longer shorter more less fewer closer farther stronger weaker
amounts: many several few most more other such various certain number lot couple single similar different further
people: you we students student candidates candidate player players one users user
quantifiers: some all every each both many most no few

# Words of everyday prose. A correction that rewords one has not changed a term.
everyday: >-
  above able additional appropriate arbitrary aspect basic below big case certain clear common
  corresponding current desired detail different difficult earlier easy end enough entire fact few
  final first following further general given good great hand hard idea important interesting issue
  kind large last later latter little long lot main manner many matter more most much necessary new
  next obvious old only other own part particular people place possible present previous purpose
  reason required rest result same second sense several short similar simple situation small sort
  special specific such suitable thing third time true type use useful usual various view way whole work
  achieved applied assumed based called chosen considered defined denoted described determined done
  found known made needed obtained presented proved provided seen shown taken used written

# Words that are never part of a term.
grammar: >-
  a about after all also although an and any are as at be because been before being between both but
  by can could do does each either every for from had has have he hence her here his how i if in into
  is it its let may might must my neither no nor not now of on one onto or our over shall she should
  since so some than that the their them then there therefore these they this those through thus to
  under unless until us was we were what when where whether which while who whose will with without
  would you your

# A term for one of these nouns is not used where the word is a verb.
nouns and verbs: >-
  bound change claim count cover cut estimate factor form graph group increase index label
  limit list map mean measure model note number order partition plot point project range rank
  result sample scale set sign span square state step sum test use value work
