# English to Tamil, on the software messages beside the checkout: what Moses was trained on.
# No test set is named, so that strings which the products share stay in training, as for Moses.
source: en
target: ta
train: ../data/en-ta/tech-*.tsv.gz
dev: ../data/en-ta/dev.tsv.gz
