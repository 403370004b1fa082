"""A small Marian model that is built here, and t5-small from the model hub."""

import json
import shutil
from pathlib import Path
from unittest.mock import Mock

import pytest
from documents.latex.test_cases import check_rules
from latex_documents import CASES, needs_tex, read, render
from toy import toy_pairs, write_pairs, write_toy_system

from tarjam import Translator
from tarjam.core.errors import TarjamError
from tarjam.documents.latex.typeset import typeset

T5 = "google-t5/t5-small"
FRENCH = Path(__file__).parents[2] / "documents/latex/french"


@pytest.fixture(scope="module")
def marian(torch, tmp_path_factory):
    """An untrained model laid out as OPUS-MT's are, with a tag for each target language."""
    import sentencepiece
    import transformers

    folder = tmp_path_factory.mktemp("marian")
    lines = [line.replace("$", "") + " X1 X2" for pair in toy_pairs(200) for line in pair]
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(lines),
        model_prefix=str(folder / "joint"),
        model_type="bpe",
        vocab_size=300,
        hard_vocab_limit=False,
        character_coverage=1.0,
        minloglevel=2,
    )
    spm = str(folder / "joint.model")
    pieces = sentencepiece.SentencePieceProcessor(spm)
    learned = pieces.id_to_piece(list(range(3, len(pieces))))
    words = ["</s>", "<unk>", *learned, ">>fra<<", ">>ita<<", "<pad>"]
    (folder / "vocab.json").write_text(json.dumps({word: n for n, word in enumerate(words)}))
    transformers.MarianTokenizer(spm, spm, str(folder / "vocab.json")).save_pretrained(folder)
    sizes = {"layers": 1, "attention_heads": 4, "ffn_dim": 64}
    torch.manual_seed(0)
    config = transformers.MarianConfig(
        vocab_size=len(words),
        d_model=64,
        dropout=0.0,
        init_std=0.1,
        scale_embedding=True,
        pad_token_id=len(words) - 1,
        decoder_start_token_id=len(words) - 1,
        **{f"{side}_{key}": n for side in ("encoder", "decoder") for key, n in sizes.items()},
    )
    transformers.MarianMTModel(config).save_pretrained(folder)
    return folder


def system_with(folder, settings):
    config = write_toy_system(folder)
    config.write_text(config.read_text() + settings)
    return config


def test_adapt_fine_tunes_a_marian_model_until_it_knows_the_toy_language(marian, tarjam, tmp_path):
    shutil.copytree(marian, tmp_path / "mine")
    config = system_with(
        tmp_path, "pretrained: mine\nneural: {epochs: 10, fine_tuning_rate: 0.005}"
    )
    corpus = write_pairs(tmp_path / "notes.tsv", toy_pairs(400, seed=5))
    arguments = "--system", config, "--workdir", tmp_path, "--engine", "pretrained"
    done = tarjam("adapt", "--corpus", corpus, *arguments)
    assert done.status == 0, done.err
    assert "fine-tuned on 399 pairs" in done.out
    translator = Translator.load(config, engine="pretrained", workdir=tmp_path)
    assert translator.engine.network.prefix == ">>fra<< "
    sources, references = zip(*toy_pairs(40, seed=9), strict=True)
    assert sum(map(str.__eq__, translator.translate(sources), references)) >= 38
    assert translator.engine.handed_over.total() <= 2


def test_a_gpu_that_ctranslate2_cannot_use_is_passed_over(marian, tmp_path, monkeypatch):
    import ctranslate2

    from tarjam.engines.neural.pretrained import Pretrained, convert, load_original

    def without_cublas(folder, device, real=ctranslate2.Translator):
        failure = RuntimeError("Library libcublas.so.12 is not found or cannot be loaded")
        return real(folder) if device == "cpu" else Mock(translate_batch=Mock(side_effect=failure))

    convert(*load_original(str(marian)), "", False, tmp_path)
    monkeypatch.setattr(ctranslate2, "get_cuda_device_count", lambda: 1)
    monkeypatch.setattr(ctranslate2, "Translator", without_cublas)
    assert len(Pretrained(tmp_path, None, beam=1).search(["The curve."], 1)) == 1


def test_a_model_that_lacks_the_target_language_is_refused(marian):
    from tarjam.engines.neural.pretrained import load_original, prefix_for

    with pytest.raises(TarjamError, match="en to ar"):
        prefix_for(*load_original(str(marian)), "en", "ar")


def test_a_models_own_code_is_never_run(torch, tmp_path):
    (folder := tmp_path / "mine").mkdir()
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    facts = {"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}
    (folder / "config.json").write_text(json.dumps(facts))
    with pytest.raises(TarjamError, match="own code is never run"):
        Translator.load(
            system_with(tmp_path, "pretrained: mine"), engine="pretrained", workdir=tmp_path
        )
    assert not (tmp_path / "ran").exists()


@pytest.fixture(scope="module")
def t5(torch, tmp_path_factory):
    from huggingface_hub import snapshot_download

    try:
        snapshot_download(T5, allow_patterns=["*.json", "*.model", "*.safetensors"])
    except OSError:
        pytest.skip(f"{T5} cannot be downloaded")
    folder = shutil.copytree(FRENCH, tmp_path_factory.mktemp("t5") / "french")
    config = folder / "en-fr.yaml"
    config.write_text(f"{config.read_text()}\npretrained: {T5}\n")
    return Translator.load(config, engine="pretrained", workdir=folder)


def test_t5_writes_french_around_formulae_and_spans(t5):
    (output,) = t5.translate([r"The house $h$ is \emph{very small}."])
    assert output == r"La maison $h$ est \emph{très petite}."


@needs_tex
@pytest.mark.parametrize("case", CASES[::9], ids=lambda path: path.stem)
def test_a_case_goes_into_french_with_t5_and_compiles(t5, case):
    document = read(case)
    rendering = render(document, t5, "fr")
    check_rules(document, rendering)
    assert typeset(rendering, "pdflatex", once=True).fault is None
