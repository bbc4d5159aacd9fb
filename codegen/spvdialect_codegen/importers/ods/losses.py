"""What cannot come along from ODS, by the word that marks it in a spec."""

CPP = "C++"

LOSSES = {
    "syntax": "fell back to the generic syntax",
    "constraint": "with a looser constraint",
    "condition": "without a condition on their types",
    "verifier": "without their verifier",
    "effects": "without their effects",
    "default": "without a default",
    "trait": "without a trait",
}
"""Each with what the closing summary says of such ops."""
