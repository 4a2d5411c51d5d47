import pytest


@pytest.fixture
def campaign_on(tmp_path):
    """The arguments for an easy campaign that starts on the board drawn."""

    def arguments(drawing):
        rows = drawing.split()
        path = tmp_path / "board.txt"
        path.write_text("\n".join(rows))
        size = ["--rows", len(rows), "--cols", len(rows[0])]
        return ["campaign", *size, "--difficulty", "easy", "--board", path]

    return arguments


@pytest.fixture
def small_campaign(campaign_on):
    return campaign_on("""
        *.*...
        ......
        ......
        ......
        ......
        ...*.*
    """)
