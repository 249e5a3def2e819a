import copy
import itertools
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose

from segmenter import HMM
from segmenter.hmm import lattice
from segmenter.hmm.viterbi import viterbi

BOXES = HMM(
    [0.2, 0.4, 0.4],
    [[0.5, 0.2, 0.3], [0.3, 0.5, 0.2], [0.2, 0.3, 0.5]],
    [[0.5, 0.5], [0.4, 0.6], [0.7, 0.3]],
)


def joint(hmm, x, path):
    path = list(path)
    return (
        hmm.start[path[0]]
        * hmm.transition[path[:-1], path[1:]].prod()
        * hmm.emission[path, x].prod()
    )


def draw(hmm, steps, seed):
    generator, x, path, row = np.random.default_rng(seed), [], [], hmm.start
    for _ in range(steps):
        path.append(generator.choice(hmm.states, p=row))
        x.append(generator.choice(hmm.symbols, p=hmm.emission[path[-1]]))
        row = hmm.transition[path[-1]]
    return x, path


@pytest.fixture(params=["scaled", "logarithms"])
def either_arithmetic(request, monkeypatch):
    if request.param == "logarithms":
        monkeypatch.setattr(lattice, "FAINT_SCORE", 2.0)


def test_boxes_and_balls():
    x = [0, 1, 0]
    alpha = [[0.10, 0.16, 0.28], [0.077, 0.1104, 0.0606], [0.04187, 0.035512, 0.052836]]
    assert_allclose(np.exp(BOXES.forward(x)), alpha, rtol=1e-12)
    assert np.exp(BOXES.log_likelihood(x)) == pytest.approx(0.130218, rel=1e-12)
    from_backward = BOXES.start * BOXES.emission[:, 0] @ np.exp(BOXES.backward(x)[0])
    assert from_backward == pytest.approx(0.130218, rel=1e-12)
    path, score = BOXES.viterbi(x)
    assert (path.tolist(), np.exp(score)) == ([2, 2, 2], pytest.approx(0.0147, rel=1e-12))


@pytest.mark.usefixtures("either_arithmetic")
@pytest.mark.parametrize("seed", range(20))
def test_every_algorithm_equals_enumeration(seed):
    n, steps = seed % 5 + 1, seed % 4 + 2
    hmm = HMM.random(n, 3, seed)
    x, _ = draw(hmm, steps, seed)
    paths = {path: joint(hmm, x, path) for path in itertools.product(range(n), repeat=steps)}
    total = sum(paths.values())
    gamma, xi = np.zeros((steps, n)), np.zeros((steps - 1, n, n))
    for path, chance in paths.items():
        gamma[range(steps), path] += chance / total
        xi[range(steps - 1), path[:-1], path[1:]] += chance / total
    alpha = np.zeros((steps, n))
    for t in range(steps):
        for path in itertools.product(range(n), repeat=t + 1):
            alpha[t, path[-1]] += joint(hmm, x[: t + 1], path)

    assert_allclose(hmm.log_likelihood(x), np.log(total))
    assert_allclose(np.exp(hmm.forward(x)), alpha)
    assert_allclose(np.exp(hmm.backward(x)), gamma * total / alpha)
    assert_allclose(hmm.posteriors(x), gamma)
    assert_allclose(hmm.pair_posteriors(x), xi)
    assert hmm.posterior_decode(x).tolist() == gamma.argmax(axis=1).tolist()
    path, score = hmm.viterbi(x)
    assert_allclose([paths[tuple(path)], np.exp(score)], max(paths.values()))
    better = hmm.fit(x, iterations=1)
    assert_allclose(better.start, gamma[0])
    assert_allclose(better.transition, xi.sum(axis=0) / gamma[:-1].sum(axis=0)[:, None])
    assert_allclose(better.emission, gamma.T @ np.eye(3)[x] / gamma.sum(axis=0)[:, None])


@pytest.mark.usefixtures("either_arithmetic")
def test_lengths_make_separate_sequences():
    x, lengths = np.random.default_rng(0).integers(2, size=400), [150, 0, 1, 249]
    pieces = np.split(x, np.cumsum(lengths)[:-1])
    for method in (BOXES.forward, BOXES.backward, BOXES.posteriors, BOXES.pair_posteriors):
        assert_allclose(method(x, lengths), np.concatenate([method(p) for p in pieces]), atol=1e-9)


@pytest.mark.parametrize("states", [4, 5, 8, 11])
def test_the_unrolled_viterbis_equal_the_plain_one(states):
    generator = np.random.default_rng(states)
    # Few different scores, with zeros among them, so that there are ties to break alike.
    scores = [generator.integers(4, size=n) / 4 for n in (states, (states, states), (9, states))]
    fast = lattice.Lattice(*scores, generator.integers(9, size=300), np.array([1, 0, 99, 200]))
    path, delta, psi = np.empty(300, np.intp), np.empty(fast.shape), np.empty(fast.shape, np.intp)
    score = viterbi(*fast._in_logarithms(), delta.data, psi.data, path.data)
    assert (fast.viterbi()[0].tolist(), fast.viterbi()[1]) == (path.tolist(), score)


@pytest.mark.usefixtures("either_arithmetic")
@pytest.mark.parametrize("lengths", [[1, 0, 2, 297], [0]])
def test_the_sparse_e_step_equals_the_dense_one(lengths):
    generator, hmm = np.random.default_rng(0), HMM.random(7, 20)
    table = hmm.emission.T * (generator.random((20, 7)) < 0.3)
    table[range(20), generator.integers(7, size=20)] = 1e-4
    rows = generator.integers(20, size=sum(lengths))
    both = lattice.Lattice(hmm.start, hmm.transition, table, rows, np.array(lengths))
    counts, log_likelihood = both.sparse_expected_counts()
    for sparse, dense in zip(counts, both.expected_counts(), strict=True):
        assert_allclose(sparse, dense, atol=1e-9)
    assert log_likelihood == pytest.approx(both.log_likelihoods.sum())


def test_an_hmm_never_changes(counted):
    given = np.array([0.5, 0.5])
    fitted = HMM(given, np.eye(2), np.eye(2)).fit([0, 1], [1, 1], iterations=2)
    given[0] = 0
    for hmm in (fitted, counted.hmm):
        for change in (
            lambda hmm: setattr(hmm, "start", None),
            lambda hmm: setattr(hmm, "history", ()),
            lambda hmm: delattr(hmm, "states"),
            lambda hmm: hmm.start.fill(0),
            lambda hmm: hmm.transition.setflags(write=True),
            lambda hmm: hmm.emission.base.setflags(write=True),
        ):
            with pytest.raises((AttributeError, ValueError)):
                change(hmm)
    for same in (pickle.loads(pickle.dumps(fitted)), copy.deepcopy(fitted)):
        assert (same.start.tolist(), same.history) == ([0.5, 0.5], fitted.history)
        assert not same.start.flags.writeable


@pytest.mark.parametrize("states", [4, 44])
def test_large_models_equal_hmmlearn(states):
    reference = pytest.importorskip("hmmlearn.hmm").CategoricalHMM(
        states, init_params="", n_iter=3, tol=0
    )
    hmm = HMM.random(states, 50, 1)
    reference.startprob_, reference.transmat_ = hmm.start.copy(), hmm.transition.copy()
    reference.emissionprob_ = hmm.emission.copy()
    x, lengths = np.random.default_rng(0).integers(50, size=(7000, 1)), [3500, 1, 499, 3000]
    assert_allclose(hmm.log_likelihood(x, lengths), reference.score(x, lengths))
    assert_allclose(hmm.posteriors(x, lengths), reference.predict_proba(x, lengths), atol=1e-9)
    assert_allclose(hmm.viterbi(x, lengths)[1], reference.decode(x, lengths)[0])
    better = hmm.fit(x, lengths, iterations=3)
    reference.fit(x, lengths)
    assert_allclose(better.history, list(reference.monitor_.history))
    assert_allclose(better.transition, reference.transmat_, atol=1e-9)
    assert_allclose(better.emission, reference.emissionprob_, atol=1e-9)


def test_a_million_symbols_do_not_underflow():
    x = np.random.default_rng(0).integers(2, size=1_000_000)
    total = BOXES.log_likelihood(x)
    assert -1e6 < total < -5e5
    assert_allclose(np.logaddexp.reduce(BOXES.forward(x) + BOXES.backward(x), axis=1), total)
    assert_allclose(BOXES.posteriors(x).sum(axis=1), 1)


def test_a_state_that_fades_past_the_range_of_floats_can_come_back():
    hmm = HMM([0.5, 0.5], np.eye(2), [[1, 0], [0.01, 0.99]])
    x = [0] * 1000 + [1]
    assert_allclose(hmm.log_likelihood(x), np.log(0.5 * 0.99) + 1000 * np.log(0.01))
    assert_allclose(hmm.posteriors(x)[:, 1], 1)


def test_baum_welch_climbs_and_recovers_a_known_model():
    truth = HMM([0.5, 0.5], [[0.9, 0.1], [0.2, 0.8]], [[0.8, 0.15, 0.05], [0.05, 0.25, 0.7]])
    x, path = draw(truth, 20_000, 0)
    learnt = HMM.random(2, 3, seed=1).fit(x, [100] * 200, iterations=500, tolerance=1e-4)
    assert 2 < len(learnt.history) < 500 and np.diff(learnt.history).min() > -1e-8
    order = np.argsort(-learnt.emission[:, 0])
    assert_allclose(learnt.emission[order], truth.emission, atol=0.03)
    assert_allclose(learnt.transition[order][:, order], truth.transition, atol=0.03)
    assert_allclose(HMM.count(x, path).transition, truth.transition, atol=0.02)


def test_counting():
    hmm = HMM.count([0, 1, 1, 0], [0, 1, 1, 1], [2, 2], states=3)
    assert_allclose(hmm.start, [0.5, 0.5, 0])
    assert_allclose(hmm.transition, [[0, 1, 0], [0, 1, 0], [1 / 3] * 3])
    assert_allclose(hmm.emission, [[1, 0], [1 / 3, 2 / 3], [0.5, 0.5]])


@pytest.mark.usefixtures("either_arithmetic")
def test_zeros_and_impossible_sequences_give_no_nan():
    hmm = HMM([1, 0], np.eye(2), [[0.5, 0.5, 0], [0, 0, 1]])
    x, lengths = [0, 2, 0, 0, 0], [3, 2]
    assert hmm.log_likelihood(x, lengths) == hmm.viterbi(x, lengths)[1] == -np.inf
    for method in (hmm.forward, hmm.backward, hmm.posteriors, hmm.pair_posteriors):
        assert not np.isnan(method(x, lengths)).any()
    assert_allclose(hmm.fit(x, lengths).emission, [[1, 0, 0], [0, 0, 1]])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: HMM([1], [[1, 0]], [[1]]), "shape"),
        (lambda: HMM([1], [[1]], [[0.5, 0.4]]), "row 0 of emission must sum to 1"),
        (lambda: HMM([np.nan], [[1]], [[1]]), "NaN"),
        (lambda: BOXES.viterbi([0, 2]), "unknown symbol 2"),
        (lambda: BOXES.forward([-1]), "unknown symbol -1"),
        (lambda: BOXES.forward([0.5]), "integers"),
        (lambda: BOXES.fit([0, 1], lengths=[1]), "add up to 1"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(ValueError, match=message):
        call()
