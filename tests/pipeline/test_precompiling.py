from tarjam.pipeline import precompiling
from tarjam.smt.decode import workspace


def test_the_empty_model_compiles_the_search_that_a_trained_one_uses(toy):
    toy.translate(["The real curve gives a knot."])
    used = list(workspace._decode.signatures)
    precompiling.search_nothing()
    assert workspace._decode.signatures == used


def test_no_compiler_starts_once_the_search_is_cached(toy):
    toy.translate(["The real curve gives a knot."])
    with precompiling.compiling_search(is_needed=True) as wait:
        assert wait() is None
