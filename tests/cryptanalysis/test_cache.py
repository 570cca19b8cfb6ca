import pytest

from toolkit.cryptanalysis import cache


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Loads an index as a new process would. Returns it and the steps that were shown."""
    monkeypatch.setattr(cache, "user_cache_path", lambda name: tmp_path / "cache")

    def load(content):
        def build():
            yield "building"
            return content

        monkeypatch.setattr(cache, "_loaded", {})
        steps = list(cache.cached("x", build, bytes))
        return cache.finished(cache.cached("x", build, bytes)), steps

    return load


def test_an_index_is_built_once_and_shows_its_steps(load):
    assert load(b"a\nb") == (b"a\nb", ["building", ""])
    assert load(b"other") == (b"a\nb", [])


@pytest.mark.parametrize(
    "damage", [lambda x: x[:-1], lambda x: x[:-1] + b"!", lambda x: b"", lambda x: b"y" + x[1:]]
)
def test_a_damaged_index_is_rebuilt(load, tmp_path, damage):
    load(b"first")
    (path,) = (tmp_path / "cache").iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert load(b"second")[0] == load(b"third")[0] == b"second"


def test_a_folder_that_cannot_be_made_only_costs_time(load, tmp_path):
    (tmp_path / "cache").write_bytes(b"a file")
    assert [load(b"first")[0], load(b"second")[0]] == [b"first", b"second"]
