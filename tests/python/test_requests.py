"""What people write with `requests`, and the examples in docs/clients.md."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
import requests

MANUAL = Path(__file__).parents[2] / "docs/clients.md"


@pytest.mark.parametrize(
    "sent",
    [
        {"json": {"players": ["Åsa", "Ali"], "moves": [5, 1]}},
        {"data": {"player1": "Åsa", "player2": "Ali", "moves": [5, 1], "size": None}},
        {"params": {"player1": "Åsa", "player2": "Ali", "moves": [5, 1]}},
        {
            "data": '{"players": ["Åsa", "Ali"], "moves": [5, 1]}'.encode("latin-1"),
            "headers": {"Content-Type": "application/json; charset=ISO-8859-1"},
        },
    ],
)
def test_every_way_to_send_fields_makes_the_same_game(server, sent):
    game = requests.post(f"{server}/games", **sent).json()
    assert (game["players"][0]["name"], game["board"][1][1], game["board"][0][0]) == ("Åsa", "X", "O")


def test_text_is_read_as_utf_8(server):
    drawn = requests.post(f"{server}/games?player1=Åsa&player2=Ali", headers={"Accept": "text/plain"})
    assert "Åsa's turn" in drawn.text


def test_the_manuals_examples_print_what_it_says(server, generated):
    examples = re.findall(r"```python\n(.*?)```\s+```text\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    assert len(examples) == MANUAL.read_text().count("```python") > 0
    for code, shown in examples:
        command = [sys.executable, "-c", code.replace("http://localhost:8080", server)]
        assert subprocess.check_output(command, cwd=generated, text=True, timeout=60) == shown
