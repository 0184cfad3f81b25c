"""Accounts, pairing and tournaments, through the generated clients."""

from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4


def sign_up(api):
    return api.call("create_account", body=api.models.NewAccount())


def test_an_accounts_life(api):
    account, name = sign_up(api), f"Åsa {uuid4().hex[:8]}"
    assert api.call("rename_me", token=account.key, body=api.models.NewName(name=name)).name == name
    key = api.call("replace_my_key", token=account.key).key
    assert api.call("get_me", token=key).id == api.call("get_account", account.id).id
    api.call("delete_me", token=key)


def test_a_paired_and_rated_game(api):
    models, accounts = api.models, [sign_up(api), sign_up(api)]
    assert api.call("seek_game", body=models.Seek(size=7, wait=0)) is None
    with ThreadPoolExecutor() as pool:
        game, same = pool.map(lambda one: api.call("seek_game", token=one.key, body=models.Seek(rated=True)), accounts)
    assert game.id == same.id
    keys = {account.id: account.key for account in accounts}
    for cell in (1, 4, 2, 5, 3):
        game = api.call("play_move", game.id, token=keys[game.turn.account], body=models.Move(cell=cell))
    winner = game.winner.account
    assert api.call("say_phrase", game.id, token=keys[winner], body=models.Saying(phrase="good_game")).messages

    # Of the two versions after the last move, one has the phrase and one the ratings.
    assert api.call("get_game", game.id, after=game.version + 1).winner.rating_change > 0
    assert api.call("get_me", token=keys[winner]).ratings[0].won == 1
    assert winner in [entry.account for entry in api.call("get_leaderboard").entries]
    assert api.call("get_versus", winner, *(keys.keys() - {winner})).won == 1
    finished = {"status": [models.Status.WON, models.Status.DRAW], "include": models.Include.MOVES}
    assert [len(one.moves) for one in api.call("list_my_games", token=keys[winner], **finished).games] == [5]
    assert "blunder" in [move.judgement for move in api.call("review_game", game.id).moves]


def test_a_tournament(api):
    owner, other = sign_up(api), sign_up(api)
    tournament = api.call("create_tournament", token=owner.key, body=api.models.NewTournament(name="Class 7b"))
    for account in (owner, other):
        api.call("enter_tournament", tournament.id, token=account.key)
    assert api.call("start_tournament", tournament.id, token=owner.key).status == "in_progress"
    assert [standing.points for standing in api.call("get_tournament", tournament.id).standings] == [0, 0]

    assert api.call("list_tournament_games", tournament.id, token=other.key).games[0].tournament_id == tournament.id
    api.call("leave_tournament", tournament.id, token=other.key)
    api.call("delete_tournament", tournament.id, token=owner.key)


def test_a_position_may_be_drawn_in_either_way(api):
    for board in (["x.o", ".x.", "..."], [["x", None, "o"], [None, "x", None], [None] * 3]):
        best = api.call("analyse_position", body=api.models.NewAnalysis(board=board)).best
        assert (best.row, best.column) == (3, 3)
