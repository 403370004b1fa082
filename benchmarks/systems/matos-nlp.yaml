# Abstracts on language processing. The data is kept beside the checkout: see docs/speed.md.
source: en
target: fr
train: [../data/en-fr/matos-nlp-train.tsv.gz]
dev: ../data/en-fr/matos-nlp-dev.tsv.gz
test: [../data/en-fr/matos-nlp-test.tsv.gz]
