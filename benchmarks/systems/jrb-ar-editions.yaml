# Judeo-Arabic from real editions. The data is kept beside the checkout: see docs/transliteration.md.
source: jrb
target: ar
unit: character
train: ../data/jrb-ar/train.tsv.gz
dev: ../data/jrb-ar/dev.tsv.gz
test:
  - ../data/jrb-ar/test-beliefs.tsv.gz
  - ../data/jrb-ar/test-mishna.tsv.gz
monolingual: ../data/jrb-ar/classical.ar.txt.gz
code_switch: ../data/jrb-ar/codeswitch-train.tsv.gz
