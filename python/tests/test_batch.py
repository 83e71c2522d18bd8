import copy
import pickle
from pathlib import Path

import numpy as np
import pytest

from starboard import Batch, Connect4, Quoridor, Step


def fens(batch):
    return [batch.position(index).fen() for index in range(len(batch))]


def assert_same(ours, theirs):
    for own, other in zip(ours, theirs, strict=True):
        np.testing.assert_array_equal(own, other, strict=True)


@pytest.mark.parametrize(
    "start",
    [
        Connect4(max_plies=30),
        Connect4(size="4x4", variant="popout", repetition=False, max_plies=30),
        Connect4(variant="powerup", max_plies=30),
        Quoridor(size=4, repetition=False, max_plies=30),
        Quoridor(size="3x5", repetition=False, max_plies=30),
        Quoridor(size=3, players=4, repetition=False, max_plies=30),
    ],
    ids=repr,
)
@pytest.mark.parametrize("encoding", [1, 2])
def test_a_batch_steps_as_single_games_do(start, encoding):
    batch = Batch(start, 16, seed=2, encoding=encoding)
    games = [start.copy() for _ in range(16)]
    step, endings = batch.reset(), set()
    for _ in range(100):
        for index, game in enumerate(games):
            assert (step.observations[index] == game.observation(encoding=encoding)).all()
            assert (step.masks[index] == game.action_mask(encoding=encoding)).all()
            assert (step.to_move[index], batch.position(index)) == (game.to_move, game)
        actions = batch.random_actions()
        step = batch.step(actions)
        finals = batch.final_observations([2] * 16)
        for index, game in enumerate(games):
            game.play_action(actions[index], encoding=encoding)
            assert (finals[index] == game.observation(2, encoding=encoding)).all()
            result = game.result()
            is_capped = result is not None and result.reason == "ply-limit"
            assert step.truncated[index] == is_capped
            assert step.terminated[index] == (result is not None and not is_capped)
            winners = [result.winner - 1] if result and result.winner else []
            assert list(np.flatnonzero(step.rewards[index] == 1)) == winners
            assert abs(step.rewards[index].sum()) < 1e-6
            games[index] = start.copy() if result else game
            endings.add(bool(winners))
    assert endings == {False, True}


def test_a_refused_step_changes_no_game():
    batch = Batch(Connect4("111111"), 2)
    for actions, message in [
        ([3, 0], "game 1: action 0"),
        ([3, 7], "no action 7"),
        ([3], "1 actions for 2"),
        ([3.0, 3.0], "whole numbers"),
    ]:
        with pytest.raises(ValueError, match=message):
            batch.step(actions)
    assert batch.position(0) == Connect4("111111")


@pytest.mark.parametrize(
    ("start", "limit", "plies"),
    [
        (Quoridor("e2", max_plies=5), None, 4),
        (Quoridor("e2", max_plies=5), 100, 4),
        (Quoridor(max_plies=5), 2, 2),
        (Quoridor(max_plies=400), None, 400),
        (Quoridor(), None, 324),
    ],
)
def test_a_game_is_truncated_at_the_nearer_limit(start, limit, plies):
    batch, single = Batch(start, max_plies=limit), start.copy()
    for ply in range(1, plies + 1):
        single = batch.position(0)
        sideways = ("d" if single.pawn(single.to_move)[0] == "e" else "e") + single.pawn(
            single.to_move
        )[1]
        assert batch.step([single.action_of(sideways)]).truncated[0] == (ply == plies)


def test_games_are_gathered_set_and_reset():
    starts = [Connect4("1"), Connect4("22"), Connect4("333")]
    batch = Batch(iter(starts))
    assert len(batch) == 3 and fens(Batch(starts, 4))[3] == starts[0].fen()
    batch.step([6, 6, 99], where=[True, True, False])
    assert fens(batch) == [Connect4(it).fen() for it in ("17", "227", "333")]

    gathered = batch.gather([1, 1, -1])
    gathered.step([0, 1, 2])
    assert fens(gathered) == [Connect4(it).fen() for it in ("2271", "2272", "3333")]
    assert batch.position(1) == Connect4("227")
    batch.set([0, 2], gathered.gather([0, 1]))
    batch.set(1, Connect4("5"))
    batch.set([2, 1, 0], batch)
    assert fens(batch) == [Connect4(it).fen() for it in ("2272", "5", "2271")]
    step = batch.reset(np.array([True, False, True]))
    assert fens(batch) == [Connect4(it).fen() for it in ("1", "5", "333")]
    assert_same(step, Batch([Connect4(it) for it in ("1", "5", "333")]).observe())


def test_without_auto_reset_a_finished_game_waits():
    batch = Batch([Connect4("121212"), Connect4()], auto_reset=False)
    assert batch.step([0, 0]).rewards.tolist() == [[1, -1], [0, 0]]
    step = batch.step([99, 0])
    assert (step.terminated.tolist(), step.to_move.tolist()) == ([True, False], [0, 1])
    assert not step.rewards.any() and not step.masks[0].any()
    assert (step.observations[0] == Connect4("1212121").observation(2)).all()
    assert batch.reset([0]).masks.all()


@pytest.mark.parametrize("auto_reset", [True, False])
@pytest.mark.parametrize(
    "start",
    [
        Connect4(size="4x4", variant="popout"),
        Connect4(size="5x4", variant="powerup"),
        Quoridor(size="3x4", walls=3),
        Quoridor(size=3, players=4),
    ],
    ids=repr,
)
def test_copies_pickles_and_threads_go_on_alike(start, auto_reset):
    options = {"seed": 5, "max_plies": 25, "encoding": 2, "auto_reset": auto_reset}
    batch, threaded = Batch(start, 50, **options), Batch(start, 50, threads=3, **options)
    for _ in range(30):
        twins = [copy.copy(batch), copy.deepcopy(batch), pickle.loads(pickle.dumps(batch))]
        for twin in twins:
            assert (twin.final_observations() == batch.final_observations()).all()
        step = batch.step(batch.random_actions())
        for twin in [*twins, threaded]:
            assert_same(twin.step(twin.random_actions()), step)
    for position in map(batch.position, range(50)):
        twin = pickle.loads(pickle.dumps(position))
        assert (twin.fen(), twin.is_over()) == (position.fen(), position.is_over())


def test_a_pickle_of_version_1_opens():
    stored = (Path(__file__).parent / "fixtures/batch-1.pickle").read_bytes()
    batch = pickle.loads(stored)
    assert (batch.encoding, batch.position(0)) == (2, Quoridor("e2 e8h", walls=3))
    assert batch.reset().to_move.tolist() == [2, 1]
    with pytest.raises(ValueError, match="newer"):
        pickle.loads(stored.replace(b'"version":1', b'"version":2'))


def test_a_step_writes_into_the_caller_s_arrays():
    batch = Batch(Quoridor(), 8)
    twin = batch.copy()
    frames = np.full((3, 8, 9, 9, 7), 99, np.int8)
    out = batch.observe()
    for frame in frames:
        out = out._replace(observations=frame)
        step = batch.step(batch.random_actions(), out=out)
        assert all(own is given for own, given in zip(step, out, strict=True))
        assert_same(out, twin.step(twin.random_actions()))

    frozen = out.masks.copy()
    frozen.flags.writeable = False
    for wrong, message in [
        (out._replace(observations=frames), r"out.observations .* \(8, 9, 9, 7\)"),
        (out._replace(rewards=np.zeros((8, 2))), "out.rewards .* float32"),
        (out._replace(masks=np.asfortranarray(out.masks)), "out.masks .* C-contiguous"),
        (out._replace(masks=frozen), "out.masks must be writeable"),
        (out._replace(truncated=out.terminated), "overlap"),
        (frames[0], "Step"),
    ]:
        with pytest.raises(ValueError, match=message):
            batch.step(batch.random_actions(), out=wrong)
    assert fens(batch) == fens(twin) and isinstance(step, Step)


def test_a_level_plays_in_each_game_whatever_the_threads():
    starts = [Connect4("41424"), Connect4("1212121"), Connect4("15253")]
    batch = Batch(starts, auto_reset=False)
    assert batch.level_actions(3).tolist() == [3, 0, 3]
    assert Batch(Connect4("121212")).level_actions(None).tolist() == [0]
    assert batch.level_actions(3, where=[False, True, True]).tolist() == [0, 0, 3]
    alone, shared = (Batch(Quoridor(), 20, threads=it).level_actions(1) for it in (1, 3))
    assert (alone == shared).all() and len(set(alone)) > 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Batch([]), "at least one"),
        (lambda: Batch(Connect4(), 0), "count"),
        (lambda: Batch(Connect4(), encoding=3), "encoding"),
        (lambda: Batch(Connect4(), threads=0), "threads"),
        (lambda: Batch([Connect4(), Quoridor()]), "position 1 is of Quoridor"),
        (lambda: Batch([Connect4(), Connect4(size="8x7")]), "position 1 is of"),
        (lambda: Batch([Connect4(), Connect4("1212121")]), "game 1 is over"),
        (lambda: Batch(Connect4(), 2).gather([2]), "no game 2"),
        (lambda: Batch(Connect4(), 2).gather([]), "count"),
        (lambda: Batch(Connect4(), 2).reset([True]), "2 booleans"),
        (lambda: Batch(Connect4(), 2).set([0], [Connect4()] * 2), "2 positions for 1"),
        (lambda: Batch(Connect4(), 2).set([0], Quoridor()), "is of Quoridor"),
        (lambda: Batch(Connect4(), 2).step([0, 0], where=[0, 1]), "2 booleans"),
        (lambda: Batch(Connect4(), 2).final_observations([1, 257]), "seats run"),
        (lambda: Batch(Connect4(), 2).level_actions(9), "level"),
    ],
)
def test_bad_input_is_refused_by_name(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_batch_lists_its_positions():
    starts = [Connect4("44"), Connect4("121212")]
    assert list(Batch(starts)) == list(Batch(Batch(starts))) == starts
    assert repr(Batch(starts)) == f"<Batch of 2 games, the first at {starts[0]!r}>"


@pytest.mark.parametrize("start", ["connect4", ["44"], iter([4]), Connect4])
def test_what_is_no_position_is_refused_as_such(start):
    with pytest.raises(TypeError, match="is not a position, such as"):
        Batch(start)
