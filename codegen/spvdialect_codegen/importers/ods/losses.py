"""What cannot come along from ODS, by the word that marks it in a spec."""

CPP = "C++"

LOSSES = {
    "syntax": "fell back to the generic syntax",
    "constraint": "with a looser constraint",
    "condition": "without a condition on the types",
    "verifier": "without a verifier",
    "trait": "without what a trait checks",
    "effects": "with unknown effects",
    "default": "without a default value",
    "folds": "without a folder or canonicalizer",
    "interfaces": "without an interface",
}
"""Each with what the closing summary says of such ops."""
