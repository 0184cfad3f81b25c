"""Aims Schemathesis at real games, accounts and tournaments. Left alone, it holds no keys and reaches few states."""

import collections
import itertools
import os
import re
import threading

import requests
import schemathesis

SERVER = os.environ["SERVER_URL"]
ADMIN_KEY = os.environ["ADMIN_KEY"]
GAMES = [
    {"moves": [9]},
    {"access": "public"},
    {"moves": [1, 4, 2, 5, 3]},
    {"access": "private", "size": 19, "turn_seconds": 600},
    {"players": [{"computer": "easy"}, {}], "rows": 4, "columns": 7},
    {"access": "private", "clock_seconds": 600, "hints": False},
    None,
]
ADMINS_OPERATIONS = {
    "PATCH /games/{id}/players/{number}",
    "POST /games/{id}/void",
    "GET /accounts",
    "PATCH /accounts/{id}",
    "POST /accounts/{id}/key",
    "DELETE /accounts/{id}",
    "GET /feed",
    "POST /webhook/test",
    "GET /metrics",
}
NO_SUCH_ID = "00000000-0000-4000-8000-000000000000"
UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)

calls = collections.defaultdict(itertools.count)
session = requests.Session()


def post(path, body=None, key=None):
    response = session.post(SERVER + path, json=body, headers={"Noughts-Token": key}, timeout=20)
    response.raise_for_status()
    return response.json()


def delete_soon(path, key=None):
    """A stream ends only when what it follows is removed."""
    options = {"headers": {"Noughts-Token": key}, "timeout": 20}
    threading.Timer(0.2, requests.delete, [SERVER + path], options).start()


def sign(case, key):
    case.headers.pop("Idempotency-Key", None)
    case.headers["Authorization"] = f"Bearer {key}"


def names_an_id(case):
    return UUID.fullmatch(str(case.path_parameters.get("id")))


def aim_at_game(case, count):
    if case.operation.path == "/games/import" and count % 2 == 0:
        case.body = b"(;SZ[15];B[hh])"
    if not names_an_id(case):
        return
    lap, place = divmod(count, len(GAMES))
    if GAMES[place] is None:
        # Its own id may be one that it saw in an answer, and that game's stream would never end.
        case.path_parameters["id"] = NO_SUCH_ID
        return
    is_stream = case.operation.path.endswith("/events")
    game = post("/games", {} if is_stream else GAMES[place])
    case.path_parameters["id"] = game["id"]
    # Invented credentials and tags are nearly always refused, so every other lap has real ones.
    if lap % 2 == 0:
        for condition in ("If-Match", "If-None-Match"):
            if condition in case.headers:
                case.headers[condition] = f'"{game["version"]}"'
        case.headers.pop("Idempotency-Key", None)
        for seat in game.get("tokens", [])[:1]:
            sign(case, seat["token"])
    if is_stream:
        delete_soon(f"/games/{game['id']}")


def aim_at_games(case, count):
    """Any id that it has seen in an answer is swapped for a game that is about to go, or for none."""
    if "games" not in case.query:
        return
    game = post("/games")["id"] if count % 2 else NO_SUCH_ID
    given = case.query["games"]
    swapped = [UUID.sub(game, str(part)) for part in (given if isinstance(given, list) else [given])]
    case.query["games"] = ",".join(swapped)
    delete_soon(f"/games/{game}")


def aim_at_account(case, count):
    if count % 4 == 3:
        return
    account = post("/accounts")
    sign(case, account["key"])
    post("/games", {"computer": "easy"}, account["key"])
    if names_an_id(case):
        case.path_parameters["id"] = account["id"]
    if "other" in case.path_parameters and count % 2 == 0:
        case.path_parameters["other"] = post("/accounts")["id"]
    if "account" in case.path_parameters and count % 2 == 0:
        case.path_parameters["account"] = post("/accounts")["id"]
    if case.operation.path == "/me/events":
        delete_soon("/me", account["key"])


def aim_at_tournament(case, count):
    if count % 4 == 3:
        return
    keys = [post("/accounts")["key"] for _ in range(2)]
    sign(case, keys[count % 5 == 4])
    if not names_an_id(case):
        return
    case.path_parameters["id"] = post("/tournaments", {"name": "Cup"}, keys[0])["id"]
    path = f"/tournaments/{case.path_parameters['id']}"
    for key in keys:
        post(f"{path}/players", key=key)
    if "account" in case.path_parameters:
        case.path_parameters["account"] = post(f"{path}/players", key=keys[1])["standings"][1]["account"]
    if count % 3 == 2 or "game" in case.path_parameters:
        post(f"{path}/start", key=keys[0])
    if "game" in case.path_parameters and count % 2 == 0:
        games = session.get(f"{SERVER}{path}/games", headers={"Noughts-Token": keys[0]}, timeout=20).json()["games"]
        case.path_parameters["game"] = post(f"/games/{games[0]['id']}/resign", key=keys[0])["id"]


def aim_at_seek(case, count):
    if case.method.upper() == "POST":
        case.query["wait"] = 0
    if isinstance(case.body, dict) and case.body.get("wait"):
        case.body["wait"] = 0
    if count % 2:
        sign(case, post("/accounts")["key"])


AIMS = {
    "games": aim_at_game,
    "events": aim_at_games,
    "me": aim_at_account,
    "accounts": aim_at_account,
    "tournaments": aim_at_tournament,
    "seeks": aim_at_seek,
}


@schemathesis.hook
def before_call(context, case, kwargs):
    if "after" in case.query or "turn" in case.query or case.operation.path == "/feed":
        case.query["wait"] = 0  # A long poll would hold up the run.
    label = case.operation.label
    count = next(calls[label])
    if aim := AIMS.get(case.operation.path.split("/")[1]):
        aim(case, count)
    if label in ADMINS_OPERATIONS and count % 2 == 0:
        sign(case, ADMIN_KEY)
