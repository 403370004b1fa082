# 200,000 pairs of Europarl. The data is kept beside the checkout: see docs/speed.md.
source: en
target: fr
train: [../data/en-fr/europarl.tsv.gz]
dev: ../data/en-fr/europarl-dev.tsv.gz
test: [../data/en-fr/europarl-test.tsv.gz]
