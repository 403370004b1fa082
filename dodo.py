"""The project's tasks: a task for each verb, and one for each stage of training.

stage           needs                  makes
train:clean                            the pairs that are fit to learn from
train:parse                            the English tagger and parser, from a treebank
train:tokenise  clean parse            tokens, with formulae masked
train:lm        tokenise               the language model
train:classes   tokenise               a second one, over word classes
train:align     tokenise               links between words
train:phrases   align                  the phrase and reordering tables
train:select                           the general pairs to keep, where a corpus is general
train:tune      lm classes phrases     the weights
train:publish   tune                   models/<system>/, ready to translate

doit list --all --status      which stages are up to date
doit train:lm system=en-fr    run up to one
doit -a -s train:align        run one again
doit info train:phrases       find its files
doit -n 2 train               run two at a time
doit clean train              remove their files
"""

from tarjam.tasks import DOIT_CONFIG, task_verbs

__all__ = ["DOIT_CONFIG", "task_verbs"]
