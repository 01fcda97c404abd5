"""No word is lost: each reader gets a file with a made-up word in every place that it has.

A word that starts with `Print` must reach the character. One that starts with `Aside` must not, and
must be kept all the same. `import` and `fmt` keep both kinds.
"""

import csv
import io
import random
import re

import pytest
import typst
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from pypdf import PdfWriter
from pypdf.annotations import Text

from matrixc.fight.format import as_card_file
from matrixc.fight.parse.parser import parse_cards
from matrixc.matrix.compile import compile_sheet
from matrixc.matrix.format import format_sheet
from matrixc.matrix.new_sheet import standalone
from matrixc.project.load import load_cards
from matrixc.readers.read import read_bytes, read_text
from tests.readers.test_excel import saved, workbook
from tests.readers.test_word import paragraph, run, word


class Words:
    """Makes up the words of one file, and leaves out some of its places by chance."""

    def __init__(self, seed):
        self.draw, self.used = random.Random(seed), []

    def new(self, kind):
        self.used.append(kind + "".join(self.draw.choices("bcdfghklmnpqrtvwz", k=6)))
        return self.used[-1]

    def fill(self, text):
        return re.sub("PRINT|ASIDE", lambda found: self.new(found[0].title()), text)

    def some(self, *texts):
        return [self.fill(text) for text in texts if self.draw.random() < 0.6]

    def rows(self, *extras):
        """Return a character's cells. Each maneuver may have one of the `extras` after it."""
        top = [[self.fill("# PRINT")], *([text] for text in self.some("By: PRINT", "> PRINT"))]
        heading = [[self.fill("SET A – PRINT (d6)")], *([x] for x in self.some("// ASIDE"))]
        header = ["Roll", self.fill(self.draw.choice(["Move", "ASIDE"])), "Then", "Notes"]
        rows = [
            [roll, self.fill(f"PRINT{self.draw.choice(['', *extras])}"), action, self.fill("ASIDE")]
            for roll, action in (("1-3", "[other turn]"), ("4-5", "Go again"), ("6", "YOU WIN"))
        ]
        return [*top, *heading, header, *rows]


def plain(words):
    lines = [*words.some("A note on ASIDE comes first.", "// ASIDE"), *map("\t".join, words.rows())]
    return read_text("\n".join([*lines, *words.some("// ASIDE")]), "a.txt")


def delimited(words):
    file, delimiter = io.StringIO(), words.draw.choice(",;\t")
    rows = words.rows("\nPRINT", "\\nPRINT", "<br>PRINT", ', "PRINT"')
    csv.writer(file, delimiter=delimiter).writerows(rows)
    return read_text(file.getvalue(), "a.csv")


def markdown(words):
    rows = words.rows(
        *(" ~~ASIDE~~", " <!-- ASIDE -->", " %%ASIDE%%", "^[ASIDE]", " <span hidden>ASIDE</span>"),
        *(' [PRINT](ASIDE.html "ASIDE")', " ![ASIDE](https://example.org/ASIDE.png)", " **PRINT**"),
    )
    name, *lines = (row[0] if len(row) == 1 else f"| {' | '.join(row)} |" for row in rows)
    blocks = words.some(
        *("<!-- ASIDE\nASIDE\nASIDE -->", "%%\nASIDE\n%%", "```mermaid\nASIDE\n```"),
        *("> [!note] ASIDE\n> PRINT", "::: tip ASIDE\n> PRINT\n:::", "{{footnote ASIDE}}"),
        *("[ASIDE]: ASIDE", "[^1]: ASIDE"),
    )
    front = words.some("---\ntitle: ASIDE\nname: ASIDE\ntags:\n  - ASIDE\n---")
    return read_text("\n\n".join([*front, name, *blocks, "\n".join(lines)]), "a.md")


def excel(words):
    tabs = {words.new("Aside"): words.rows(" PRINT")}
    book = workbook(**tabs, Notes=[words.some("ASIDE", "ASIDE")])
    sheet = book.active
    for text in words.some("ASIDE", "ASIDE"):
        cell = sheet.cell(words.draw.randint(1, sheet.max_row), words.draw.randint(1, 5))
        cell.comment = Comment(f"{cell.comment.text} {text}" if cell.comment else text, "Ann")
    for text in words.some("ASIDE"):
        cell = sheet.cell(sheet.max_row, 2)
        cell.value = CellRichText(cell.value, TextBlock(InlineFont(strike=True), text))
    sheet.oddHeader.center.text, sheet.oddFooter.left.text = words.new("Aside"), words.new("Aside")
    for text in words.some("ASIDE"):
        book.create_sheet("Sheet9")["A1"].comment = Comment(text, "Ann")
    return saved(book)


def in_word(words):
    extras = [
        *(run("ASIDE", "<strike/>"), run("ASIDE", "<vanish/>"), f"<ins>{run(' PRINT')}</ins>"),
        '<r><drawing><docPr descr="ASIDE"/><blip/></drawing></r>',
        f"<r><txbxContent>{paragraph('PRINT')}</txbxContent></r>",
    ]
    notes = {kind: words.fill("ASIDE") for kind in ("footnote", "endnote", "comment")}
    marks = [f'<r><{kind}Reference id="2"/></r>' for kind in notes]

    def cell(text, at):
        more = [*words.some(*extras), marks.pop()] if at == 1 and text.startswith("Print") else []
        return f"<tc>{paragraph(text, *more)}</tc>"

    rows = words.rows()
    body = "".join(paragraph(row[0].replace(">", "&gt;")) for row in rows[:-4])
    table = ("".join(cell(text, at) for at, text in enumerate(row)) for row in rows[-4:])
    parts = {f"{at}s": f'<{at} id="2">{paragraph(text)}</{at}>' for at, text in notes.items()}
    parts |= {name: paragraph(words.fill("ASIDE")) for name in ("header1", "footer2")}
    return word(f"{body}<tbl>{''.join(f'<tr>{row}</tr>' for row in table)}</tbl>", **parts)


def pdf(words):
    rows = words.rows()
    cells = ", ".join(f'"{text}"' for row in rows[-4:] for text in row)
    markup = [
        words.fill('#set page(header: "ASIDE", footer: "ASIDE")'),
        *(f'#par("{row[0]}")' for row in rows[:-4]),
        f"#table(columns: 4, {cells})",
    ]
    file, writer = io.BytesIO(), PdfWriter(io.BytesIO(typst.compile("\n".join(markup).encode())))
    for text in words.some("ASIDE"):
        writer.add_annotation(0, Text(rect=(0, 0, 9, 9), text=text))
    writer.write(file)
    return read_bytes(file.getvalue(), "a.pdf")


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("form", [plain, delimited, markdown, excel, in_word, pdf])
def test_every_word_is_printed_or_kept_apart(form, seed):
    words = Words(seed)
    sheet = compile_sheet(form(words))
    assert [str(found) for found in sheet.diagnostics] == []
    (entry,) = sheet.entries
    printed = repr(entry.character) + (entry.syntax.byline.text if entry.syntax.byline else "")
    assert {x for x in words.used if x in printed} == {x for x in words.used if x[0] == "P"}
    for text in (standalone(entry.syntax, sheet.tree.closing_comments), format_sheet(sheet.tree)):
        again = compile_sheet(read_text(text, "a.sheet"))
        assert [each.character for each in again.entries] == [entry.character]
        assert [each for each in words.used if each not in format_sheet(again.tree)] == []


def card_rows(words, *breaks):
    """Return a table of cards, with its columns in any order."""
    cells = {
        "Name": ["PRINT"],
        "Type": ["Companion", "Companion Card", "Companion (PRINT)"],
        "Effect": [
            "draw 1",
            "Rule: PRINT",
            *(f"Draw 1.{x}PRINT it.{x}Heal 1. PRINT" for x in breaks),
        ],
        "Flavor": ["", *(f"PRINT{each}PRINT" for each in breaks)],
        "Notes": ["", *(f"ASIDE{each}ASIDE" for each in breaks)],
        words.new("Aside"): ["ASIDE"],
    }
    titles = words.draw.sample(list(cells), len(cells))
    rows = [[words.fill(words.draw.choice(cells[each])) for each in titles] for _ in range(3)]
    return [*([x] for x in words.some("ASIDE")), titles, *rows, *([x] for x in words.some("ASIDE"))]


def cards_delimited(words):
    file = io.StringIO()
    rows = card_rows(words, " ", "\n", "\\n", "<br>")
    csv.writer(file, delimiter=words.draw.choice(",;\t")).writerows(rows)
    return read_text(file.getvalue(), "a.csv")


def cards_in_markdown(words):
    rows = card_rows(words, " ", "<br>")
    lines = (f"\n{row[0]}\n" if len(row) == 1 else f"| {' | '.join(row)} |" for row in rows)
    return read_text("\n".join([*lines, *words.some("<!-- ASIDE -->")]), "a.md")


def cards_in_excel(words):
    book = workbook(**{words.new("Aside"): card_rows(words, "\n")}, Notes=[words.some("ASIDE")])
    book.active["A2"].comment = Comment(words.new("Aside"), "Ann")
    book.active.oddHeader.center.text = words.new("Aside")
    return saved(book)


def cards_in_word(words):
    def cell(text):
        return f"<tc>{''.join(map(paragraph, text.split('|')))}</tc>"

    rows = "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in card_rows(words, "|"))
    return word(f"<tbl>{rows}</tbl>", header1=paragraph(words.new("Aside")))


def cards_in_prose(words):
    lines = words.some("ASIDE\n", "// ASIDE")
    for _ in range(3):
        lines += [
            words.fill(words.draw.choice(["PRINT\nCompanion Card", "PRINT (Companion Card)"]))
        ]
        lines += words.some(
            *(
                "> PRINT",
                "Flavor: PRINT",
                "Note: ASIDE",
                "Draw 1. // ASIDE",
                "Heal 1. PRINT twice.",
            ),
            *("Weapon PRINT misses.", "PRINT and\nPRINT.", "Rule: PRINT", "3 PRINT", "Is PRINT."),
        )
        lines += ["Draw 1.", *words.some("")]
    return read_text("\n".join(lines), "a.txt")


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    "form", [cards_delimited, cards_in_markdown, cards_in_excel, cards_in_word, cards_in_prose]
)
def test_every_word_of_a_card_is_printed_or_kept_apart(form, seed):
    words = Words(seed)
    document = form(words)
    cards = load_cards([parse_cards(document)])
    assert {found.code for found in cards.diagnostics} <= {"unplayed-text", "unused-cells"}
    assert len(cards.own.companions) == 3
    assert {x for x in words.used if x in repr(cards.own)} == {x for x in words.used if x[0] == "P"}
    text = as_card_file(document)
    assert load_cards([parse_cards(read_text(text, "a.cards"))]).own == cards.own
    assert [each for each in words.used if each not in text] == []
