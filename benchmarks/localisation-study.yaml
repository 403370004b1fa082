# English to Tamil software messages, on the public data beside the checkout.
# docs/comparing.md has the command that makes the study's table from this.
source: en
target: ta
train:
  - data/en-ta/tech-*.tsv.gz
  - {path: data/en-ta/generic-*.tsv.gz, domain: general}
dev: data/en-ta/dev.tsv.gz
test: data/en-ta/paper-*.tsv.gz
