"""Gives up one feature of an entry after another, until the generator takes it."""

from __future__ import annotations

import re

from spvdialect_codegen.importers.ods.losses import CPP
from spvdialect_codegen.importers.ods.writer import Line

# In the order in which they go, with the keys whose faults each can mend.
_OF_OPS = {
    "syntax": "format default_dialect",
    "conditions": "requires",
    "traits": "traits effects",
    "defaults": "attributes",
    "relations": "vars operands results infer",
    "names": "operands attributes results successors regions",
    "constraints": "vars operands attributes results",
    "attributes": "attributes",
}
_OF_OTHERS = {"enums": ["syntax"], "types": ["syntax"], "attributes": ["syntax"]}
_REASONS = {
    r"the type of \w+ '(\w+)' cannot be inferred": rf"{CPP} infers the type of \1",
    r"the format is ambiguous": "our parser would find it ambiguous",
}


def give_up(refused: dict[str, str], line: Line, message: str) -> None:
    """Notes the next feature that the entry at `line` must do without. The last is all of it."""
    assert line.item is not None
    message = re.sub(r"^\w+ '[^']*': ", "", message)
    features = _OF_OTHERS.get(line.item.section, [])
    if line.item.section == "ops":
        features = [feature for feature, keys in _OF_OPS.items() if line.key in keys.split()]
        if not message.startswith("a default"):
            features = [each for each in features if each != "defaults"]
        features += [each for each in _OF_OPS if line.key not in ("", "class")]
    reasons = (m.expand(why) for said, why in _REASONS.items() if (m := re.match(said, message)))
    refused[next((each for each in features if each not in refused), "entry")] = next(
        reasons, message
    )
