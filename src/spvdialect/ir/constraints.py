"""Tests on types and attributes, each run once for a value."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from spvdialect.ir.attributes import Attribute

Got = TypeVar("Got")
Given = TypeVar("Given")


class Constraint(dict[object, bool]):
    """A test on a type or attribute. `constraint[x]` runs it once for each `x`.

    The verdict on a value that may be freed is kept in that value, and not here.
    """

    def __init__(self, summary: str, test: Callable[[Any], bool]) -> None:
        self.summary = summary
        self._test = test

    def __missing__(self, subject: Any) -> bool:
        test = self._test
        try:
            answers: dict[object, bool] = subject._answers
        except AttributeError:
            return self.setdefault(None, test(None)) if subject is None else test(subject)
        if test in answers:
            return answers[test]
        verdict = test(subject)
        if subject._is_lasting:
            self[subject] = verdict
        else:
            answers[test] = verdict
        return verdict


class AttributeKind(Constraint, Generic[Got, Given]):
    """A constraint on attributes, with the way to and from plain Python values."""

    def __init__(
        self,
        summary: str,
        test: Callable[[Any], bool],
        unwrap: Callable[[Any], Got],
        wrap: Callable[[Given], Attribute],
    ) -> None:
        super().__init__(summary, test)
        self.unwrap = unwrap
        self.wrap = wrap
        self.attribute_class: type[Attribute] = Attribute


A = TypeVar("A", bound=Attribute)


def instance_of(
    attribute_class: type[A], summary: str, test: Callable[[A], bool] | None = None
) -> AttributeKind[A, A]:
    """The kind of attributes that are handed in and out as they are."""
    kind: AttributeKind[A, A] = AttributeKind(
        summary,
        lambda a: isinstance(a, attribute_class) and (test is None or test(a)),
        lambda a: a,
        lambda a: a,
    )
    kind.attribute_class = attribute_class
    return kind
