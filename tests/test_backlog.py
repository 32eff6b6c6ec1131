from bot.backlog import BURST_SECONDS, FEWEST_SERVERS, MOST_WAITING, Backlog

LATER = BURST_SECONDS + 0.1


def refusals(*arrivals, servers=FEWEST_SERVERS):
    """Each arrival is its time, and how many it finds waiting."""
    now = 0
    backlog, refused = Backlog(lambda: now), []
    for at, waiting in arrivals:
        now = at
        refused.append(backlog.is_too_long(waiting, servers))
    return refused


def test_a_burst_of_any_size_is_taken_even_after_a_long_rest():
    assert refusals((900, 0), (901, 1000), (900 + BURST_SECONDS, 3000)) == [False] * 3


def test_a_queue_that_stays_long_is_held_at_the_limit():
    lengths = [MOST_WAITING, MOST_WAITING - 1, MOST_WAITING // 2, MOST_WAITING]
    assert refusals((0, 0), *((LATER, length) for length in lengths)) == [False, True, False, False, True]


def test_once_it_has_caught_up_it_takes_another_burst():
    assert refusals((LATER, 500), (LATER, MOST_WAITING // 2 - 1), (LATER + 1, 500)) == [True, False, False]


def test_a_few_servers_queue_turns_nobody_away():
    assert refusals((0, 0), (LATER, 1000), (60, 1000), servers=FEWEST_SERVERS - 1) == [False] * 3
