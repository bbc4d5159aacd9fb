"""The IR in other languages: LLVM IR and DOT."""
