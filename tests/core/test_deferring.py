import sys

import pytest

from toolkit.core.deferring import deferred


def test_a_module_is_imported_by_the_first_call(tmp_path, monkeypatch):
    (tmp_path / "late_package").mkdir()
    (tmp_path / "late_package" / "late.py").write_bytes(b"def pair(first, module): return first, module\n")
    monkeypatch.syspath_prepend(tmp_path)
    (late,) = deferred("late_package", "late")
    pair = late.pair
    assert "late_package.late" not in sys.modules
    assert pair(1, module=2) == (1, 2)


def test_it_does_not_pass_for_a_wrapper():
    (module,) = deferred("toolkit.core", "text")
    with pytest.raises(AttributeError):
        _ = module.__wrapped__
