"""KenLM, as a check from outside on the language models that we write."""

import pytest


def load_kenlm(arpa):
    kenlm = pytest.importorskip("kenlm")
    config = kenlm.Config()
    config.show_progress, config.arpa_complain = False, kenlm.ARPALoadComplain.NONE
    return kenlm.Model(str(arpa), config)
