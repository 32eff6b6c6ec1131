from rules.state.actors import Npc
from rules.state.effects import Effect
from rules.state.stored import spares
from rules.state.stored.records import Records


def stored(name):
    return {f"npc:{id}": Npc(id=id, name=f"{name} {id}").model_dump_json(exclude_none=True) for id in "12"}


def finish(records):
    records.checkpoint()
    records.final = True
    records.let_go()
    return records.snapshot()


def test_a_spare_goes_to_one_action_only():
    first = Records(stored("Imp"))
    imp = first.get("npc:1", Npc)
    texts = finish(first)
    assert Records(texts).get("npc:1", Npc) is imp
    assert Records(texts).get("npc:1", Npc) is not imp


def test_an_action_that_fails_leaves_nothing():
    failed = Records(stored("Hag"))
    failed.get("npc:1", Npc).hp = 9
    failed.let_go()
    assert Records(stored("Hag")).get("npc:1", Npc).hp == 0


def test_what_two_records_were_given_is_not_shared_afterwards():
    first, hexed = Records(stored("Rat")), Effect(id="3", name="Hexed")
    for rat in first.each("npc", Npc):
        rat.effects["3"] = hexed
    one, other = Records(finish(first)).each("npc", Npc)
    one.effects["3"].age = 1
    assert other.effects["3"].age == 0


def test_the_oldest_make_room():
    kept, wolf = spares.Spares(4), Npc(name="Wolf")
    for text in ("aa", "bb", "cc"):
        kept.give(text, wolf)
    assert [kept.take(text) for text in ("aa", "bb", "cc")] == [None, wolf, wolf]


def test_a_huge_fight_is_kept_whole_and_pushes_out_no_other_game():
    small = Records(stored("Newt"))
    newt, small_texts = small.get("npc:1", Npc), finish(small)
    omens = {str(id): Effect(name=f"Omen {id}", note="x" * 1000) for id in range(12)}
    crowd = (Npc(id=str(id), name=f"Farmer {id}", effects=omens) for id in range(150))
    huge = Records({f"npc:{npc.id}": npc.model_dump_json(exclude_none=True) for npc in crowd})
    farmers, huge_texts = huge.each("npc", Npc), finish(huge)
    assert Records(small_texts).get("npc:1", Npc) is newt
    assert list(map(id, Records(huge_texts).each("npc", Npc))) == list(map(id, farmers))
