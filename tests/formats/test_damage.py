import random
import re

import pytest

from demine.engine.errors import DemineError
from demine.formats import recognition
from demine.formats.playback import play
from demine.formats.sources import parse_own
from fuzz.target import read_in_every_way
from tests.support.programs import shared_data
from tests.support.replays import BUILDERS, FILES

PLACE = re.compile(r"(byte|line) [0-9]+: ")
# Playing a text replay again after each of its lines would take minutes.
WHOLE_LINES_PLAYED = 20


def check_every_cut(name, data):
    is_text = name.endswith(".rawvf")
    events_start = data.index(b"Events:") + len("Events:") if is_text else len(data)
    intact = []
    for cut in range(len(data)):
        if cut >= events_start and (cut == events_start or data[cut - 1] in b")\r\n"):
            intact.append(cut)
            continue
        try:
            recognition.read(data[:cut], name, parse_own)
        except DemineError as error:
            assert PLACE.search(str(error)), (name, cut, error)
        else:
            pytest.fail(f"{name} was read when cut at {cut}")
    early = [cut for cut in intact if cut < len(data.rstrip())]
    for cut in early[:: len(early) // WHOLE_LINES_PLAYED + 1]:
        assert not play(recognition.read(data[:cut], name, parse_own)).game.is_over


@pytest.mark.parametrize("name", [*BUILDERS, "a.mbf"])
def test_every_cut_is_an_error_with_a_place_or_an_unfinished_game(name):
    check_every_cut(name, FILES[name])


@pytest.mark.parametrize("extension", ["rawvf", "evf", "avf", "rmv", "abf"])
def test_so_is_every_cut_of_every_real_file(extension):
    paths = list(shared_data("replays").glob(f"*.{extension}"))
    assert paths
    for path in paths:
        check_every_cut(path.name, path.read_bytes())


@pytest.mark.parametrize("name", FILES)
def test_a_damaged_file_is_read_or_refused_but_never_crashes(name):
    dice = random.Random(name)
    for _ in range(300):
        data = bytearray(FILES[name])
        for _ in range(dice.randint(1, 3)):
            at, byte = (
                dice.randrange(len(data) + 1),
                dice.choice([0, 255, *dice.randbytes(2), *data]),
            )
            data[at : at + dice.choice([0, 1, 1, 1, 4])] = [byte] * dice.choice([0, 1, 1, 1])
        read_in_every_way(bytes(data))
