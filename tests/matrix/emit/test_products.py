from html.parser import HTMLParser

from matrixc.matrix.emit.products import Roster
from matrixc.matrix.emit.view import sheet_view
from matrixc.output.formats import FORMATS
from matrixc.output.html import environment
from tests.matrix.emit.characters import HOSTILE, saying


class Page(HTMLParser):
    def __init__(self, product):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(product.make().decode())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data)

    def all(self, attribute):
        return [attributes[attribute] for _, attributes in self.tags if attribute in attributes]


def pages(*characters):
    """The index, and the first character's page."""
    roster = Roster(characters, FORMATS)
    products = [*roster.shared_products(), *roster.products_of(characters[0])]
    return [
        Page(product)
        for product in products
        if product.format == "html" and product.path != "play.html"
    ]


def test_a_page_has_every_row_and_links_each_target_to_its_set(roster):
    jayman = roster["JAYMAN"]
    _, page = pages(jayman)
    cells = [
        row.outcome(mode)
        for move_set in jayman.sets
        for row in move_set.rows
        for mode in move_set.columns or jayman.modes[:1]
    ]
    assert len(page.all("data-row")) == 53
    assert all(cell.text in "".join(page.texts) for cell in cells)
    anchors = [link[1:] for link in page.all("href") if link.startswith("#")]
    assert anchors == [f"set-{cell.target}" for cell in cells if cell.target]
    assert set(anchors) <= set(page.all("id"))


def test_pages_fetch_nothing(roster):
    for page in pages(*roster.values()):
        assert page.all("src") == []
        assert [link["href"] for tag, link in page.tags if tag == "link"] == ["data:,"]
        assert not any("url(" in text or "@import" in text for text in page.texts)


def test_the_index_ranks_and_a_page_charts_its_lengths(roster):
    index, agent = pages(roster["AGENT"], roster["JAYMAN"], roster["SEPTEMBER"])
    assert index.all("class").count("heat-map") == index.all("class").count("ranking") == 2
    assert agent.all("class").count("lengths") == 1


def test_markup_stays_text():
    for page in pages(saying(HOSTILE, HOSTILE), saying("Jab")):
        assert "script" not in [tag for tag, _ in page.tags]
        assert HOSTILE in page.texts


def test_the_tables_can_be_used_alone_under_a_prefix(roster):
    macros = environment("matrixc.matrix.emit").get_template("sheet.html.j2").module
    tables = macros.sheet_tables(sheet_view(roster["AGENT"]), prefix="left-")
    assert 'id="left-set-B"' in tables
    assert 'href="#left-set-B"' in tables
