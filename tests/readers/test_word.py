"""Word documents read as they look, however their XML gets there."""

import io
import zipfile

import pytest
from docx.oxml.ns import nsdecls

from matrixc.readers.read import read_bytes
from tests.readers.reading import texts

STYLES = """
<style styleId="Secret"><rPr><vanish/></rPr></style>
<style styleId="Heir"><basedOn val="Secret"/></style>
<style styleId="Shown"><basedOn val="Secret"/><rPr><vanish val="0"/></rPr></style>
<style styleId="Cut"><rPr><strike/></rPr></style>
<style styleId="Loop"><basedOn val="Loop"/></style>"""
LEVEL = '<lvl ilvl="0"><start val="{}"/><numFmt val="decimal"/><lvlText val="%1."/></lvl>'
NUMBERING = f"""
<abstractNum abstractNumId="0"><styleLink val="Rolls"/>{LEVEL.format(1)}</abstractNum>
<abstractNum abstractNumId="1">{LEVEL.format(7)}</abstractNum>
<abstractNum abstractNumId="2"><numStyleLink val="Rolls"/></abstractNum>
<num numId="1"><abstractNumId val="0"/></num>
<num numId="2"><abstractNumId val="0"/></num>
<num numId="3"><abstractNumId val="0"/>
  <lvlOverride ilvl="0"><startOverride val="1"/></lvlOverride></num>
<num numId="4"><abstractNumId val="1"/></num>
<num numId="5"><abstractNumId val="2"/></num>"""


def word(body, **others):
    file = io.BytesIO()
    parts = {"document": f"<body>{body}</body>", "styles": STYLES, "numbering": NUMBERING}
    parts |= others
    with zipfile.ZipFile(file, "w") as archive:
        for name, xml in parts.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {nsdecls('w')}>{xml}</w:{name}>")
    return read_bytes(file.getvalue(), "a.docx")


def run(text, look=""):
    return f"<r><rPr>{look}</rPr><t>{text}</t></r>"


def styled(text, style, look=""):
    return run(text, f'<rStyle val="{style}"/>{look}')


def paragraph(*runs, style="", mark="", items=0):
    numbering = f'<numPr><numId val="{items}"/></numPr>' if items else ""
    named = f'<pStyle val="{style}"/>' if style else ""
    content = "".join(each if each.startswith("<") else run(each) for each in runs)
    return f"<p><pPr>{named}{numbering}<rPr>{mark}</rPr></pPr>{content}</p>"


def cell(text, look=""):
    return f"<tc><tcPr>{look}</tcPr>{text if text.startswith('<') else paragraph(text)}</tc>"


def table(*rows):
    cells = ((each if each.startswith("<tc>") else cell(each) for each in row) for row in rows)
    return "<tbl>" + "".join(f"<tr>{''.join(row)}</tr>" for row in cells) + "</tbl>"


@pytest.mark.parametrize(
    ("body", "seen"),
    [
        (paragraph("a", styled("x", "Secret")), ["a"]),
        (paragraph("a", styled("x", "Heir")), ["a"]),
        (paragraph("a", styled("x", "Cut")), ["a"]),
        (paragraph("a", styled("b", "Shown"), styled("c", "Loop")), ["abc"]),
        (paragraph(styled("a", "Secret", '<vanish val="false"/>')), ["a"]),
        (paragraph("x", style="Heir") + paragraph("a"), ["a"]),
        (paragraph("x", style="Cut") + paragraph("a"), ["a"]),
        (paragraph("x", styled("a", "Secret"), style="Secret"), ["a"]),
        (paragraph(f"<hyperlink>{run('x')}</hyperlink>", style="Cut") + paragraph("a"), ["a"]),
        (paragraph("a", mark="<del/>") + paragraph("b", mark="<del/>") + paragraph("c"), ["abc"]),
        (paragraph("a", mark="<vanish/>") + paragraph("b"), ["ab"]),
        (paragraph("a", mark="<strike/>") + paragraph("b", mark="<ins/>"), ["a", "b"]),
        (paragraph("a", mark="<del/>") + table(["2", "b"]), ["a", "2\tb"]),
        (table(["2", paragraph("a", mark="<del/>") + paragraph("b", mark="<del/>")]), ["2\tab"]),
        (paragraph("a", "<r><footnoteReference/></r>"), ["a"]),
    ],
)
def test_what_is_hidden_struck_out_or_deleted_is_not_read(body, seen):
    assert texts(word(body)) == seen


@pytest.mark.parametrize(
    "gone",
    [
        paragraph(f"<moveFrom>{run('x')}</moveFrom>", mark="<moveFrom/>", items=1),
        paragraph(f"<del>{run('x')}</del>", mark="<del/>", items=1),
        paragraph("x", style="Secret", items=1),
    ],
)
def test_an_item_that_is_gone_takes_no_number_and_is_noted(gone):
    document = word(paragraph("a", items=1) + gone + paragraph("b", items=1))
    assert texts(document) == ["1. a", "2. b"]
    assert len(document.notes) == 1


@pytest.mark.parametrize(
    ("lists", "numbers"),
    [
        ([1, 2, 1], [1, 2, 3]),
        ([1, 1, 3, 3, 1], [1, 2, 1, 2, 3]),
        ([1, 4, 4, 1], [1, 7, 8, 2]),
        ([5, 1, 5], [1, 2, 3]),
    ],
)
def test_lists_carry_on_as_word_numbers_them(lists, numbers):
    body = "".join(paragraph("a", items=items) for items in lists)
    assert texts(word(body)) == [f"{number}. a" for number in numbers]


SPAN = '<gridSpan val="{}"/>'.format
MODES = ["#", "If Friend", "If Enemy"]
BOTH = cell("Flee", SPAN(2))


@pytest.mark.parametrize(
    ("rows", "last"),
    [
        ([MODES, ["2", BOTH]], "2\tFlee\tFlee"),
        (
            [MODES, ["2", cell("Flee", '<hMerge val="restart"/>'), cell("", "<hMerge/>")]],
            "2\tFlee\tFlee",
        ),
        ([MODES, ["2", BOTH], ["3", cell("", SPAN(2) + "<vMerge/>")]], "3\tFlee\tFlee"),
        (
            [
                ["#", cell("If Friend", SPAN(2)), cell("If Enemy", SPAN(2))],
                ["2", cell("Flee", SPAN(4))],
            ],
            "2\tFlee\tFlee",
        ),
        ([["#", "Maneuver", "Go To"], ["2", BOTH]], "2\tFlee"),
        ([MODES, [cell("SET B", SPAN(3))]], "SET B"),
        ([MODES, [cell("SET B", SPAN(3))], ["2", BOTH]], "2\tFlee"),
        ([MODES, ["#", "Maneuver", "Go To"], ["2", BOTH]], "2\tFlee"),
    ],
)
def test_a_cell_merged_across_friend_and_enemy_counts_for_both(rows, last):
    assert texts(word(table(*rows)))[-1] == last
