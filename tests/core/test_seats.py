from matrixc.core.seats import Engagement, Seats


def test_sides_and_enemies():
    seats = Seats((0, 1, 0, 2))
    assert list(seats) == [0, 1, 2, 3]
    assert seats.sides == ((0, 2), (1,), (3,))
    assert seats.enemies == ((1, 3), (2, 3, 0), (3, 1), (0, 1, 2))
    assert seats.sides_of([0, 2]) == {0}


def test_play_goes_round_the_table():
    assert Seats(range(4)).order_from(2) == (2, 3, 0, 1)


def test_other_is_the_foe_in_an_attack_and_else_the_nearest_enemy():
    seats, places = Seats((0, 0, 1, 1)), [0, 1, 5, 3]

    def distances(seat, enemy):
        return abs(places[seat] - places[enemy])

    assert seats.other(0, None, distances) == 3
    assert [seats.other(seat, Engagement(0, 2), distances) for seat in seats] == [2, 3, 0, 1]
