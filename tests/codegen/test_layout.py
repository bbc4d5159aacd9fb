"""Breaking the long lines of generated code changes nothing of its meaning."""

import ast

import pytest

from spvdialect_codegen.render.layout import fit

NAMES = [f"operand_{number}" for number in range(12)]
FIELDS = r" \"{{x}}\" ".join(f"{{names[{name}]}}" for name in NAMES)
STATEMENTS = {
    "targets": f"{', '.join(NAMES)} = parser.counted({', '.join(NAMES)})",
    "annotation": f"X: Kind[{', '.join(NAMES)}] = instance_of(a)",
    "f-string": f'return f"{FIELDS}}}}}"',
    "conditional": f'text = f"{FIELDS}" if "a if b" in self.attributes else ""',
    "prose": 'check(x, "' + r"a, (b) or \\ \"c\" = {d} " * 12 + '")',
    "condition": f"if {' or '.join(f'{name} is not f(a, b)' for name in NAMES)}:\n        pass",
    "lambda": f"check(lambda x: ({' and '.join(NAMES)}) or x, 1)",
    "comprehension": f"return [each for each in ({', '.join(NAMES)}) if each]",
}


@pytest.mark.parametrize("statement", STATEMENTS.values(), ids=STATEMENTS)
def test_a_long_statement_fits_and_means_the_same(statement):
    code = f"def f():\n    {statement}\n"
    fitted = fit(code)
    assert max(map(len, fitted.splitlines())) <= 100
    assert ast.dump(ast.parse(fitted)) == ast.dump(ast.parse(code))


def test_a_long_comment_stays_a_comment():
    code = f"# Generated from {'long/' * 20}ops (copy).yaml\n"
    assert fit(code) == code
