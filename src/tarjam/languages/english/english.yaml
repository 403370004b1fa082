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
