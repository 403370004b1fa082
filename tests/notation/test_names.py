from tarjam.notation.names import looks_like_a_word


def test_a_long_run_of_letters_is_judged_at_once():
    assert not looks_like_a_word("w" * 200 + "Ax", ())
    assert looks_like_a_word("meanValue", ())
