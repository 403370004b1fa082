# The default system's corpus, through Moses's own programs: see docs/moses.md.
# Say where they are with MOSES_ROOT and MOSES_TOOLS, or here:
#   moses: {root: ~/mosesdecoder, tools: [~/mgiza/mgizapp/bin, ~/mgiza/mgizapp/scripts]}
source: en
target: ar
train:
  - ../corpora/en-ar/*.tsv
  - ../corpora/en-ar/lexicon/*.tsv
dev: ../corpora/en-ar/held-out/dev*.tsv
test: [../corpora/en-ar/held-out/test.tsv, ../corpora/en-ar/held-out/test-passages.tsv]
lm: {order: 5, classes: 0}
phrases: {smoothing: good-turing}
backends:
  lm: lmplz        # or irstlm
  align: mgiza     # or giza, fast_align
  phrases: moses
  decode: moses    # or moses2
