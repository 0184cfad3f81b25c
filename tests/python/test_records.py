"""What the server exports, read by sgfmill, which counts rows from the bottom and from 0."""

import pytest
import requests
from sgfmill import sgf

NAMES = ["A]d\\am 李", "(;B[aa]) \\"]


@pytest.mark.parametrize("first_player", [1, 2])
def test_sgfmill_reads_an_export_the_right_way_up(server, first_player):
    setup = {"size": 20, "players": NAMES, "first_player": first_player, "moves": "a1 b20 t3 t1"}
    game = requests.post(f"{server}/games", json=setup).json()
    assert game["board"][19][0] is not None
    path = f"{server}/games/{game['id']}"
    requests.post(f"{path}/resign").raise_for_status()

    record = sgf.Sgf_game.from_bytes(requests.get(f"{path}/record.sgf").content)
    assert (record.get_root().get("GM"), record.get_size(), record.get_winner()) == (4, 20, "w")
    assert [record.get_player_name(colour) for colour in "bw"] == (NAMES if first_player == 1 else NAMES[::-1])
    moves = [node.get_move() for node in record.get_main_sequence()[1:]]
    assert moves == [("b", (0, 0)), ("w", (19, 1)), ("b", (2, 19)), ("w", (0, 19))]


@pytest.mark.parametrize("encoding", ["UTF-8", "GBK"])
def test_what_sgfmill_writes_is_imported(server, encoding):
    record = sgf.Sgf_game(15, encoding=encoding)
    for name, value in [("PB", "A]d\\am 李"), ("RE", "B+R")]:
        record.get_root().set(name, value)
    record.extend_main_sequence().set_move("b", (0, 2))

    game = requests.post(f"{server}/games/import", data=record.serialise()).json()
    assert (game["winner"]["name"], game["moves"]) == ("A]d\\am 李", [{"player": 1, "row": 15, "column": 3}])
