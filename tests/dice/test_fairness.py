import itertools
import random
from collections import Counter

import pytest

from rules.dice import RandomSource
from rules.dice.chances.fairness import Tally, chi_square_tail, tally


class EveryByte(random.Random):
    def __init__(self):
        self.bytes = itertools.cycle(range(255, -1, -1))

    def randbytes(self, n):
        return bytes(itertools.islice(self.bytes, n))


@pytest.mark.parametrize("sides", [1, 3, 6, 20, 100, 129, 256])
def test_even_bytes_give_exactly_even_faces(sides):
    each = 2 * (256 // sides)
    assert Counter(RandomSource(EveryByte()).draw(each * sides, sides)) == dict.fromkeys(range(1, sides + 1), each)


def test_large_and_fudge_dice_cover_their_faces():
    source = RandomSource(random.Random(1))
    assert set(source.draw(5000, 257)) == set(range(1, 258))
    assert set(source.draw(50, 3, -1)) == {-1, 0, 1}


@pytest.mark.parametrize(
    ("statistic", "freedom", "tail"),
    [(3.841, 1, 0.05), (9.210, 2, 0.01), (11.070, 5, 0.05), (43.820, 19, 0.001), (123.225, 99, 0.05), (0, 5, 1)],
)
def test_chi_square_critical_values(statistic, freedom, tail):
    assert chi_square_tail(statistic, freedom) == pytest.approx(tail, rel=0.001)


def test_faces_are_counted_by_die():
    rolled = [(4, 1), (0, -1), (4, 4), (4, 4), (1, 1), (1000, 7)]
    assert tally(rolled) == [Tally(4, (1, 0, 0, 2)), Tally(0, (1, 0, 0))]


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [((9, 0), "Too few"), ((52, 48), "Looks fair"), ((60, 40), "1 time in 22"), ((9000, 10), "Very uneven")],
)
def test_verdict(counts, verdict):
    assert verdict in Tally(2, counts).summary
