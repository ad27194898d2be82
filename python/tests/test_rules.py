import copy
import pickle
import xml.etree.ElementTree as ET
from html.parser import HTMLParser

import indubi
import pytest

TEXT = """
label(X) = date :- has_date(X), lines(X) <= 1 with weight 4, right 9, wrong 1.
label(X) = date :- top(X) <= 50 with weight 0.5, right 3, wrong 2.
label(X) = logo :- kind(X) = image with weight 3, right 8, wrong 0.
concept label/1 : weighted bias {"": 0, date: -1, logo: -1}.
descriptor has_date/1 : boolean.
descriptor lines/1 : integer [0 .. 9] open.
descriptor top/1 : real [0 .. 1000] open.
descriptor kind/1 : nominal {text, image} open.
setting description = plain.
"""


@pytest.fixture
def written():
    return indubi.Model.parse(TEXT)


def test_rules_are_listed_and_filtered(written):
    first = written.rules["date_1"]
    assert (first.concept, first.value, first.conditions) == ("label", "date", ("has_date(X)", "lines(X) <= 1"))
    assert (first.weight, first.right, first.wrong, first.pinned) == (4, 9, 1, False)
    assert written.rules.filter(value="date") == written.rules[:2]
    assert [rule.name for rule in written.rules.filter(lambda rule: rule.weight > 1, descriptor="kind")] == ["logo_1"]
    with pytest.raises(KeyError, match="there are date_1, date_2, logo_1"):
        written.rules["date_3"]


def test_an_edit_gives_a_new_model_that_decides_by_it(written, demo):
    wide = written.rules["logo_1"].replace(conditions="width(X) >= 0", weight=20)
    assert (wide.right, wide.weight) == (None, 20)
    assert set(written.replace("logo_1", wide).apply(demo / "new")["value"]) == {"logo"}
    assert "logo" not in written.drop("logo_1").apply(demo / "new")["value"]
    assert str(written) == TEXT


def test_pinned_and_written_rules_stay_through_learning(written, demo):
    start = written.pin("date_2").with_rules(
        written.pin("date_2").rules + [indubi.Rule.parse("label(X) = logo :- top(X) <= 3.")]
    )
    kept = indubi.learn(demo / "labelled", start=start).rules.filter(lambda rule: rule.pinned)
    assert {rule.conditions for rule in kept} == {("top(X) <= 50",), ("top(X) <= 3",)}


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda model: model.with_rules("label(X) = a :- hieght(X) > 3."), "did you mean `height`"),
        (lambda model: model.with_rules(["label(X) = a :- top(X) > 3. label(X) = b :- top(X) > 4."]), "has 2 rules"),
        (lambda model: model.rules[0].replace(conditions=["top(X) >"]), r"top\(X\) >"),
        (lambda model: model.rules[0].replace(weight=float("nan")), "weight"),
        (lambda model: model.drop(indubi.Rule.parse("label(X) = a :- top(X) > 3.")), "no such rule"),
    ],
)
def test_a_faulty_edit_is_refused(written, edit, message):
    with pytest.raises(indubi.InputError, match=message):
        edit(written)


def test_pickles_hold_text_under_public_names(model, written, demo):
    for value in (model, written.pin("date_1"), written.rules, written.rules[1]):
        assert pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == value
        assert b"indubi._" not in pickle.dumps(value)
    assert pickle.loads(pickle.dumps(written.rules[1])).name == "date_2"
    assert pickle.loads(pickle.dumps(model)).apply(demo / "new") == model.apply(demo / "new")


class Shown(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, text):
        self.text += text


def test_a_notebook_shows_the_rules_in_words(written):
    text = Shown(written.pin("logo_1")._repr_html_()).text
    for part in ("lines(X) <= 1", "it has a date or a year", "logo_1 (pinned)", "0 for (none), -1 for date"):
        assert part in text


def test_what_users_wrote_stays_text():
    odd = "<script>&\x01'\"</svg>"
    blocks = {
        "page": [odd],
        "block": [odd],
        "x0": [0],
        "y0": [0],
        "x1": [90],
        "y1": [20],
        "text": [odd],
        "label": [odd],
    }
    pages = indubi.read(blocks)
    model = indubi.Model.parse('label(X) = "<script>" :- word(X) = script.')
    for shown in (pages, pages.to_table(), model, model.evaluate(pages)):
        page = Shown(shown._repr_html_())
        assert "script" not in page.tags
        assert "<script>" in page.text
    assert "<script>" in "".join(ET.fromstring(pages[0].to_svg()).itertext())


def test_a_picture_has_each_block_in_its_place_with_its_label(demo):
    page = indubi.read(demo / "labelled")[0]
    picture = ET.fromstring(page.to_svg(height=int(page.height)))
    drawn = [(float(it.get("x")), float(it.get("y"))) for it in picture if it.find("{*}title") is not None]
    assert drawn == [(block.box.x0, block.box.y0) for block in page.blocks]
    assert {it.text for it in picture.findall("{*}text")} > {block.label for block in page.blocks if block.label}


@pytest.mark.parametrize("width, shown", [(200, ["Paid 19970712"]), (40, ["Paid 1…"])])
def test_a_picture_marks_text_that_it_cuts(width, shown):
    blocks = {"page": ["p"], "block": ["b"], "x0": [0], "y0": [0], "x1": [width], "y1": [12], "text": ["Paid 19970712"]}
    page = indubi.read({**blocks, "page_width": [200], "page_height": [200]})[0]
    assert [row.text for row in ET.fromstring(page.to_svg(height=200)).findall("{*}g/{*}text")] == shown
