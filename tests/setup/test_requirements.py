"""What a plain install may bring, now and after any dependency's next release."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PLAIN = {one.name: one for one in map(Requirement, PYPROJECT["project"]["dependencies"])}


def test_every_requirement_is_bounded_on_both_sides():
    extras = PYPROJECT["project"]["optional-dependencies"].values()
    others = [*PYPROJECT["build-system"]["requires"], *(line for extra in extras for line in extra)]
    unbounded = [
        one.name
        for one in (*PLAIN.values(), *map(Requirement, others))
        if not {">=", "<"} <= {bound.operator for bound in one.specifier}
    ]
    assert unbounded == ["storystitch"]


def test_all_that_the_source_imports_is_required():
    imported = set()
    for file in (ROOT / "src").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = node.module if isinstance(node, ast.ImportFrom) else node.names[0].name
                imported.add(module.partition(".")[0])
    providers = packages_distributions()
    unmet = {
        module
        for module in imported - sys.stdlib_module_names - {"storystitch", "_typeshed"}
        if PLAIN.keys().isdisjoint(map(canonicalize_name, providers.get(module, ())))
    }
    assert unmet == {"collatex", "distributed", "flair"}  # The extras.


@pytest.mark.parametrize("version", ["0.23.1", "0.23.2", "1.0.0"])
def test_the_tokenizers_that_lose_text_or_offsets_are_kept_out(version):
    assert version not in PLAIN["tokenizers"].specifier
