# The default system's corpus, with general text from OPUS. `doit train --system en-ar-large`
# downloads it. If you use it, cite Tiedemann (2012), "Parallel Data, Tools and Interfaces in OPUS".
source: en
target: ar
train:
  - ../corpora/en-ar/*.tsv
  - ../corpora/en-ar/lexicon/*.tsv
  # Wikipedia's translated articles, CC BY-SA 4.0. Raise the limit if you have the memory.
  - {opus: wikimedia, version: v20230407, domain: general, limit: 100000}
  # Everyday sentences by tatoeba.org's contributors, CC BY 2.0 FR.
  - {opus: Tatoeba, version: v2023-04-12, domain: general}
dev: ../corpora/en-ar/held-out/dev*.tsv
test: [../corpora/en-ar/held-out/test.tsv, ../corpora/en-ar/held-out/test-passages.tsv]
