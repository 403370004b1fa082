# Europarl adapted to MaTOS abstracts, for benchmarks/adaptation.py.
source: en
target: fr
train:
  - {path: ../data/en-fr/europarl.tsv.gz, domain: general}
  - ../data/en-fr/matos-earth-train.tsv.gz
dev: ../data/en-fr/matos-earth-dev.tsv.gz
test: [../data/en-fr/matos-earth-test.tsv.gz]
