from demine.frontends.line.chart import chart


def test_columns_rise_from_the_least_value_to_the_greatest():
    assert chart([1, 5, 12], str, width=14, is_unicode=False) == [
        "       12 |  #",
        "          |  #",
        "          | o#",
        "        1 |_##",
    ]


def test_a_long_series_is_averaged_to_fit_and_a_level_one_is_a_line():
    assert chart([1, 3] * 50, str, width=16, is_unicode=True) == ["      2.0 │▁▁▁▁▁"]
