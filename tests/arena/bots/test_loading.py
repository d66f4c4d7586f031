"""How a Python bot's class is found and made. It happens here, and not in a process of its own, to save time."""

import sys
from pathlib import Path

import pytest

from nippon.arena.bots.loading import BotClass
from nippon.arena.bots.player import BotFault

BOT = """\
from __future__ import annotations
from dataclasses import dataclass
from pathlib import Path

@dataclass
class Bot:
    depth: int = 1
    label: str = ""
    book: Path | None = None
    sizes: tuple[int, ...] = ()
    file = __file__
    def choose(self): ...

class Untyped:
    def __init__(self, label="", **others):
        self.got = {"label": label, **others}
    def choose(self): ...
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(sys, "dont_write_bytecode", sys.dont_write_bytecode)
    yield tmp_path
    for name in "__bot__", "mine", "helper", "kit", "kit.deep":
        sys.modules.pop(name, None)


def write(name, text=BOT):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)


@pytest.mark.parametrize(
    ("module", "file"),
    [("a/json.py",) * 2, ("b/bot.v3.py",) * 2, ("c/my bot.py",) * 2, ("json", "json.py"), ("kit.deep", "kit/deep.py")],
)
def test_the_file_that_is_named_plays(folder, module, file):
    write(file)
    found = BotClass(f"{module}:Bot", {})
    assert found.make().file == str(folder / file)
    assert [Path(name).name for name in found.identity] == [Path(file).name]


def test_a_missing_file_is_not_looked_for_elsewhere(folder):
    write("old/mine.py")
    sys.path.append(str(folder / "old"))
    with pytest.raises(BotFault, match=r"there is no file new/mine\.py"):
        BotClass("new/mine.py:Bot", {})


def test_its_identity_is_the_files_that_it_loads_from_its_folder():
    write("a/mine.py", f"{BOT}import helper, kit, fractions")
    for name in "helper.py", "kit/__init__.py", "unused.py":
        write(f"a/{name}", "")
    assert list(BotClass("a/mine.py:Bot", {}).identity) == ["helper.py", "kit/__init__.py", "mine.py"]


def test_settings_take_the_types_of_the_constructor():
    write("mine.py")
    bot = BotClass("mine:Bot", {"depth": "3", "label": "12", "book": "a.txt", "sizes": "[1, 2]"}).make()
    assert (bot.depth, bot.label, bot.book, bot.sizes) == (3, "12", Path("a.txt"), (1, 2))


def test_without_types_settings_are_what_they_look_like():
    write("mine.py")
    got = BotClass("mine:Untyped", {"label": "12", "a": "3", "b": "1e-3", "c": "false", "d": "x y"}).make().got
    assert repr(got) == "{'label': '12', 'a': 3, 'b': 0.001, 'c': False, 'd': 'x y'}"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"dept": "3"}, "unknown setting 'dept'; did you mean 'depth'"),
        ({"depth": "deep"}, "depth can't be 'deep': Input should be a valid integer"),
    ],
)
def test_a_setting_that_does_not_fit_is_explained(settings, message):
    write("mine.py")
    with pytest.raises(BotFault, match=message):
        BotClass("mine:Bot", settings).make()
