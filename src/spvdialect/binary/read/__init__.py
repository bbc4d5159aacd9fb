"""From a binary to the IR."""
