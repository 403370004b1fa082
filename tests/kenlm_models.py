"""KenLM, as a check from outside on the language models that we write."""

import kenlm


def load_kenlm(arpa):
    config = kenlm.Config()
    config.show_progress, config.arpa_complain = False, kenlm.ARPALoadComplain.NONE
    return kenlm.Model(str(arpa), config)
