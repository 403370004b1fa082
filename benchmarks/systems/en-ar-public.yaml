# 2.1 million words of public English-Arabic text, kept beside the checkout: see docs/quality.md.
source: en
target: ar
train:
  - ../data/en-ar/math-*
  - ../data/en-ar/mt-*
  - ../data/en-ar/terms-*
  - ../data/en-ar/general-*
dev:
  - ../data/en-ar/dev-math.tsv.gz
  - ../data/en-ar/dev-mt-textbook.tsv.gz
test:
  - ../data/en-ar/test-math.tsv.gz
  - ../data/en-ar/test-mt-textbook.tsv.gz
  - ../data/en-ar/test-tatoeba.tsv.gz
  - ../data/en-ar/test-flores200-devtest.tsv.gz
