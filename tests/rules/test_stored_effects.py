from rules.state.effects import Effect

# As version 1 stored it, with one part of each kind that has gained fields since.
STORED = (
    '{"name":"Ward","id":"7","condition":false,"parts":['
    '{"do":"modify","on":[],"value":"LVL","topics":["fear"],"forms":[],"traits":[],"conditions":[],"armor":false},'
    '{"do":"immune","conditions":["bleeding"],"topics":[]},'
    '{"do":"guard","how":"block","forms":["ranged"],"topics":[]}],'
    '"fresh":false,"age":0,"level":3,"diff":0,"ability":"","role":"","magic":false,"only":false,"summoned":false,'
    '"note":""}'
)


def test_an_old_effect_reads_back_unchanged_so_that_its_undo_still_fits():
    assert Effect.model_validate_json(STORED).model_dump_json(exclude_none=True) == STORED
