import random

import pytest
from toy import toy_pairs, write_pairs

# In this domain a "line" is a "raie", and there are things that the toy corpus never mentions.
JARGON = {"line": ("line", "raie"), "proof": ("star", "étoile"), "sum": ("galaxy", "galaxie")}
USUAL = {"line": "droite", "proof": "preuve", "sum": "somme"}


def domain_pairs(count, seed):
    pairs = []
    for source, target in toy_pairs(count * 4, seed):
        if any(word in source for word in JARGON):
            for word, (ours, theirs) in JARGON.items():
                source, target = source.replace(word, ours), target.replace(USUAL[word], theirs)
            pairs.append((source, target))
    return random.Random(seed).sample(sorted(set(pairs)), count)


@pytest.fixture
def astronomy():
    return domain_pairs


@pytest.fixture
def domain_file(tmp_path):
    return write_pairs(tmp_path / "astronomy.tsv", domain_pairs(200, 7))
