"""Aims Schemathesis at real games. Left alone, it holds no tokens and reaches few states of a game."""

import collections
import itertools
import re
import threading

import requests
import schemathesis

WON = [{"cell": cell} for cell in (1, 4, 2, 5, 3)]
SETUPS = [
    {"moves": [{"cell": 9}]},
    {"access": "public"},
    {"moves": WON},
    {"access": "private", "size": 19, "turn_seconds": 600},
    {"players": [{"computer": "easy"}, {}], "rows": 4, "columns": 7},
    None,
]
NO_SUCH_GAME = "00000000-0000-4000-8000-000000000000"
UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)

calls = collections.defaultdict(itertools.count)


@schemathesis.hook
def before_call(context, case, kwargs):
    if "after" in case.query:
        case.query["wait"] = 0  # A long poll would hold up the run.
    if not UUID.fullmatch(str(case.path_parameters.get("id"))):
        return
    lap, place = divmod(next(calls[case.operation.label]), len(SETUPS))
    setup = SETUPS[place]
    if setup is None:
        # Its own id may be one that it saw in an answer, and that game's stream would never end.
        case.path_parameters["id"] = NO_SUCH_GAME
        return
    games = f"{case.operation.base_url.rstrip('/')}/games"
    # A stream ends only when its game is removed, and a `link` game's id is enough for that.
    is_stream = case.operation.path.endswith("/events")
    response = requests.post(games, json={} if is_stream else setup, timeout=10)
    response.raise_for_status()
    game = response.json()
    case.path_parameters["id"] = game["id"]

    # Invented credentials and tags are nearly always refused, so every other lap has real ones.
    if lap % 2 == 0:
        for condition in ("If-Match", "If-None-Match"):
            if condition in case.headers:
                case.headers[condition] = response.headers["ETag"]
        case.headers.pop("Idempotency-Key", None)
        for seat in game.get("tokens", [])[:1]:
            case.headers["Authorization"] = f"Bearer {seat['token']}"
    if is_stream:
        threading.Timer(0.2, requests.delete, [f"{games}/{game['id']}"]).start()
