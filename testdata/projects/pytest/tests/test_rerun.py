from pathlib import Path

import pytest


def first_try(name):
    """True once for each name, so that a test fails and then passes when it is rerun."""
    marker = Path(f"tried-{name.encode().hex()}")
    is_first = not marker.exists()
    marker.touch()
    return is_first


def test_steady():
    pass


@pytest.mark.parametrize("name", ["with spaces", "[brackets] (a+b)", "GET /cart/items", "\"quoted\" 'twice'", "crème 名"])
def test_names(name):
    assert not first_try(name)


class TestCart:
    @pytest.mark.parametrize("name", ["eu/de-1.5"])
    def test_über(self, name):
        assert not first_try(name)
