"""From the IR to a binary."""
