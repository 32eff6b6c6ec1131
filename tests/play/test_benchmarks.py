"""/benchmark."""

import pytest

from tests.play.benchmark_rows import FTL, MOVEMENT, STRENGTH, VEHICLES, rows


async def ask(table, scale, value, distance=None):
    return await table.player("/benchmark", scale=scale, value=value, distance=distance)


@pytest.mark.parametrize(("scale", "count"), [(MOVEMENT, 26), (VEHICLES, 13)], ids=["on foot", "vehicles"])
async def test_every_movement_row_both_ways(table, scale, count):
    assert len(rows(scale)) == count
    for rating, metric, imperial in rows(scale):
        assert f" {metric} ({imperial})" in await ask(table, "movement", rating)
        for measure in (metric, imperial):
            assert f"Movement {rating}:" in await ask(table, "movement", measure)


async def test_every_strength_row_both_ways(table):
    assert len(rows(STRENGTH)) == 49
    for rating, carry, lift in rows(STRENGTH):
        assert f"Strength {rating}: carries {carry}, lifts {lift}" in await ask(table, "strength", rating)
        for weight in lift.rstrip(")").split(" ("):
            assert f"takes Strength {rating}," in await ask(table, "strength", weight)
        for weight in carry.rstrip(")").split(" ("):
            assert f"carrying it Strength {rating}\n" in await ask(table, "strength", weight)


async def test_every_ftl_row_both_ways(table):
    assert len(rows(FTL)) == 19
    for rating, light_years in rows(FTL):
        for value in (rating, f"{light_years} light years"):
            assert f"FTL {rating}: {light_years} light year" in await ask(table, "ftl", value)
    assert "anywhere at once" in await ask(table, "ftl", "+20,000")


async def test_every_named_drive(table):
    warp = {"1": 0, "5": 1, "6": 2, "7": 4, "8": 6, "9": 8, "9.2": 9, "9.6": 10, "9.9": 17}
    named = {f"Warp {factor}": rating for factor, rating in warp.items()} | {f"jump {n}": n for n in range(1, 7)}
    named |= {"transwarp": 40, "quantum slipstream": 1275, "class 4": 5000, "class 3": 5000}
    for name, rating in (named | {"class 2": 7500, "class 1": 10000, "0.5 past light speed": 12500}).items():
        assert f"FTL +{rating:,}:" in await ask(table, "ftl", name)


async def test_gaps_misprints_and_examples(table):
    for scale, value, fact in [
        ("movement", "+24", "45 m (150 feet)"),
        ("movement", "150 ft", "+24:"),
        ("movement", "45 meters a round", "+24:"),
        ("movement", "75 mph", "+126:"),
        ("movement", "−2", "6 m"),
        ("movement", "+84", "450"),
        ("movement", "+47", "48 kph"),
        ("movement", "mach 1", "+1,350:"),
        ("movement", "horse", "+6:"),
        ("movement", "dragon", "+10:"),
        ("strength", "600 kg", "takes Strength +6,"),
        ("strength", "9 million tons", "Nobody on the scale"),
        ("ftl", "+25", "12.5 light years"),
        ("ftl", "+2500", "class 4"),
        ("ftl", "+5000", "probably +2,500"),
        ("ftl", "+100", "gives no speed"),
    ]:
        reply = await ask(table, scale, value)
        assert fact in reply and not reply.private


async def test_travel_time(table):
    for scale, value, distance, time in [
        ("movement", "+0", "100 m", "takes 1 minute, or 5 rounds"),
        ("movement", "+0", "95 feet", "takes 4 rounds"),
        ("movement", "60 mph", "120 miles", "takes 2 hours."),
        ("movement", "+100", "250 km", "takes 2 hours 30 minutes."),
        ("movement", "+47", "48 km", "takes 1 hour."),
        ("movement", "60 mph", "96.56 km", "takes 1 hour."),
        ("ftl", "warp 9", "12 light years", "takes 3 days."),
        ("ftl", "warp 9 for 1 ly", None, "takes 6 hours."),
        ("ftl", "+0", "4.38", "takes 4 years."),
        ("ftl", "+20000", "9 parsecs", "takes no time."),
    ]:
        assert time in await ask(table, scale, value, distance)


async def test_the_games_units_come_first(table):
    await table.gm("/game settings", name="units", value="imperial")
    assert "60 feet (18 m)" in await ask(table, "movement", "+6")
    assert "150 lbs (70 kg)" in await ask(table, "strength", "0")
    assert "360 feet (110 m)" in await table.player("/rules", topic="shotgun")


async def test_what_is_off_the_scale_is_refused(table):
    for scale, value, distance, hint in [
        ("movement", "-6", None, "starts at −5"),
        ("movement", "2 tons", None, "Try +5"),
        ("movement", "0 mph", "1 km", "nobody arrives"),
        ("movement", "+1", "far", "not a distance"),
        ("movement", "9" * 400 + " mph", None, "not on the movement scale"),
        ("strength", "+45", None, "−4 to +44"),
        ("strength", "+1", "5 km", "Leave it out"),
        ("strength", "nan kg", None, "not a rating or a weight"),
        ("ftl", "warp 3", None, "warp 5"),
        ("ftl", "-1", None, "+0 to +20,000"),
    ]:
        reply = await ask(table, scale, value, distance)
        assert reply.private and hint in reply


async def test_suggestions_follow_the_scale(table):
    assert "warp 9" in await table.player.suggestions("/benchmark", "value", "warp", scale="ftl")
