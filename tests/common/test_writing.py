import os
import stat
from contextlib import suppress
from pathlib import Path

import pytest

from nippon.common.files import WriteError, check_outputs, create_file, replacing, write_all, write_file


@pytest.fixture(autouse=True)
def old(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("old.txt").write_text("old")
    return Path("old.txt")


def test_text_and_bytes_are_written_as_they_are_and_the_mode_stays(old):
    old.chmod(0o600)
    write_file(old, "é\r\n")
    assert (old.read_bytes(), stat.S_IMODE(old.stat().st_mode)) == (b"\xc3\xa9\r\n", 0o600)
    write_file(old, b"\xff", sync=False)
    assert old.read_bytes() == b"\xff"


def test_a_stop_leaves_the_target_of_a_link_whole(old):
    Path("link").symlink_to(old)
    with suppress(KeyboardInterrupt), replacing("link") as stream:
        stream.write(b"half")
        stream.flush()
        raise KeyboardInterrupt
    assert (old.read_text(), sorted(os.listdir())) == ("old", ["link", "old.txt"])
    write_file("link", "new")
    assert (old.read_text(), Path("link").is_symlink()) == ("new", True)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("old.txt", "it is read-only"),
        ("loop", "its links go round in a loop"),
        (".", "it is a folder"),
        ("none/x", "there is no folder none"),
    ],
)
def test_what_cannot_be_written_is_refused_early_and_late(old, name, reason):
    old.chmod(0o444)
    Path("loop").symlink_to("loop")
    for attempt in (lambda: check_outputs({"--csv": name}, {}), lambda: write_file(name, "new")):
        with pytest.raises(WriteError, match=f"^{name}: cannot write it: {reason}$"):
            attempt()
    assert old.read_text() == "old"


def test_a_pipe_stays_a_pipe():
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        check_outputs({"--csv": "pipe", "--html": "pipe"}, {})
        write_file("pipe", "new")
        assert (reader.read(), Path("pipe").is_fifo()) == (b"new", True)


def test_redirected_standard_output_is_added_to(capfd):
    os.write(1, b"first ")
    write_file("/dev/stdout", "second")
    assert capfd.readouterr().out == "first second"


def test_a_new_file_never_replaces_an_old_one(old):
    create_file("new\x1b", "new")
    with pytest.raises(WriteError, match=r"^new\\x1b already exists"):
        create_file("new\x1b", "newer")
    assert Path("new\x1b").read_text() == "new"


@pytest.mark.parametrize(
    ("name", "victim"),
    [
        *((name, "an input") for name in ("old.txt", "soft", "hard", "games/../old.txt")),
        *((name, "the run's file") for name in ("log", "to-log", "games/2.txt", "hard-game")),
        ("./first", "what --csv writes"),
    ],
)
def test_an_output_may_not_be_a_file_to_keep(old, name, victim):
    os.mkdir("games")
    Path("games/1.txt").touch()
    os.link("games/1.txt", "hard-game")
    os.link(old, "hard")
    os.symlink(old, "soft")
    os.symlink("log", "to-log")
    keep = {"an input": [old, None], "the run's file": ["log", "games"]}
    check_outputs({"--csv": "first", "--html": "games.html", "--svg": None}, keep)
    with pytest.raises(WriteError, match=f"--html would overwrite {victim};"):
        check_outputs({"--csv": "first", "--html": name}, keep)


def test_one_failed_output_costs_no_other(old):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb", buffering=0) as closed:
        with pytest.raises(BrokenPipeError):
            write_all(lambda: closed.write(b"x"), lambda: write_file(old, "new"))
        assert old.read_text() == "new"
        with pytest.raises(WriteError) as raised:
            write_all(
                lambda: closed.write(b"x"),
                lambda: write_file("/dev/full", "x"),
                lambda: write_file(".", "x"),
                lambda: write_file(old, "newer"),
            )
    assert old.read_text() == "newer"
    assert (
        str(raised.value) == "/dev/full: cannot write it: No space left on device\n.: cannot write it: it is a folder"
    )
