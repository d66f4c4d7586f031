import pytest

from nippon.common.text import decode

LINES = "nippon-record 1\nrewards \u00d72 2 1 1\n"


def test_a_file_may_hold_utf_8_and_a_code_page():
    assert decode(LINES.encode() + "# caf\u00e9 \u2013\n".encode("cp1252")) == LINES + "# caf\u00e9 \u2013\n"


@pytest.mark.parametrize("codec", ["utf-16", "utf-16-be"])
def test_a_file_that_ends_in_half_a_character_reads_up_to_it(codec):
    assert decode((LINES + "# cut").encode(codec)[:-1]) == LINES + "# cu\ufffd"


@pytest.mark.parametrize("padding", ["", " "])
def test_a_last_letter_of_several_bytes_is_kept(padding):
    assert decode(f"{LINES}#{padding}\u65e5".encode()) == f"{LINES}#{padding}\u65e5"
