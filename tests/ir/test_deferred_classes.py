"""Generated classes are made when they are first used, and then are like any others."""

import pickle
import sys
import threading
import time
from types import ModuleType

import pytest

from spvdialect.dialects import spirv
from spvdialect.ir.lazy import import_on_first_use
from spvdialect.ir.registry import Listing, find_op, op_classes
from support.specs import files_for, imported

SOURCE = """
from spvdialect.runtime import deferred, make_on_first_use

made = []

class Root:
    def __init_subclass__(cls, name=""):
        made.append(name)

    def size(self):
        return 1

class _Base(Root, metaclass=deferred, name="base"):
    def size(self):
        return super().size() + 1

class First(_Base, metaclass=deferred, name="first"): ...
class Second(_Base, metaclass=deferred, name="second"): ...

make_on_first_use(__name__)
"""


@pytest.fixture
def module(monkeypatch):
    monkeypatch.setitem(sys.modules, "family", family := ModuleType("family"))
    exec(SOURCE, vars(family))
    return family


def test_a_class_is_made_with_its_bases_and_no_other(module):
    assert {"First", "Second"} <= set(dir(module))
    assert module.made == []
    assert module.First().size() == 2
    assert module.made == ["base", "first"]
    assert module.Second.__base__ is module.First.__base__
    assert type(module.First) is type
    assert pickle.loads(pickle.dumps(module.Second)) is module.Second
    assert not hasattr(module, "Third")


def test_a_star_imports_them(module):
    exec("from family import *", scope := {})
    assert scope["Second"] is module.Second
    assert "_Base" not in scope


def test_threads_get_the_same_class(module):
    found, inside = [], threading.Event()

    class Slow(list):
        def append(self, name):
            inside.set()
            time.sleep(0.05)  # for the others to arrive
            super().append(name)

    module.made = Slow()
    threads = [threading.Thread(target=lambda: found.append(module.First)) for _ in range(4)]
    for thread in threads:
        thread.start()
        inside.wait()
    for thread in threads:
        thread.join()
    assert found == [module.First] * 4
    assert module.made == ["base", "first"]


def test_a_dialect_lists_its_names():
    assert {"IAddOp", "StorageClass", "PointerType"} <= set(spirv.__all__) == set(dir(spirv))


@pytest.mark.parametrize("name", ["", " IAdd", "IAdd:", "IAddOp", "Add", "IAdd: IAddOp\n"])
def test_only_a_whole_key_is_found(name):
    assert find_op(f"spirv.{name}") is None


def test_a_listing_is_a_table():
    listing = Listing("\n    ab: One\n    b: Two\n    ('a: b', 1): Three\n")
    assert [listing.get(key) for key in ("b", ("a: b", 1), "a", 1)] == ["Two", "Three", None, None]
    assert listing.items() == [("ab", "One"), ("b", "Two"), ("('a: b', 1)", "Three")]


def test_a_module_is_imported_at_the_first_dot(module, tmp_path, monkeypatch):
    (tmp_path / "late_hooks.py").write_text("answer = 42")
    monkeypatch.syspath_prepend(tmp_path)
    import_on_first_use("family", hooks="late_hooks")
    assert "late_hooks" not in sys.modules
    assert module.hooks.answer == 42
    assert module.hooks is sys.modules.pop("late_hooks")


@pytest.mark.parametrize("trait", ["constant", "pure", "unheard_of"])
def test_the_index_knows_the_ops_with_a_trait(trait):
    expected = [op for op in op_classes("arith") if trait in op.traits]
    assert list(op_classes("arith", trait)) == expected


def test_classes_that_others_name_and_long_names_load(tmp_path):
    name = "Long" * 30
    spec = f"""
    types: {{Inner: {{}}, Outer: {{parameters: {{inner: InnerType}}}}}}
    ops: {{{name}: {{results: {{result: OuterType}}}}}}
    """
    with imported(files_for(tmp_path, spec)) as package:
        toy = sys.modules[f"{package.__name__}.toy"]
        assert toy.OuterType(toy.InnerType()).inner is toy.InnerType()
        assert find_op(f"toy.{name}") is getattr(toy, f"{name}Op")
