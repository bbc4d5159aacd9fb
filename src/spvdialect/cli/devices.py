"""Lists the devices that `run --device` takes. `vulkan` alone is `vulkan:0`, the best."""

from __future__ import annotations

from spvdialect.cli import say
from spvdialect.cli.arguments import command_parser, parse_arguments
from spvdialect.runner.registry import devices


def main(arguments: list[str]) -> int:
    parse_arguments(command_parser("devices", __doc__), arguments)
    say("".join(f"{each.name:<10}{each.kind:<12}{each.description}\n" for each in devices()))
    return 0
