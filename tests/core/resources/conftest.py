import random

import pytest
from toy import toy_pairs, write_pairs, write_toy_system


def varied_pairs(count, seed):
    """Toy pairs with a long tail of made-up words, so that most n-grams and phrases are rare."""
    generator = random.Random(seed)

    def with_tail(source, target):
        words = [int(generator.paretovariate(0.5)) % 5000 for _ in range(generator.randrange(9))]
        spelt = [str(word).translate(str.maketrans("0123456789", "bdfgklmnpr")) for word in words]
        theirs = [f"{word}ette" for word in spelt if generator.random() < 0.9]
        ours = [f"{word}ish" for word in spelt]
        return " ".join([source[:-1], *ours, "."]), " ".join([target[:-1], *theirs, "."])

    return [with_tail(*pair) for pair in toy_pairs(count, seed)]


@pytest.fixture(scope="session")
def large_config(tmp_path_factory):
    """A system that is many times larger than its memory, with a field to adapt to."""
    folder = tmp_path_factory.mktemp("large")
    config = write_toy_system(folder)
    write_pairs(folder / "general.tsv", varied_pairs(6000, 3))
    corpora = "train: [train.tsv, {path: general.tsv, domain: general}]"
    text = config.read_text().replace("train: [train.tsv]", corpora)
    config.write_text(f"{text}adapt: {{methods: [select, weight], share: 0.9}}\nmemory: 10MB\n")
    return config


@pytest.fixture(scope="session")
def sides(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sides")
    for name, lines in zip(("en", "fr"), zip(*varied_pairs(6000, 4), strict=True), strict=True):
        (folder / name).write_text("".join(f"{line}\n" for line in lines))
    return folder / "en", folder / "fr"
