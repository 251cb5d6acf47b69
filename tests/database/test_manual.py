"""The manual's examples work as they stand, one after another."""

import re
import shlex
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs"


def commands_in(page):
    blocks = re.findall(r"```sh\n(.*?)```", (MANUAL / page).read_text("utf-8"), re.DOTALL)
    lines = "".join(blocks).splitlines()
    return [shlex.split(line.partition(" # ")[0])[1:] for line in lines]


def test_every_correction_in_the_manual_is_accepted(cli, stitched):
    commands = commands_in("corrections.md")
    assert len(commands) > 20
    for words in commands:
        outcome = cli(*(stitched if word == "demo" else word for word in words))
        assert not outcome.status, (words, outcome.err)
