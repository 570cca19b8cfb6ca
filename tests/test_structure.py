"""What import-linter and mypy cannot see: circles between modules, and tables that must agree."""

import ast
from graphlib import TopologicalSorter

import pytest
from helpers import ROOT

from toolkit.core.options import declarations
from toolkit.core.settings import SETTINGS
from toolkit.kinds.options import OPTIONS
from toolkit.kinds.registry import KINDS


def source_files():
    for folder, package in (("toolkit", "toolkit"), ("encodings", "toolkit.encodings")):
        for path in (ROOT / folder).rglob("*.py"):
            parts = path.relative_to(ROOT / folder).with_suffix("").parts
            if parts[-1] != "__init__":
                yield ".".join([package, *parts]), path


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            yield from (node.module, *(f"{node.module}.{each.name}" for each in node.names))


def test_no_modules_import_each_other_even_lazily_or_for_types():
    files = dict(source_files())
    graph = {module: set(imports_of(path)) & files.keys() for module, path in files.items()}
    assert "toolkit.encodings.order" in graph["toolkit.kinds.alphametic.kind"]
    TopologicalSorter(graph).prepare()  # its error lists the circle


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_the_commands_take_and_name_all_that_a_kind_declares(kind):
    assert declarations(kind.options).keys() <= OPTIONS.keys(), "add its options to kinds/options.py"
    assert kind.name in OPTIONS["kind"].help
    names = [encoding.name for encoding in kind.encodings()]
    assert len(names) == 1 or all(name in SETTINGS["encoding"].help for name in names)
