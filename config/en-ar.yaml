# English to Arabic, from the model-written corpus that comes with tarjam.
# Paths are relative to this file. docs/config.md lists every key.
source: en
target: ar
train:
  - ../corpora/en-ar/*.tsv            # sentences, a file for each subject
  - ../corpora/en-ar/lexicon/*.tsv    # terms, names and general words
treebank: ../corpora/en/treebank.conllu.gz  # teaches the English parser
dev: ../corpora/en-ar/held-out/dev*.tsv  # tunes the weights
# `doit evaluate` scores these.
test: [../corpora/en-ar/held-out/test.tsv, ../corpora/en-ar/held-out/test-passages.tsv]
pairs: [../corpora/meaning/dev.tsv, ../corpora/meaning/test.tsv]
tune: {rounds: 3}
lm: {order: 3, class_order: 4}  # higher orders take three times the disk, for under half a BLEU point
decode: {pop_limit: 60}  # within the constraints of the parse, a wider search finds no more
