# The words that carry a sentence's logic. docs/meaning.md explains the notation.
# What one side `says`, the other must say too, or have a word that `may` say it.
says:
  negation: >-
    no, not, never, neither, nor, none, cannot, nothing, nobody, nowhere, without, wlog, 't, non, hardly,
    scarcely, barely, seldom, rarely, fail/fails/failed/failing to, lack, lacks, lacking,
    non(?!etheless|ce|agon|sense)...+,
    un(?!der(?!iv)|i[fotqvlpsm]|til|less|fold|pack|wind|wrap|roll|lock|ravel|cover|do|veil|load|install|mount|zip|check|select)..+(ed|[ai]ble|a?bly|al|ic|ar|ant|ent|ous|ive|ary|ful|own|ing),
    unequal, unclear, uneven, unfair, unsafe, untrue, unlikely, uncertain, unable, unseen,
    in(finite|finitely|consistent|complete|correct|valid|feasible|homogeneous|separable|soluble|compatible|accurate|efficient|sufficient|stability|exact|direct|definite|divisible|admissible|equivalent|elastic|compressible|accessible|active|distinguishable|significant|comparable|decomposable|tractable|visible|conclusive|determinate|adequate|appropriate),
    im(possible|precise|practical|perfect|primitive), ir(rational|reducible|regular|reversible|relevant|reflexive),
    illegal, dis(continuous|connected|similar|agrees?|allowed), asymmetric, acyclic, aperiodic,
    (?!un|regard|neverthe|nonethe|count|wire|b|need|doubt|seam|care|hope|harm|end)....+less
  all: all, every, everywhere, everything, everyone, all but
  each: each
  some: some, somewhere, someone
  most: most of, mostly
  few: few
  both: both
  only: only, only if/when
  except: except, excluding, all but, apart from
  unless: unless
  if: if, only if/when, provided that, whenever
  iff: if and only if, iff
  even: even if/when/for/though/without/in
  although: although, even though, despite, in spite of
  because: because
  whether: whether
  until: until
  before: before
  after: after
  instead: instead of, rather than
  or: or
  must: must, necessarily, necessary, should, need not, ought
  can: can, cannot, may, might, possibly, perhaps, maybe
  enough: sufficient, suffices, suffice, enough, sufficiently
  likely: probably, likely, unlikely
  always: always
  sometimes: sometimes
  rarely: rarely, seldom
  almost: almost, nearly, approximately, hardly, scarcely
  exactly: exactly
  unique: unique, uniquely, sole
  same: same
  at least: at least, no less/fewer/smaller than
  at most: at most, no more/greater/larger than
  more: >-
    more than, greater, greatest, larger, largest, bigger, biggest, higher, highest, longer than, longest,
    maximum, maximal, maximize, maximise, upper, increases, increase, increasing, increased, exceeds, exceed,
    bounded above, from above, upward
  less: >-
    less, fewer, fewest, least, smaller, smallest, lower, lowest, shorter, shortest, minimum, minimal,
    minimize, minimise, decreases, decrease, decreasing, decreased, bounded below, from below, downward
  by: >-
    rise/rises/rose/fall/falls/fell/grow/grows/grew/drop/drops/dropped by,
    increase/increases/increased/decrease/decreases/decreased/reduced by
  able: >-
    (un|non|ir|in)?(differenti|measur|count|integr|separ|solv|diagonali[sz]|orient|comput|decid|metri[sz]|factor|summ)able,
    (un|non|ir|in)?(invert|reduc|divis|contract)ible
  radius: radius, radii  # in Arabic, one word less makes it the diameter
  counter: counterclockwise, anticlockwise
  positive: positive
  negative: negative
  1: one in
  2: two, twice
  3: three, thrice
  4: four
  5: five
  6: six
  7: seven
  8: eight
  9: nine
  10: ten, tens
  11: eleven, eleventh
  12: twelve, twelfth
  13: thirteen, thirteenth
  14: fourteen, fourteenth
  15: fifteen, fifteenth
  16: sixteen, sixteenth
  17: seventeen, seventeenth
  18: eighteen, eighteenth
  19: nineteen, nineteenth
  20: twenty, twentieth
  30: thirty, thirtieth
  40: forty, fortieth
  50: fifty, fiftieth
  60: sixty, sixtieth
  70: seventy, seventieth
  80: eighty, eightieth
  90: ninety, ninetieth
  100: hundred, hundreds
  1000: thousand, thousands
  1000000: million, millions
  1000000000: billion, billions
  1/2: half, halves, halve
  1/3: third, thirds
  1/4: fourth, fourths, quarter, quarters
  1/5: fifth, fifths
  1/6: sixth, sixths
  1/7: seventh, sevenths
  1/8: eighth, eighths
  1/9: ninth, ninths
  1/10: tenth, tenths
  1/100: hundredth, hundredths
  1/1000: thousandth, thousandths
  1/1000000: millionth, millionths
may:
  negation: >-
    un(?!der|i[fotqvpm]).+, (?!un).+(lessly|lessness), a(symmetr|typ|synchron|nisotrop|bnorm|cycl|period).+, fail.*, avoid.*, absence,
    in(finit|feasib|formal|determin|consisten|accura|efficien|correct|abilit|adequa|sensitiv|expensiv|explic|evitab|dispens|defin|direct|complet).*,
    im(possib|proper|balanc|precis).*, ir(ration|reducib|regular|respect).*, dis(continu|connect|agree|abl|allow).*, mis(match|understand).*,
    regardless, whether, unless, until, otherwise, other than, instead, rather than, not only/just, no matter, no doubt,
    no less/fewer/smaller/more/greater/larger than, at least, at most, devoid, ceases?, lest, doubtless, countless
  all: each, any, both, whole, entire.*, always, whenever, total.*, per, throughout, whatever, arbitrary, everybody, globally, overall, at all, after all, above all, first of all, all the same, all right, all along
  each: each other
  some: certain, a few, several, there
  both: all, each, two, either
  only: the/its/their/our/your/my only, just, alone, merely, solely, simply, single, sole, unique.*, exactly, precisely, purely, exclusively, mere, but, not only/just, if and only if, iff, nothing, suffices?, enough, all, no more than
  except: but, unless, besides, aside, other than, save, otherwise, else, exception.*, exclud.*, until, however, although, though, yet, only, despite, even though, while, up to, barring, without
  unless: except, until, if, without, as long as, what, which, otherwise
  if: as long as, when, whether, given, provided, suppose, assuming, unless, once, if and only if, iff, even if/when, as if, should, had, were, where
  iff: exactly/precisely when/if, necessary and sufficient, equivalent
  or: either, nor, whether or not
  must: >-
    need.*, requir.*, have/has/had/having to, shall, shouldn, mustn, to, necess.*, essential, mandatory, compulsory, supposed, expected, forc.*, better,
    bound, ensure, make sure, is/are to, want.*, 'd, cannot, can, unnecessar.*, gotta, got to, due, important, obliged, demand.*, will
  can: could, able, possib.*, allow.*, ...+[ai]ble, would, probabl.*, likely, let, lets, potential.*, ways?, enabl.*, permit.*, need not
  always: forever, ever, constantly, permanent.*, invariably, every, all, never, consistently, keep.*, perpetual.*
  almost: about, roughly, around, approximat.*, essentially, close, near, virtually, practically, more or less, some, pretty, rough, basically, kind of, sort of, estimat.*, hardly, barely
  at least: minimum, or more, least, not, no
  at most: maximum, or less/fewer, up to, most, not, no
  more: more, most, above, over, no more/greater/larger than, increase/increases/increased by, at most
  less: below, under, no less/fewer/smaller than, more or less, least squares/square, decrease/decreases/decreased/reduced by, at least
  able: can, cannot, .+[ai]bl[ey], .+bilit(y|ies), divides?, admits?, accepts?, subject, smooth, countably
  by: by, amount, of, as, magnitude, much, times, factor, with, quantity, expression, to within
  2: second, both, pair.*, couple, doubl.*, bi.+, dual
  3: third, thirds, tri.+, cub.+, threefold, ternary, 3d, threes, trio
  4: fourth, quad.+, quart.+, tetra.+, fourfold, fours, 4d
  5: fifth, penta.+, quint.+, fives, fivefold
  6: sixth, hexa.+, sixes
  7: seventh, hepta.+, sevens, sevenths
  8: eighth, octa.+, eights, eighths
  9: ninth, nines, ninths
  10: tenth, tenths, deca.+, dozens, tenfold, decimal
  12: dozen, dodeca.+
  16: hexadecimal
  20: twenties, icosa.+
  100: percent.*, cent.*, hundredth, hundredths
  1000: millenni.+, kilo.*, thousandth, thousandths
  1000000: millionth, millionths, mega.*
  1/10: decimal
# Words with no meaning of their own to lose.
grammar: >-
  the, a, an, of, to, in, on, at, by, for, with, from, as, into, onto, is, are, was, were, be, been, being, am, has, have, had,
  having, do, does, did, will, would, shall, it, its, they, them, their, we, us, our, you, your, he, she, him, his, her, i, me, my,
  this, that, these, those, which, who, whom, whose, what, there, then, and, so, such, ones, up, out, 's, 're, 've, 'll, 'd, 'm,
  let, than, how, just, also, very, get, gets, got, go, goes, going, make, makes, made, take, takes, way, well, own, much, many, more, most
