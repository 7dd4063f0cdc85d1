"""An override of a private method fails silently if its library renames it; `_fatal_error` would then show cards."""

import ast
import inspect
import re

import asyncssh
import pytest
import textual
from textual.app import App
from textual.css.stylesheet import Stylesheet
from textual.screen import Screen

from sabacc_tui.ui import compat
from tests.helpers import ROOT

SOURCES = sorted((ROOT / "sabacc_tui").rglob("*.py"))


def private(names):
    return {name for name in names if name.startswith("_") and not name.endswith("__")}


def borrowed(file):
    """The private attributes that a file takes from something other than `self`."""
    nodes = [node for node in ast.walk(ast.parse(file.read_text("utf-8"))) if isinstance(node, ast.Attribute)]
    return private(node.attr for node in nodes if ast.unparse(node.value) not in ("self", "cls"))


def attributes_of(library):
    text = "\n".join(file.read_text("utf-8") for file in ROOT.joinpath(library.__path__[0]).rglob("*.py"))
    return set(re.findall(r"(?:self\.|def )(_\w+)", text))


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (compat.SharedStylesheet, Stylesheet),
        (compat.CompatApp, App),
        (compat.CompatScreen, Screen),
    ],
)
def test_each_private_method_that_we_override_is_still_there(ours, theirs):
    overrides = private(name for name, value in vars(ours).items() if inspect.isfunction(value))
    assert overrides
    for name in overrides:
        mine, original = (list(inspect.signature(getattr(kind, name)).parameters) for kind in (ours, theirs))
        assert mine == original


def test_each_private_name_that_we_use_is_still_there():
    used = private(re.findall(r"\.(_\w+)", inspect.getsource(compat))) - {"_laid_out", "_styles_cache", "_xterm_parser"}
    assert used <= attributes_of(textual)
    on_connections = set().union(*(borrowed(file) for file in SOURCES if file.parent.name == "ssh"))
    assert on_connections and on_connections <= attributes_of(asyncssh)


def test_only_one_file_uses_private_textual():
    theirs = attributes_of(textual)
    for file in SOURCES:
        if file.name != "compat.py":
            text = file.read_text("utf-8")
            nodes = list(ast.walk(ast.parse(text)))
            ours = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)}
            attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
            ours |= {node.attr for node in attributes if isinstance(node.ctx, ast.Store)}
            used = private(node.attr for node in attributes if ast.unparse(node.value) != "os") - ours
            assert "textual._" not in text and ("textual" not in text or not used & theirs), file
