# A system of your own. The file's name is the system's, and paths are relative to this file.
# Put sentence pairs in corpora/, two columns to a file, and run `doit train`.
source: en
target: ar
train:
  - ../corpora/*.tsv
  # - {path: ../general/news.tsv, domain: general}  # is selected from, and counts for less

# dev: ../held-out/dev.tsv        # tunes the weights; left out, 5% of the pairs are set aside
# test: [../held-out/test.tsv]    # scored by `doit evaluate`
# monolingual: [../lectures.txt]  # target-language text, for the language model
# glossary: [../terms.tsv]        # terms that win over the model

# lm: {order: 5}                  # words in an n-gram
# phrases: {max_length: 5}        # words on each side of a phrase pair
# decode: {distortion_limit: 6}   # how far the search may jump in the source
# memory: 4GB                     # what does not fit waits on disk
