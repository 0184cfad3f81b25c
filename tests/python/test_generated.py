"""Clients made from the OpenAPI document by openapi-generator and by openapi-python-client."""

from uuid import uuid4

import pytest

from generated_clients import Refused


def essence(value):
    """Without nulls, which mean the same as absence, and without times, which have many spellings."""
    if isinstance(value, dict):
        return {name: essence(item) for name, item in value.items() if item is not None and not name.endswith("_at")}
    return [essence(item) for item in value] if isinstance(value, list) else value


def test_every_operation_is_there(api, tags):
    assert all(callable(api.function(operation)) for operation in tags)


def test_every_example_comes_back_out_of_its_model(api, document):
    schemas = document["components"]["schemas"]
    examples = [(name, example) for name, schema in schemas.items() for example in schema.get("examples", [])]
    assert len(examples) > 10
    for name, example in examples:
        assert essence(api.as_json(getattr(api.models, name).from_dict(example))) == essence(example), name


def test_a_whole_game(api):
    models = api.models
    setup = models.NewGame(players=[models.NewPlayer(name="Åsa")], access=models.Access.PUBLIC, first_player=2)
    created = api.call("create_game", body=setup, idempotency_key=str(uuid4()))
    assert created.id in [game.id for game in api.call("list_games").games]
    game = api.call("join_game", created.id, body=models.Join(name="Ali"))
    tokens = {1: created.tokens[0].token, 2: game.tokens[0].token}

    game = api.call("play_move", game.id, token=tokens[2], body=models.Move(row=2, column=2))
    assert game.board[1][1] == "O"
    assert api.call("offer_draw", game.id, token=tokens[1]).offer.kind == "draw"
    game = api.call("clear_offer", game.id, token=tokens[2])
    while game.turn:
        best = api.call("analyse_game", game.id).best
        move, tag = models.Move(row=best.row, column=best.column), f'"{game.version}"'
        game = api.call("play_move", game.id, token=tokens[game.turn.number], body=move, if_match=tag)

    assert (game.status, game.end_reason) == ("draw", "full_board")
    assert api.call("get_game", game.id, after=1).version == game.version
    assert len(api.call("list_moves", game.id).moves) == 9
    assert "<svg" in str(api.call("draw_board", game.id))
    with pytest.raises(Refused) as refusal:
        api.call("play_move", game.id, token=tokens[1], body=models.Move(cell=1))
    assert refusal.value.problem.code == "game_over"
    api.call("delete_game", game.id, token="admin")


def test_the_first_player_may_be_drawn(api):
    assert api.call("create_game", body=api.models.NewGame(first_player="random")).first_player in (1, 2)


def test_what_a_later_release_may_add_is_tolerated(api, document):
    game = document["components"]["schemas"]["Game"]["examples"][0]
    later = api.models.Game.from_dict({**game, "end_reason": "new", "offer": {"kind": "new", "player": 1}, "new": 1})
    assert (later.end_reason, later.offer.kind) == ("new", "new")
    problem = {"type": "about:blank", "title": "Conflict", "status": 409, "code": "new", "detail": "New."}
    assert api.models.Problem.from_dict(problem).code == "new"
