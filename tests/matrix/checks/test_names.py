import pytest

from tests.matrix.sheets import SET_A, only_fault


@pytest.mark.parametrize("target", ["BZ", "Sword"])
def test_a_mistyped_target_does_not_strand_its_set(target):
    fault = only_fault(f"{SET_A}SET B\n2-12 Draw Go to {target}\nSET BX – SWORD\n2-12 Cut YOU WIN")
    assert (fault.code, fault.fix.replacement) == ("unknown-set", "BX")


def test_a_set_that_only_its_own_finish_leads_back_to_is_the_likely_target():
    sets = "SET B 2-12: Go to BX\nSET BX 2-6: Back to B\nSET BX 7+: YOU WIN"
    assert only_fault(SET_A.replace("Go to B", "Go to Q") + sets).fix.replacement == "B"
