from math import inf

import pytest

from toolkit.core.progress import Deadline


@pytest.fixture
def wait(monkeypatch):
    now = [0]
    monkeypatch.setattr("time.monotonic", lambda: now[0])
    return lambda seconds: now.append(now.pop() + seconds)


def test_a_pause_does_not_use_up_the_time(wait):
    deadline = Deadline(10)
    wait(1)
    for _ in range(2):
        deadline.pause()
        wait(20)
    assert deadline.left == 9
    deadline.resume()
    wait(2)
    assert deadline.left == 7 and not deadline.has_passed
    wait(7)
    assert deadline.has_passed


def test_all_the_pauses_together_have_a_limit(wait):
    deadline = Deadline(10)
    for _ in range(2):
        deadline.pause(5)
        wait(4)
        deadline.resume()
    assert deadline.left == 7
    deadline.pause(1)  # a lower limit takes nothing back
    assert deadline.left == 7


def test_no_limit_never_passes(wait):
    deadline = Deadline()
    wait(1e9)
    assert deadline.left == inf
