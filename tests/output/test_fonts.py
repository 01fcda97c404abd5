from matrixc.output.fonts import needs_system_fonts, undrawable

# Unicode has not assigned it, so no machine has a font for it.
UNASSIGNED = "\U0002ffe0"


def test_latin_greek_and_cyrillic_need_no_font_of_this_machine():
    assert not needs_system_fonts("Zoë’s “Жук” – Ωμέγα, Tiếng Việt ★\u200d\ufe0f")
    assert needs_system_fonts("龍")


def test_only_the_letters_that_no_font_has_are_named():
    assert undrawable(f"Zoë {UNASSIGNED} Жук {UNASSIGNED}") == [UNASSIGNED]


def test_a_private_use_letter_hides_no_other():
    assert UNASSIGNED in undrawable(f"\ue000{UNASSIGNED}")
