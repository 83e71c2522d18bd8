import numpy as np
import pytest

from starboard import Batch, Connect4, Mirror, Quoridor, match, mcts, solve_many
from starboard.data import sample

each_method = pytest.mark.parametrize(
    "method", [mcts.Gumbel(), mcts.Puct()], ids=["gumbel", "puct"]
)


def ignorant(observations, masks):
    return np.zeros(masks.shape), np.zeros(len(masks))


def arbitrary(observations, masks):
    """It gives a position the same numbers in any batch."""
    cells = observations.reshape(len(masks), -1)
    keys = cells @ np.arange(cells.shape[1])
    return (keys[:, None] * np.arange(masks.shape[1])) % 5 / 4, keys % 11 / 10 - 0.5


@each_method
def test_a_search_with_no_knowledge_wins_and_blocks(method):
    positions = [Connect4("121212"), Connect4("41424"), Connect4("3344"), Connect4("111111")]
    found = mcts.search(ignorant, positions, simulations=3000, method=method)
    assert found.actions[:2].tolist() == [0, 3] and found.actions[2] in (1, 4)
    assert found.q_values[0, 0] == 1 and found.values[0] > 0.9
    assert (found.visits.sum(axis=1) == 3000).all()
    assert np.allclose(found.policies.sum(axis=1), 1)
    assert found.policies[3, 0] == found.visits[3, 0] == 0 and np.isnan(found.q_values[3, 0])


@pytest.mark.parametrize(("method", "simulations"), [(mcts.Gumbel(), 7), (mcts.Puct(), 100)])
def test_exact_values_give_optimal_moves(method, simulations):
    def oracle(observations, masks):
        solutions = solve_many(map(Connect4, observations), weak=True)
        return np.zeros(masks.shape), [it.score for it in solutions]

    positions = [it for it in sample(60, plies=[22, 23]) if len(it.legal_moves()) == 7]
    assert len(positions) > 10
    found = mcts.search(oracle, positions, simulations=simulations, method=method)
    solutions = solve_many(positions, all_moves=True, weak=True)
    for action, solution in zip(found.actions, solutions, strict=True):
        assert solution.moves[str(action + 1)] == solution.score


@each_method
def test_a_seat_that_moves_twice_keeps_its_value(method):
    position = Connect4("3747", variant="powerup")
    found = mcts.search(
        ignorant,
        position,
        simulations=2000,
        method=mcts.Gumbel(42) if method == mcts.Gumbel() else method,
    )
    assert position.move_of(found.actions[0]).startswith("double") and found.values[0] > 0.5


def test_gumbel_halves_its_actions_and_improves_the_prior():
    logits = np.log([0.05, 0.1, 0.15, 0.3, 0.2, 0.12, 0.08])

    def evaluate(observations, masks):
        # Whoever has a disc in the third column is ahead.
        discs = observations[:, :, 2].sum(axis=1)
        return np.tile(logits, (len(masks), 1)), 0.5 * np.sign(discs[:, 0] - discs[:, 1])

    found = mcts.search(evaluate, Connect4(), simulations=16, method=mcts.Gumbel(considered=4))
    assert sorted(found.visits[0]) == [0, 0, 0, 2, 2, 6, 6] and found.actions[0] == 2
    # The paper's equations: the mixed value, the completed Q-values, and their transform.
    q_values, is_visited, prior = found.q_values[0], found.visits[0] > 0, np.exp(logits)
    mixed = 16 * np.average(q_values[is_visited], weights=prior[is_visited]) / 17
    completed = np.where(is_visited, q_values, mixed)
    improved = prior * np.exp((50 + 6) * 0.1 * completed / np.ptp(completed))
    np.testing.assert_allclose(found.policies[0], improved / improved.sum(), rtol=1e-4)


def test_with_one_simulation_gumbel_samples_from_the_prior():
    prior = np.array([0.5, 0, 0.3, 0, 0, 0.2, 0])

    def evaluate(observations, masks):
        with np.errstate(divide="ignore"):
            return np.tile(np.log(prior), (len(masks), 1)), np.zeros((len(masks), 1))

    found = mcts.search(evaluate, Batch(Connect4(), 4000), simulations=1, explore=True)
    np.testing.assert_allclose(np.bincount(found.actions, minlength=7) / 4000, prior, atol=0.03)


@each_method
@pytest.mark.parametrize(
    "start",
    [
        Connect4(),
        Connect4(size="5x4", variant="powerup"),
        Quoridor(size="4x5", repetition=False, max_plies=20),
        Quoridor(size=3, players=4, repetition=False, max_plies=20),
    ],
    ids=repr,
)
def test_self_play_is_real_games_that_depend_on_the_seed_alone(start, method):
    def play(**options):
        return mcts.self_play(
            arbitrary, start, 12, simulations=10, method=method, encoding=2, **options
        )

    samples = play(seed=1)
    np.testing.assert_equal(tuple(play(seed=1, batch_size=5, threads=3)), tuple(samples))
    assert play(seed=2).actions.tolist() != samples.actions.tolist()
    assert (
        np.allclose(samples.policies.sum(axis=1), 1) and not samples.policies[~samples.masks].any()
    )
    for game in range(12):
        rows, position = np.flatnonzero(samples.games == game), start.copy()
        for row in rows:
            assert (samples.observations[row] == position.observation(encoding=2)).all()
            assert (samples.masks[row] == position.action_mask(encoding=2)).all()
            assert samples.to_move[row] == position.to_move
            position.play_action(samples.actions[row], encoding=2)
        winner = position.result().winner
        expected = np.where(samples.to_move[rows] == winner, 1, -1 / (start.seats - 1))
        np.testing.assert_allclose(samples.outcomes[rows], expected if winner else 0, rtol=1e-6)


def test_mirrored_samples_follow_the_others():
    plain = mcts.self_play(arbitrary, [Connect4("1"), Connect4("2")], 4, simulations=4)
    both = mcts.self_play(arbitrary, [Connect4("1"), Connect4("2")], 4, simulations=4, mirror=True)
    first, second = (mcts.Samples(*(np.split(it, 2)[half] for it in both)) for half in (0, 1))
    np.testing.assert_equal(tuple(first), tuple(plain))
    assert (second.observations == plain.observations[:, :, ::-1]).all()
    assert (second.policies == plain.policies[:, ::-1]).all()
    assert (second.masks == Mirror(Connect4()).policies(plain.masks)).all()
    assert (second.actions == 6 - plain.actions).all() and (second.outcomes == plain.outcomes).all()


def test_a_search_enters_a_match():
    player = mcts.Player(ignorant, simulations=300, method=mcts.Puct(), encoding=2)
    players = {"search": player, "dawdler": lambda position: min(position.legal_moves())}
    played = match("quoridor", players, size=4, walls=0, opening_plies=0)
    assert (played.standings[0].name, played.standings[0].won) == ("search", 2)


def test_the_evaluator_s_exception_passes_through():
    error = KeyError("mine")

    def evaluate(observations, masks):
        raise error

    with pytest.raises(KeyError) as raised:
        mcts.self_play(evaluate, Connect4(), 3)
    assert raised.value is error


def with_nan(shape, place):
    array = np.zeros(shape)
    array[place] = np.nan
    return array


@pytest.mark.parametrize(
    ("result", "message"),
    [
        (np.zeros((2, 7)), r"two arrays: \(logits, values\)"),
        ((np.zeros(2), np.zeros((2, 7))), r"logits have shape \(2,\), and should have \(2, 7\)"),
        ((np.zeros((2, 7)), np.zeros(3)), r"values have shape \(3,\)"),
        ((with_nan((2, 7), (1, 4)), np.zeros(2)), r"logits\[1, 4\] is NaN"),
        ((np.full((2, 7), np.inf), np.zeros(2)), r"logits\[0, 0\] is inf"),
        ((np.zeros((2, 7)), with_nan(2, 1)), r"values\[1\] is NaN"),
    ],
)
def test_a_wrong_evaluation_is_refused_by_name(result, message):
    with pytest.raises(ValueError, match=message):
        mcts.search(lambda *_: result, [Connect4()] * 2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: mcts.search(ignorant, [Connect4(), Connect4("1212121")]), "game 1 is over"),
        (lambda: mcts.search(ignorant, Connect4(), simulations=0), "simulations"),
        (lambda: mcts.search(ignorant, Connect4(), method="puct"), "Puct"),
        (lambda: mcts.search(ignorant, Batch(Quoridor()), encoding=2), "encoding 1"),
        (lambda: mcts.self_play(ignorant, Quoridor(), 1000, simulations=10**6), "GiB"),
        (lambda: mcts.self_play(ignorant, Quoridor(players=4), mirror=True), "four"),
        (lambda: mcts.Puct(c_puct=float("nan")), "c_puct"),
        (lambda: mcts.Gumbel(considered=0), "considered"),
    ],
)
def test_bad_settings_are_refused_by_name(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_self_play_from_a_batch_keeps_its_encoding():
    def evaluate(observations, masks):
        return np.zeros(masks.shape), np.zeros(len(masks))

    start = Quoridor("c2", size=5)
    batch = Batch(start, 1, encoding=2, max_plies=1)
    (seen,) = mcts.self_play(evaluate, batch, simulations=1).observations
    assert np.array_equal(seen, start.observation(encoding=2))
    with pytest.raises(ValueError, match="the batch has encoding 2"):
        mcts.self_play(evaluate, batch, encoding=1)
