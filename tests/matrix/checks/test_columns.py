from tests.matrix.sheets import SET_A, only_fault


def test_a_mode_that_only_some_tables_have():
    both = "SET B\n# If Friend If Enemy\n2-12 On – Go to C On – Go to C\n"
    fault = only_fault(f"{SET_A}{both}SET C\n# If Enemy\n2-12 Fall – YOU WIN")
    assert (fault.code, fault.line) == ("missing-column", 9)
