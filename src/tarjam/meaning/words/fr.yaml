# See en.yaml. "Ne" is left out: it comes with another negation, and alone it is none.
says:
  negation: pas, non, aucun, aucune, jamais, rien, sans, guère, impossible
  3: trois
  5: cinq
  7: sept
  8: huit
  30: trente
  40: quarante
  50: cinquante
may:
  negation: >-
    ni, nul, nulle, nullement, personne, ne/n peut/peuvent/pouvons/sont/est/a/ont/sera/existe plus, ne peut/peuvent/pouvons/saurait,
    un/le/du/au/les/des/chaque/ce pas, pas à pas, sans doute/cesse, non seulement, pas seulement/uniquement/encore,
    (in(?!s[tcépe]|t[eéru]|form|di[cqv]|dex|cl|itia|fér|ve[rn]s|ter)|im(?=[pm])(?!port|pl[éi]|pr[ie]m)|ir(?=r)|il(?=l[ié])|dés(?=[aeo])|mal|mé(?=conn)).{3}.*,
    non.{4}.*, déficit, carence, lacune.*, éch(ec|ou).*, manqu.*, absen.*, rare.*, peu, peine, faute, dépourvu.*, hors, difficile.*, a(symétr|cycl|normal).*, dis(contin|sembl).*,
    erron.*, refus.*, empêch.*, interdit.*, évit.*, insuffis.*, instab.*, inséparable.*, intract.*, intraduis.*, intraçable, introuvable.*, inform(el|elle)s?
  2: douz.+, deux, double.*, bi.+, second.*, deuxième.*, paire.*, couple.*
  3: treiz.+, tri.+, troisième.*, tiers
  4: quatorz.+, quatr.*, quadr.+, quart.*
  5: quinz.+, cinquième.*, penta.+
  6: seiz.+, six, sixième.*, hexa.+
  7: septième.*
  8: huitième.*, octo.+
  9: neuf, neuvième.*
  10: dix, dixième.*, dizaine.*
  11: onz.+
  12: douz.+
  13: treiz.+
  14: quatorz.+
  15: quinz.+
  16: seiz.+
  17: dix sept/septième
  18: dix huit/huitième
  19: dix neuf/neuvième
  20: vingt.*
  30: trent.+
  40: quarant.+
  50: cinquant.+
  60: soixant.+
  70: soixant.+, septante
  80: quatre vingt/vingts, huitante
  90: quatre vingt, nonante
  100: cent, cents, centaine.*
  1000: mille, millier.*
  1000000: million.*
  1000000000: milliard.*
opposites:
  error failed failure missing only unless invalid nonzero: impossible, pas, aucun, aucune
  invalid incorrect: mauvais, mauvaise, faux, fausse
  unknown unseen: nouveau, nouveaux, nouvelle, nouvelles
  unlabeled unlabelled unannotated: brut, bruts, brute, brutes
  no without: libre, vide
  wireless: fil
