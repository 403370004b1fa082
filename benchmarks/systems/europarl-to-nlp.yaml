# Europarl adapted to MaTOS abstracts, for benchmarks/adaptation.py.
source: en
target: fr
train:
  - {path: ../data/en-fr/europarl.tsv.gz, domain: general}
  - ../data/en-fr/matos-nlp-train.tsv.gz
dev: ../data/en-fr/matos-nlp-dev.tsv.gz
test: [../data/en-fr/matos-nlp-test.tsv.gz]
