# Everyday sentences and mathematics, for comparing engines. The data is kept beside the checkout:
# see docs/neural.md.
source: en
target: ar
train:
  - ../data/en-ar/general-tatoeba.tsv.gz
  - ../data/en-ar/math-*
  - {path: ../data/en-ar/mt-onemathbook.tsv.gz, limit: 12000}
dev:
  - ../data/en-ar/dev-tatoeba.tsv.gz
  - ../data/en-ar/dev-math.tsv.gz
test:
  - ../data/en-ar/test-tatoeba.tsv.gz
  - ../data/en-ar/test-math.tsv.gz
neural: {epochs: 8}
