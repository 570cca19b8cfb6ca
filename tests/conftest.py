import os
import shlex
import signal
import sys

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    max_examples=60,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=1500, derandomize=False)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

# A shell's background job ignores Ctrl-C, and the commands that tests interrupt would inherit that.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)

_LONGEST_ID = 200


def pytest_make_parametrize_id(val):
    """pytest puts a test's id in the environment, where Windows allows only 32,767 characters."""
    if isinstance(val, str | bytes) and len(val) > _LONGEST_ID:
        return f"{val[:30]!a}...{len(val)}"
    return None


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """One cache for the whole run, shared by its parallel workers, as indexes are slow to build."""
    base = tmp_path_factory.getbasetemp()
    cache = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache"
    with pytest.MonkeyPatch.context() as patch:
        for name in ("XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
            patch.setenv(name, str(cache))
        yield


class FakeSolvers:
    """Makes backends, in files whose names have spaces."""

    def __init__(self, folder):
        self._folder = folder

    def __call__(self, body, prefix="exec"):
        """From the body of a shell script."""
        if sys.platform == "win32":
            pytest.skip("its fake solver is a POSIX shell script")
        return f"{prefix}:{self._shell_script(self._new_path('solver'), body)}"

    def python(self, body, prefix="exec", name="solver"):
        """From Python, which works on Windows too. `os`, `sys`, `time` and `Path` are imported."""
        path = self._new_path(name)
        source = path.with_suffix(".py")
        source.write_text(f"import os, sys, time\nfrom pathlib import Path\n{body}\n", "utf-8")
        if sys.platform == "win32":
            path = path.with_suffix(".cmd")
            path.write_text(f'@"{sys.executable}" "{source}" %*\n', "oem")
        else:
            self._shell_script(path, f'exec {shlex.join([sys.executable, str(source)])} "$@"')
        return f"{prefix}:{path}"

    def _new_path(self, name):
        return self._folder / f"{name} {len(list(self._folder.iterdir()))}"

    @staticmethod
    def _shell_script(path, body):
        path.write_text(f"#!/bin/sh\n{body}\n", "utf-8")
        path.chmod(0o755)
        return path


@pytest.fixture
def fake_solver(tmp_path):
    return FakeSolvers(tmp_path)
