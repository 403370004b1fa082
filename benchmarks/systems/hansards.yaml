# For `doit benchmark align --gold ...`. The data is kept beside the checkout: see docs/speed.md.
source: en
target: fr
train: [../data/align/hansards-train.tsv.gz]
