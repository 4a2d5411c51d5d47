import io
import os

import pytest

from demine.engine.errors import FormatError
from demine.formats.files import MAX_BYTES, read_bytes


def test_a_dash_reads_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"*.\r\n")))
    assert read_bytes("-") == b"*.\r\n"


def test_a_stream_is_read_no_further_than_the_limit(monkeypatch):
    stream = io.BytesIO(bytes(MAX_BYTES + 100))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(stream))
    with pytest.raises(FormatError, match="standard input: larger than"):
        read_bytes("-")
    assert stream.tell() == MAX_BYTES + 1


def test_a_file_may_reach_the_limit_but_not_pass_it(tmp_path):
    path = tmp_path / "big"
    path.write_bytes(bytes(MAX_BYTES))
    assert len(read_bytes(str(path))) == MAX_BYTES
    os.truncate(path, MAX_BYTES + 1)
    with pytest.raises(FormatError, match="big: larger than the limit of 16 MiB"):
        read_bytes(str(path))


@pytest.mark.parametrize(
    ("name", "message"),
    [("gone", "gone: no such file"), ("a\0b", r"a\?b: no such file"), ("", "is a folder")],
)
def test_a_path_that_is_no_file_is_named(tmp_path, name, message):
    with pytest.raises(FormatError, match=message):
        read_bytes(str(tmp_path / name))


def test_a_forbidden_file_is_named(tmp_path):
    path = tmp_path / "private"
    path.touch(mode=0)
    if os.access(path, os.R_OK):
        pytest.skip("this user may read every file")
    with pytest.raises(FormatError, match="private: no permission"):
        read_bytes(str(path))
