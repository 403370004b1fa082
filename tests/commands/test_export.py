import shutil


def test_the_exported_text_decodes_as_the_compiled_model_does(tarjam, toy_config, tmp_path):
    def decoded(folder):
        line = "the real curve gives a short sum"
        words = tarjam("decode", "-f", folder / "moses.ini", "-output-hypo-score", stdin=line).out
        return round(float(words.split()[0]), 2), words.split()[1:]

    assert tarjam("export", "--system", toy_config, "--workdir", tmp_path).status == 0
    (model,) = tmp_path.glob("models/toy/model-*")
    text = shutil.copytree(model, tmp_path / "text", ignore=shutil.ignore_patterns("*.compiled"))
    assert decoded(text) == decoded(model) and "courbe" in decoded(text)[1]
