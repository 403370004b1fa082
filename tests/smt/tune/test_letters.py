from toy import toy_pairs

from tarjam import Translator


def test_a_system_tuned_on_letters_translates(toy_config):
    toy_config.write_text(toy_config.read_text().replace("rounds: 2", "rounds: 2, unit: letter"))
    sources, references = zip(*toy_pairs(20, seed=3), strict=True)
    outputs = Translator.load(toy_config, workdir=toy_config.parent).translate(sources)
    assert sum(map(str.__eq__, outputs, references)) >= 18
