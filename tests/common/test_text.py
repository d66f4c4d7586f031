import pytest

from nippon.common.text import as_saved, decode, encode

LINES = "nippon-record 1\nrewards \u00d72 2 1 1\n"


@pytest.mark.parametrize("codec", ["utf-8", "shift_jis", "gbk", "cp1251", "mac_cyrillic", "cp866"])
def test_the_bytes_of_any_encoding_are_written_back_as_they_were(codec):
    data = "players 2 # \u0445\u043e\u0434 \u041d\u044c\n".encode(codec) + b"# \x81\x8d\xff\n"
    text, encoding = as_saved(data)
    assert (text.startswith("players 2 # "), encode(text, encoding)) == (True, data)


@pytest.mark.parametrize("padding", ["", " "])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_reads_right_with_or_without_its_mark(codec, mark, padding):
    text = f"\u65e5\u672c\n{LINES}# \U0001f44d{padding}\n"
    assert decode((mark + text).encode(codec)) == text


@pytest.mark.parametrize("codec", ["utf-16", "utf-16-be"])
def test_a_file_that_ends_in_half_a_character_reads_up_to_it(codec):
    assert decode((LINES + "# cut").encode(codec)[:-1]) == LINES + "# cu\ufffd"


@pytest.mark.parametrize("padding", ["", " "])
def test_a_last_letter_of_several_bytes_is_kept(padding):
    assert decode(f"{LINES}#{padding}\u65e5".encode()) == f"{LINES}#{padding}\u65e5"
