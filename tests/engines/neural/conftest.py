import pytest


@pytest.fixture(scope="session")
def torch():
    """Tiny networks run fastest on one thread, and other tests want the other cores."""
    module = pytest.importorskip("torch", reason="the neural extra is not installed")
    module.set_num_threads(1)
    return module
