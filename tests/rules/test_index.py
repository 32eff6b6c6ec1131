from rules.state.actors import ListedNpc, Npc
from rules.state.stored.records import Records


def stored(**names):
    return {f"npc:{id[1:]}": Npc(id=id[1:], name=name).model_dump_json() for id, name in names.items()}


def called(records, name):
    return sorted(one.id for one in records.called("npc", ListedNpc, Npc, name))


def test_one_index_serves_a_game_as_it_is_and_as_it_was():
    index = {}
    earlier, later = Records(stored(n1="Ogre", n2="Hag"), index), Records(stored(n1="Troll", n10="Hag"), index)
    for _ in range(2):
        assert (called(earlier, "ogre"), called(earlier, "Troll"), called(earlier, "HAG")) == (["1"], [], ["2"])
        assert (called(later, "ogre"), called(later, "Troll"), called(later, "HAG")) == ([], ["1"], ["10"])
        assert [one.name for one in later.listed("npc", ListedNpc, Npc)] == ["Troll", "Hag"]


def test_what_an_action_has_changed_stands_for_itself():
    records = Records(stored(n1="Ogre", n2="Hag", n3="Wolf"))
    records.get("npc:1", Npc).name = "Wolf"
    records.drop("npc:2")
    records.put("npc:10", Npc(id="10", name="Imp"))
    assert [called(records, name) for name in ("Ogre", "Hag", "Wolf", "Imp")] == [[], [], ["1", "3"], ["10"]]
    assert [one.id for one in records.listed("npc", ListedNpc, Npc)] == ["1", "3", "10"]
