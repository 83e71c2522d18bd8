import copy
import pickle
import random
from functools import partial

import gymnasium
import numpy as np
import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from pettingzoo.classic import connect_four_v3
from pettingzoo.test import api_test, seed_test

from starboard import Connect4, Engine, Quoridor, openspiel
from starboard.gymnasium import OpponentEnv, OpponentVectorEnv
from starboard.pettingzoo import connect4_v1, quoridor_v1


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "make",
    [
        connect4_v1,
        quoridor_v1,
        lambda: connect4_v1(variant="powerup"),
        lambda: quoridor_v1(size=5, players=4, encoding=2),
    ],
)
def test_pettingzoo_accepts_the_environment(make):
    api_test(make(), num_cycles=400)
    seed_test(make)


def test_connect_four_is_connect_four_v3():
    rng = random.Random(1)
    for _ in range(30):
        ours, theirs = connect4_v1(), connect_four_v3.env()
        ours.reset()
        theirs.reset()
        for agent in theirs.agent_iter():
            (seen, *rest), (expected, *expected_rest) = ours.last(), theirs.last()
            assert (ours.agent_selection, rest[:3]) == (agent, expected_rest[:3])
            assert ours.observation_space(agent) == theirs.observation_space(agent)
            assert (seen["observation"] == expected["observation"]).all()
            assert rest[1] or (seen["action_mask"] == expected["action_mask"]).all()
            action = None if rest[1] else rng.choice(np.flatnonzero(seen["action_mask"]))
            ours.step(action)
            theirs.step(action)


def test_quoridor_never_repeats_to_a_draw_and_its_cap_truncates():
    env = quoridor_v1(max_plies=20)
    env.reset()
    for move in ["e2", "e8", "e1", "e9"] * 5:
        assert not any(env.last()[2:4])
        env.step(env.unwrapped.position.action_of(move))
    assert env.last()[1:4] == (0, False, True)


@pytest.mark.parametrize("name", ["Connect4", "Quoridor"])
def test_gymnasium_accepts_the_environment(name):
    check_env(gymnasium.make(f"starboard/{name}-v1", level=2).unwrapped)


def test_a_level_beats_random_play_from_either_seat():
    env, rng, rewards = OpponentEnv("connect4", level=5), random.Random(1), {1: [], 2: []}
    for seed in range(10):
        (_, info), is_over = env.reset(seed=seed), False
        while not is_over:
            _, reward, is_over, _, info = env.step(rng.choice(np.flatnonzero(info["action_mask"])))
        rewards[info["seat"]].append(reward)
    assert [set(it) for it in rewards.values()] == [{-1}, {-1}]
    env = OpponentEnv("quoridor", level=1, seat=1)
    env.reset(seed=0)
    assert env.step(80)[1:3] == (-1, True)


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("connect_four", Connect4()),
        ("quoridor", Quoridor(repetition=False)),
        ("quoridor(board_size=4,wall_count=2)", Quoridor(size=4, repetition=False)),
        ("quoridor(players=4,wall_count=5)", Quoridor(players=4, repetition=False)),
    ],
)
def test_openspiel_s_actions_convert_both_ways(name, start):
    rng, game = random.Random(1), pyspiel.load_game(name)
    for _ in range(8):
        state, position = game.new_initial_state(), start.copy()
        while not state.is_terminal():
            actions = state.legal_actions()
            ours = {openspiel.to_action(position, move) for move in position.legal_moves()}
            # With four, it allows fewer side jumps.
            assert ours == set(actions) or (position.seats == 4 and ours > set(actions))
            action = rng.choice(actions)
            position.play(openspiel.from_action(position, action))
            state.apply_action(action)
        assert position.is_over() == any(state.returns())


def test_openspiel_has_no_actions_for_a_rectangular_board():
    with pytest.raises(ValueError, match="only square boards"):
        openspiel.to_action(Quoridor(size="3x5"), "b2")


def test_openspiel_s_pass_converts_both_ways():
    game, rng = pyspiel.load_game("quoridor(board_size=3,players=4,wall_count=1)"), random.Random(1)
    passes = 0
    for _ in range(100):
        state, position = (
            game.new_initial_state(),
            Quoridor(size=3, players=4, walls=1, repetition=False),
        )
        while not state.is_terminal():
            ours = {openspiel.to_action(position, move): move for move in position.legal_moves()}
            # OpenSpiel 2.0.2 lists its pass, but may fail or hang on playing it.
            if "pass" in ours.values():
                assert list(ours) == state.legal_actions()
                assert openspiel.from_action(position, state.legal_actions()[0]) == "pass"
                passes += 1
            if "pass" in ours.values() or sorted(ours) != state.legal_actions():
                break
            action = rng.choice(list(ours))
            position.play(ours[action])
            state.apply_action(action)
    assert passes > 0


def first_legal(observations, masks):
    return masks.argmax(axis=1)


def by_sight(observations, masks):
    """A legal action that depends on what is seen, and on nothing else."""
    cells = observations.reshape(len(masks), -1)
    ranks = (cells @ np.arange(cells.shape[1]) ** 2) % masks.sum(axis=1)
    return (masks.cumsum(axis=1) > ranks[:, None]).argmax(axis=1)


def test_make_gives_masks_and_pictures():
    env = gymnasium.make("starboard/Connect4-v1", render_mode="rgb_array", seat=1)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    _, info = env.reset(seed=0)
    assert (env.action_masks().dtype, info["action_mask"].dtype) == (np.bool_, np.int8)
    before = env.render()
    env.step(env.action_space.sample(info["action_mask"]))
    assert before.dtype == np.uint8 and before.shape[1:] == (400, 3)
    assert env.render().shape == before.shape and (env.render() != before).any()


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_environments_and_engines_are_copied_whole(clone):
    env = gymnasium.make("starboard/Quoridor-v1", level=1, max_plies=12)
    envs = gymnasium.make_vec("starboard/Quoridor-v1", 4, level=1, max_plies=12)
    for original in env, envs:
        original.reset(seed=1)
        twin = clone(original)
        for _ in range(20):
            action = original.action_masks().argmax(axis=-1)
            np.testing.assert_equal(twin.step(action), original.step(action))
        np.testing.assert_equal(twin.reset(), original.reset())

    board = connect4_v1()
    board.reset()
    board.step(3)
    twin = clone(board)
    twin.step(3)
    assert (board.unwrapped.position.moves, twin.unwrapped.position.moves) == (["4"], ["4", "4"])
    moves = [Engine(1, seed=seed).choose(Connect4()) for seed in range(20)]
    assert [clone(Engine(1, seed=seed)).choose(Connect4()) for seed in range(20)] == moves


def test_a_reset_takes_a_position_and_a_seat_for_one_game():
    env = OpponentEnv("connect4", opponent=first_legal, seat=1)
    seen, info = env.reset(options={"position": "44", "seat": 2})
    assert info["seat"] == 2 and (seen == Connect4("441").observation()).all()
    assert env.reset()[1]["seat"] == 1 and env.position == Connect4()

    board = quoridor_v1(max_plies=1)
    board.reset(options={"position": Quoridor("e2")})
    assert board.agent_selection == "player_1"
    board.step(Quoridor("e2").action_of("e8"))
    assert board.last()[3]

    envs = OpponentVectorEnv("connect4", 3, opponent=first_legal, seat=1)
    envs.reset(options={"position": "44"})
    options = {"positions": ["5", Connect4("66")], "reset_mask": np.array([True, False, True])}
    seen, _ = envs.reset(options=options)
    assert (seen == [Connect4(it).observation() for it in ("51", "44", "66")]).all()

    for wrong in {"position": Connect4(size="8x7")}, {"position": "1212121"}, {"seat": 3}:
        for it in env, envs:
            with pytest.raises(ValueError, match="fit|over|seat"):
                it.reset(options=wrong)
    with pytest.warns(UserWarning, match="'postion'"):
        env.reset(options={"postion": "4"})


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("Connect4", {"seat": 2, "max_plies": 16}),
        ("Connect4", {"seat": 1, "variant": "powerup"}),
        ("Connect4", {"seat": 2, "max_plies": 1}),
        ("Quoridor", {"seat": 3, "size": 3, "players": 4, "encoding": 2, "max_plies": 20}),
    ],
)
def test_the_vector_environment_is_gymnasium_s_own_over_single_ones(name, rules, mode):
    make = partial(gymnasium.make_vec, f"starboard/{name}-v1", 6, opponent=by_sight, **rules)
    ours = make(autoreset_mode=mode)
    theirs = make(vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode})
    assert isinstance(ours, OpponentVectorEnv)
    assert ours.observation_space == theirs.observation_space
    assert ours.action_space == theirs.action_space
    np.testing.assert_equal(ours.reset(seed=0), theirs.reset(seed=0))
    rng, endings = np.random.default_rng(1), 0
    for _ in range(60):
        masks = ours.action_masks()
        legal = (rng.random(masks.shape) * masks).argmax(axis=1)
        actions = np.where(
            rng.random(6) < 0.05, rng.integers(-1, masks.shape[1] + 1, size=6), legal
        )
        (*results, info), (*expected, expected_info) = ours.step(actions), theirs.step(actions)
        for own, other in zip(results, expected, strict=True):
            np.testing.assert_allclose(own, other, rtol=1e-6, strict=True)
        assert (info["action_mask"] == expected_info["action_mask"]).all()
        assert ("final_obs" in info) == ("final_obs" in expected_info)
        for own, other in zip(
            info.get("final_obs", []), expected_info.get("final_obs", []), strict=True
        ):
            np.testing.assert_equal(own, other)
        endings += (results[2] | results[3]).sum()
    assert endings > 10


def test_a_level_beats_random_play_in_the_vector_environment():
    envs = RecordEpisodeStatistics(gymnasium.make_vec("starboard/Connect4-v1", 16, level=5))
    _, info = envs.reset(seed=0)
    envs.action_space.seed(0)
    assert set(info["seat"]) == {1, 2}
    while len(envs.return_queue) < 30:
        *_, info = envs.step(envs.action_space.sample(tuple(info["action_mask"])))
        assert not info["illegal"].any()
    assert np.mean(envs.return_queue) < -0.9


def test_without_autoreset_a_finished_game_needs_a_reset():
    envs = OpponentVectorEnv("connect4", 2, level=1, autoreset_mode="Disabled")
    envs.reset(seed=0)
    terminated = envs.step([7, 0])[2]
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    envs.reset(options={"reset_mask": terminated})
    assert envs.step([0, 0])[0].sum(axis=(1, 2, 3)).tolist() in ([2, 4], [2, 5], [3, 4], [3, 5])


@pytest.mark.parametrize(
    ("actions", "message"), [([0], "1 actions for 2"), ([0, 7], "action 7"), ([0.0, 0.0], "whole")]
)
def test_an_opponent_s_wrong_answer_is_named(actions, message):
    envs = OpponentVectorEnv("connect4", 2, opponent=lambda *_: actions, seat=2)
    with pytest.raises(ValueError, match=f"opponent.*{message}"):
        envs.reset()


def test_an_evaluator_is_no_opponent():
    env = OpponentEnv("connect4", seat=2, opponent=lambda _, masks: (masks * 1.0, np.zeros(1)))
    with pytest.raises(ValueError, match="not logits and values"):
        env.reset()
