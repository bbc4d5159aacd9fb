"""The library leaves the process as it found it, and frees what was dropped."""

import gc
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

import spvdialect
from spvdialect.dialects import spirv
from spvdialect.ir import ArrayAttr, IntegerAttr, StringAttr, SymbolRefAttr, i32
from spvdialect.ir.constraints import Constraint
from spvdialect.ir.memo import memoized
from spvdialect.passes import PassManager
from spvdialect.rewrite import apply_patterns, pattern
from spvdialect.rewrite.conversion import Conversion
from support.extremes import shader

SUM = shader("%r = spirv.IAdd %in, %one : i32")


def settings():
    return sys.getrecursionlimit(), gc.isenabled()


def test_a_users_code_runs_under_the_users_settings():
    seen, module = [], spvdialect.parse(SUM)

    def convert(conversion, op, *operands):
        seen.append(settings())
        return operands[0]

    manager = PassManager("canonicalize", after_each=lambda *_: seen.append(settings()))
    manager.add(lambda root: seen.append(settings()))
    manager.run(module)
    apply_patterns(module, [pattern(spirv.IAddOp)(lambda *_: seen.append(settings()))])
    Conversion({spirv.IAddOp: convert}).run(module)
    assert seen == [settings()] * 5


def test_endless_recursion_in_a_pass_is_an_exception():
    def endless(root):
        return sum(endless(op) for op in root.walk())

    with pytest.raises(RecursionError):
        PassManager(endless).run(spvdialect.parse(SUM))


def test_values_are_freed_with_their_parts_whatever_was_asked_of_them():
    constraint, same = Constraint("any", lambda x: True), memoized(lambda *values: values)
    kept = spirv.ArrayType(i32, 70_001)
    value, references = StringAttr("freed"), []
    for _ in range(50):
        value = ArrayAttr([value])
        assert constraint[value] and same(value) == (value,) and same(kept, value, 1)[1] is value
        references.append(weakref.ref(value))
    del value
    gc.collect()
    assert not any(reference() for reference in references)
    assert spirv.ArrayType(i32, 70_001) is kept


def test_a_name_is_one_instance_however_it_is_made():
    class Word(str):
        pass

    for name in ("a", "a" * 100):
        assert StringAttr(name) is StringAttr(Word(name)) is StringAttr(value=name)
        assert SymbolRefAttr(name, []) is SymbolRefAttr(name)
    short, long = SymbolRefAttr("b" * 100), SymbolRefAttr("c" * 100, ())
    assert (short.weight, short.nested) == (long.weight, ())


def test_a_recursive_struct_is_freed():
    struct = spirv.StructType.recursive("Link")
    pointer = spirv.PointerType(struct, spirv.StorageClass.PhysicalStorageBuffer)
    struct.complete(spirv.StructType([pointer, i32], name="Link"))
    assert "struct<Link>" in str(pointer)
    reference = weakref.ref(struct)
    del struct, pointer
    gc.collect()
    assert reference() is None


def test_threads_get_one_instance_while_others_die():
    def intern(_):
        for number in range(4000):
            value = IntegerAttr(90_000 + number % 3, i32)
            if value is not IntegerAttr(value.value, i32):
                return False
            del value
        return True

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert all(pool.map(intern, range(4)))
    finally:
        sys.setswitchinterval(interval)


def test_threads_may_be_the_first_to_load_anything():
    script = """if True:
        import sys, spvdialect
        from concurrent.futures import ThreadPoolExecutor
        sys.setswitchinterval(1e-5)
        text = sys.stdin.read()
        def work(number):
            if number % 2:
                from spvdialect.dialects import spirv
                spirv.IAddOp, spirv.StorageClass.Function
            return str(spvdialect.deserialize(spvdialect.serialize(spvdialect.parse(text))))
        with ThreadPoolExecutor(8) as pool:
            assert len(set(pool.map(work, range(8)))) == 1
    """
    subprocess.run([sys.executable, "-c", script], input=SUM, text=True, check=True)


def test_a_dropped_module_leaves_no_constant_or_type():
    pair = "!spirv.array<2 x i32, stride=808>"
    text = shader(f"""%k = spirv.Constant [81001 : i32, 81002 : i32] : {pair}
        %r = spirv.CompositeExtract %k[1 : i32] : {pair}""")
    module = spvdialect.deserialize(spvdialect.serialize(spvdialect.parse(text)))
    (constant,) = (op for op in module.walk(spirv.ConstantOp) if isinstance(op.value, ArrayAttr))
    held = [*map(weakref.ref, (constant.value, constant.result.type, *constant.value))]
    PassManager("cse, canonicalize").run(module)
    assert "81002" in str(module)
    del module, constant
    gc.collect()
    assert not any(reference() for reference in held)


def test_a_value_is_one_instance_whichever_of_its_parts_is_the_youngest():
    old, young = StringAttr("an older part"), StringAttr("a younger part")
    pairs = ArrayAttr([old, young]), ArrayAttr([young, old])
    gc.collect()  # empties the caches of recent values
    assert pairs[0] is not pairs[1]
    assert ArrayAttr(iter([old, young])) is pairs[0] and ArrayAttr((young, old)) is pairs[1]
    references = [*map(weakref.ref, pairs)]
    del pairs
    gc.collect()
    assert not any(reference() for reference in references)
