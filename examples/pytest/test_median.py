from median import median


def test_odd():
    assert median([9, 1, 4]) == 4
    assert median([7, 50, 3, 1, 12]) == 7


def test_even():
    assert median([8, 1, 20, 2]) == 5
    assert median([30, 10]) == 20
