from tests.docs import rulings


def test_the_rulings_page_is_current():
    assert rulings.PAGE.read_text("utf-8") == rulings.page(), "run python -m tests.docs.rulings"
