"""Aims Schemathesis at real games. Left alone, it invents ids and sees little but 404."""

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
    None,  # Keeps the invented id.
]
UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)

calls = collections.defaultdict(itertools.count)


@schemathesis.hook
def before_call(context, case, kwargs):
    call = next(calls[case.operation.label])
    lap, place = divmod(call, len(SETUPS))
    setup = SETUPS[place]
    if setup is None or not UUID.fullmatch(str(case.path_parameters.get("id"))):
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
    if "after" in case.query:
        case.query["wait"] = 0
    if is_stream:
        threading.Timer(0.2, requests.delete, [f"{games}/{game['id']}"]).start()
