"""Label English sentences for the treebank, with spaCy and the corrections below.

    python corpora/en/label.py corpora/en-ar/proofs.tsv | gzip >> corpora/en/treebank.conllu.gz

../README.md says what to install. spaCy misreads formulae, so it is shown ordinary words instead.
"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tarjam.core import files
from tarjam.corpus.masked import words_of
from tarjam.languages.moses import unescape
from tarjam.languages.preprocessor import Preprocessor
from tarjam.languages.sides import tokeniser_for

STAND_INS = {"@term@": "X", "@literal@": "X", "@number@": "12", "@reference@": "3", "@-@": "-"}
STAND_INS |= {"@/@": "/", "@statement@": "X", "@display@": "X"}
CLAUSES = ("@statement@", "@display@")
OPENS_CLAUSE = """if then that since because so hence thus therefore when whenever where while
unless whether but although suppose assume until iff provided whence whereas otherwise clearly now
also moreover furthermore consequently similarly once why either say though"""
AFTER_NOUN = "is are was were has have holds hold implies gives means yields be can must does shows"
ORDERS = ("round", "approximate", "factor", "bound", "square", "double", "halve", "color", "graph")
OBJECTS = ("the", "a", "an", "each", "this", "your", "@number@", "@term@")
RENAMED = {
    "nsubjpass": "nsubj:pass", "csubjpass": "csubj", "auxpass": "aux:pass", "dobj": "obj",
    "poss": "nmod:poss", "relcl": "acl:relcl", "neg": "advmod", "oprd": "xcomp", "acomp": "xcomp",
    "attr": "xcomp", "prt": "compound:prt", "npadvmod": "obl", "predet": "det", "preconj": "cc",
    "dative": "iobj", "quantmod": "advmod", "intj": "advmod", "meta": "dep", "ROOT": "root",
    "prep": "obl", "agent": "obl", "pobj": "obl", "pcomp": "obl", "nmod": "compound",
}  # fmt: skip
NOUNS = ("NOUN", "PROPN", "PRON", "NUM", "SYM", "DET")


@dataclass
class Word:
    text: str
    tag: str
    form: str
    head: int  # -1 for the root
    relation: str


def sentences_of(paths: Sequence[Path]) -> list[list[str]]:
    lines = [line.split("\t")[0] for path in paths for line in files.stream_lines(path)]
    words = words_of(lines, tokeniser_for("en", "ar"))
    text = Preprocessor.learn(words, "en", is_source=True).apply(words)
    return [[text.words[word] for word in row] for row in text.lines.rows()]


def clauses_in(tokens: Sequence[str]) -> set[int]:
    """Return where a formula is read as a clause ("if x > 0"), not as a noun ("for all x > 0")."""
    found: set[int] = set()
    last = -1
    for at, token in enumerate(tokens):
        if token not in CLAUSES:
            continue
        before = tokens[at - 1] if at else "then"
        after = tokens[at + 1] if at + 1 < len(tokens) else "."
        is_listed = before in (",", "and", "or", ";") and (last in found or at - last > 3)
        if (before in OPENS_CLAUSE.split() or is_listed) and after not in AFTER_NOUN.split():
            found.add(at)
        last = at
    return found


def shown(tokens: Sequence[str]) -> tuple[list[str], list[int]]:
    """Return the words that spaCy is shown, and the token that each stands for."""
    words, origins, clauses = [], [], clauses_in(tokens)
    for at, token in enumerate(tokens):
        said = ["it", "exists"] if at in clauses else [STAND_INS.get(token) or unescape(token)]
        said = ["can", "not"] if token == "cannot" else said
        words += said
        origins += [at] * len(said)
    is_order = tokens[0] in ORDERS and tokens[-1] == "." and tokens[1] in OBJECTS
    if is_order and tokens[2] not in AFTER_NOUN.split():
        words[0] = "take"  # spaCy reads these imperatives as nouns
    words[0] = words[0][0].upper() + words[0][1:]
    return words, origins


def collapsed(tokens: Sequence[str], words: Sequence[Word]) -> list[Word] | None:
    """Put each token back in place of its stand-ins. None if spaCy took those apart."""
    origins, result = shown(tokens)[1], {}
    for at, word in enumerate(words):
        origin, head = origins[at], origins[word.head] if word.head >= 0 else -1
        if head != origin and (origin not in result or word.text == "exists"):
            if origin in result:
                return None
            result[origin] = Word(tokens[origin], word.tag, word.form, head, word.relation)
    if len(result) < len(tokens):
        return None
    for at, word in result.items():
        if word.text in ("@term@", "@literal@", *CLAUSES):
            word.tag, word.form = "SYM", "CLAUSE" if at in clauses_in(tokens) else "TERM"
        elif word.text in ("@number@", "@reference@"):
            word.tag, word.form = "NUM", "CD"
    return list(result.values())


def children(words: Sequence[Word], head: int, *relations: str) -> list[int]:
    return [
        at
        for at, word in enumerate(words)
        if word.head == head and (not relations or word.relation in relations)
    ]


def promote(words: Sequence[Word], child: int, head: int, relation: str) -> None:
    """Make a child the head of its own head, and of all its siblings."""
    for sibling in children(words, head):
        words[sibling].head = child
    words[child].head, words[child].relation = words[head].head, words[head].relation
    words[head].head, words[head].relation = child, relation


def universal(words: list[Word]) -> list[Word]:
    """Turn spaCy's scheme into Universal Dependencies, where content words are the heads."""
    for word in words:  # every conjunct depends on the first
        while word.relation == "conj" and words[word.head].relation == "conj":
            word.head = words[word.head].head
    for at, word in enumerate(words[1:], 1):  # in "the margin X", the noun is the head
        noun = words[at - 1]
        if word.form == "TERM" and noun.head == at and noun.tag in ("NOUN", "PROPN"):
            promote(words, at - 1, at, "appos")
    predicates = _with_copulas(words)
    for at in reversed(range(len(words))):
        if objects := children(words, at, "pobj") or children(words, at, "pcomp"):
            _under_its_object(words, at, objects[0])
    for copula, predicate in predicates.items():
        while words[predicate].head != copula and words[predicate].relation in ("case", "mark"):
            predicate = words[predicate].head
        if words[predicate].head == copula:
            promote(words, predicate, copula, "cop")
    for at, word in enumerate(words):
        if word.relation == "ccomp" and at < word.head and words[word.head].head < 0:
            earlier, later = at, word.head  # spaCy heads "A; B" by B
            words[earlier].head, words[earlier].relation = -1, "ROOT"
            words[later].head, words[later].relation = earlier, "parataxis"
    for at, word in enumerate(words):
        if word.relation == "cc" and word.head < at:
            first = words[word.head].head if words[word.head].relation == "conj" else word.head
            following = [other for other in children(words, first, "conj") if other > at]
            word.head = following[0] if following else word.head
        elif word.relation == "attr" and children(words, word.head, "expl"):
            word.relation = "nsubj"
        elif word.relation == "aux" and word.form == "TO":
            word.relation = "mark"
        elif word.relation == "nummod" and word.head < at:
            word.relation = "appos"  # Theorem 3
    for word in words:
        word.relation = {"of": "nmod", "by": "obl:agent"}.get(word.relation) or RENAMED.get(
            word.relation, word.relation
        )
    return _with_punctuation(words)


def _with_copulas(words: Sequence[Word]) -> dict[int, int]:
    found = {}
    for at, word in enumerate(words):
        is_be = word.text.lower() in ("is", "are", "was", "were", "be", "been", "being", "am")
        if (is_be or word.tag == "AUX") and not children(words, at, "expl"):
            places = [place for place in children(words, at, "prep") if is_be and place > at]
            others = children(words, at, "ccomp", "xcomp")
            if predicates := children(words, at, "acomp", "attr") or places[: not others]:
                found[at] = predicates[-1]
    return found


def _under_its_object(words: Sequence[Word], at: int, child: int) -> None:
    is_clause = words[child].relation == "pcomp" and words[child].tag in ("VERB", "AUX")
    if words[at].form in ("VBG", "VBN") and words[at].relation != "prep":
        words[child].relation = "dobj"
        return
    promote(words, child, at, "mark" if is_clause else "case")
    word = words[child]
    if word.relation in ("prep", "agent", "dative"):
        head = words[word.head]
        of_noun = head.tag in NOUNS and head.form != "CLAUSE"
        if is_clause:
            word.relation = "acl" if of_noun else "advcl"
        else:
            word.relation = "by" if word.relation == "agent" else "of" if of_noun else "obl"


def _with_punctuation(words: list[Word]) -> list[Word]:
    """Attach each sign to the top of the phrase that it opens or closes, so that no arcs cross."""

    def ancestors(at: int) -> list[int]:
        return [at, *ancestors(words[at].head)] if at >= 0 else []

    spoken = [at for at, w in enumerate(words) if w.relation != "punct" or children(words, at)]
    for at, word in enumerate(words):
        if at in spoken:
            continue
        left = ancestors(max((other for other in spoken if other < at), default=-1))
        right = ancestors(min((other for other in spoken if other > at), default=-1))
        closed, opened = [a for a in left if a not in right], [a for a in right if a not in left]
        closes = word.text in (")", "&#93;", "@-@") and closed
        word.head = (closed if closes else opened or closed)[-1]
    return words


def is_plausible(words: Sequence[Word]) -> bool:
    """A sentence with a full stop and no verb has had its verb read as a noun."""
    has_verb = any(word.form in ("VB", "VBZ", "VBP", "VBD", "MD", "CLAUSE") for word in words)
    has_subjects = all(len(children(words, at, "nsubj")) < 2 for at in range(len(words)))
    is_tree = len(children(words, -1)) == 1
    is_caption = words[-1].text != "." or any(word.text == ":" for word in words)
    is_correlative = len(words) > 1 and words[1].form in ("JJR", "RBR")
    return is_tree and has_subjects and (has_verb or is_caption or is_correlative)


def parsed(sentences: Sequence[Sequence[str]]) -> Iterator[list[Word]]:
    import spacy
    from spacy.tokens import Doc

    model = spacy.load("en_core_web_trf", exclude=["ner", "lemmatizer"])
    texts = (shown(tokens)[0] for tokens in sentences)
    docs = (
        Doc(model.vocab, words, sent_starts=[True] + [False] * (len(words) - 1)) for words in texts
    )
    for doc in model.pipe(docs, batch_size=32):
        yield [
            Word(t.text, t.pos_, t.tag_, t.head.i if t.head.i != t.i else -1, t.dep_) for t in doc
        ]


def labelled(tokens: Sequence[str], raw: Sequence[Word]) -> str:
    """Return a sentence in CoNLL-U, or nothing if its labels cannot be right."""
    words = collapsed(tokens, raw)
    if not words or not is_plausible(words):
        return ""
    rows = (
        f"{at}\t{w.text}\t_\t{w.tag}\t{w.form}\t_\t{w.head + 1}\t{w.relation}\t_\t_\n"
        for at, w in enumerate(universal(words), 1)
    )
    return "".join(rows) + "\n"


if __name__ == "__main__":
    found = sentences_of([Path(name) for name in sys.argv[1:]])
    sys.stdout.writelines(map(labelled, found, parsed(found)))
