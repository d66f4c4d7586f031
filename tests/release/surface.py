"""What a program can rely on in the installed version. Each section maps a name to a short description of it."""

import dataclasses
import dis
import enum
import inspect
import json
import re
import subprocess
import threading
import typing
from contextlib import closing, suppress
from http.client import HTTPConnection
from importlib import import_module
from itertools import pairwise

from prometheus_client.parser import text_string_to_metric_families

from nippon.api import Client, ServiceError
from nippon.engine import Record
from tests.release.support import NIPPON, environment, nippon

PACKAGES = ("nippon.api", "nippon.arena", "nippon.engine", "nippon.engine.arrays", "nippon.search", "nippon.server")
_PROTOCOLS = {
    f"__{name}__" for name in ("aenter", "aexit", "aiter", "bytes", "call", "enter", "exit", "getitem", "iter", "len")
}
# Their keys are scores, or depend on how the games went.
_TALLIES = {"actions", "factories", "vp_counts", "vp_sources"}
_JSON_TYPES = {bool: "boolean", int: "number", float: "number", str: "string", list: "array", dict: "object"}
_FORFEITING_BOT = """\
class Bot:
    def choose(self, position, seed, time_ms):
        return position.random_turn(seed) if position.seat_to_move == 0 else "resign"
"""


def python_names(folder):
    found = {}
    for module in map(import_module, PACKAGES):
        for name in module.__all__:
            found |= describe(f"{module.__name__}.{name}", getattr(module, name))
    return found


def describe(path, value):
    if typing.get_args(value):
        return {path: "union"} | {f"{path} includes {member.__name__}": "" for member in typing.get_args(value)}
    if not inspect.isclass(value):
        return {path: _callable("function", value) if callable(value) else "value"}
    if issubclass(value, enum.Enum):
        found = {path: "enum"} | {f"{path}.{name}": repr(member.value) for name, member in value.__members__.items()}
    else:
        found = {path: _callable("class", value)}
    if issubclass(value, tuple):  # it may be unpacked, so it can't even gain a field
        found[f"{path} unpacks to"] = ", ".join(value._fields)
    if dataclasses.is_dataclass(value):
        found[f"{path} is a dataclass"] = ""
        found |= {f"{path}.{field.name}": "attribute" for field in dataclasses.fields(value) if field.name[0] != "_"}
    if issubclass(value, BaseException | enum.Enum):
        catchable = (base for base in value.__mro__[1:] if issubclass(base, Exception) or base in (str, int))
        found |= {f"{path} is a {base.__name__}": "" for base in catchable}
    return dict(_members(path, value)) | found


def _members(path, kind):
    for owner in reversed(kind.__mro__):
        if owner is not kind and not owner.__module__.startswith("nippon."):  # a library's base promises for itself
            continue
        for name, member in vars(owner).items():
            yield from ((f"{path}.{attribute}", "attribute") for attribute in _attributes_set_by(member))
            if name.startswith("_") and name not in _PROTOCOLS:
                continue
            if isinstance(member, staticmethod | classmethod):
                yield f"{path}.{name}", _callable("static method", getattr(kind, name))
            elif callable(member):
                yield f"{path}.{name}", "method" if name in _PROTOCOLS else _callable("method", member, skip=1)
            else:
                yield f"{path}.{name}", "attribute"


def _attributes_set_by(function):
    """A class does not list what its methods set on `self`."""
    steps = dis.get_instructions(function) if inspect.isfunction(function) else ()
    for load, store in pairwise(steps):
        loaded = load.argval[-1] if isinstance(load.argval, tuple) and load.argval else load.argval
        if store.opname == "STORE_ATTR" and loaded == "self" and not store.argval.startswith("_"):
            yield store.argval


def _callable(kind, value, skip=0):
    if inspect.iscoroutinefunction(value) or inspect.isasyncgenfunction(value):
        kind = f"async {kind}"
    try:
        parameters = list(inspect.signature(value).parameters.values())[skip:]
    except ValueError:  # a compiled or built-in constructor
        return kind
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else ...)
        for each in parameters
    ]
    return kind + str(inspect.Signature(bare)).replace("=Ellipsis", "=...")


def commands(folder):
    return dict(_command())


def _command(*words):
    path = " ".join(["nippon", *words])
    text = nippon(*words, "--help")
    yield path, "command" + _positionals(_help_entries(text, "Arguments"))
    for usage, notes in _help_entries(text, "Options"):
        flags = re.findall(r"(?<![\w-])--?[a-z][\w-]*", usage)
        value = usage.rpartition(flags[-1])[2].strip()
        for flag in flags:
            yield f"{path} {flag}", "required " * ("required]" in notes) + ("option" if value else "switch")
        for choice in re.findall(r"[\w-]+", value) if "|" in value else ():
            yield f"{path} {flags[0]} {choice}", "choice"
        for variables in re.findall(r"env var: ([\w, ]+)", notes):
            yield from ((f"{path} {flags[0]} from ${name}", "variable") for name in variables.split(", "))
    for name, _ in _help_entries(text, "Commands"):
        yield from _command(*words, name)


def _help_entries(text, heading):
    section = re.search(rf"(?m)^{heading}:\n((?: .*\n)+)", text)
    for entry in re.findall(r"(?m)^  \S.*(?:\n   .*)*", section[1] if section else ""):
        usage, *notes = re.split(r"\s{2,}", entry.strip())
        yield usage, " ".join(notes)


def _positionals(entries):
    """Numbered, as their names are only for the help."""
    parameters = []
    for number, (usage, notes) in enumerate(entries, 1):
        parameters.append(f"argument{number}" + "=..." * ("required]" not in notes))
        parameters += ["*more"] * ("..." in usage)
    return f"({', '.join(parameters)})"


def outputs(folder):
    """The keys of every `--json` but that of `train`, and of a tournament's files."""

    def printed(*arguments, status=0):
        return nippon(*arguments, "--json", cwd=folder, status=status)

    record = Record.new(2, seed=1)
    for _ in range(8):  # so that a review has errors to explain
        record = record.play("consolidate")
    (folder / "game.txt").write_text(str(record))
    (folder / "faulty.txt").write_text(f"{record}resign\n")
    (folder / "forfeiting.py").write_text(_FORFEITING_BOT)
    search = ("game.txt", "--iterations", 20, "--seed", 1, "--threads", 1)
    match = ("random", "python:forfeiting:Bot", "--sprt", "--games", 6, "--seed", 1, "--workers", 1)
    one_object = {
        # A fixed action, as a turn's keys depend on it. Those of the others are in the protobuf descriptors.
        "suggest --json": printed("suggest", *search, "--partial", "mines"),
        "review --json": printed("review", *search),
        "bench --json": printed("bench", "--time", 1),
        "tournament --json": printed("tournament", *match, "--out", "run", "--csv", "standings.csv"),
        "tournament settings.json": (folder / "run/settings.json").read_text(),
    }
    assert json.loads((folder / "run/standings.json").read_text()) == json.loads(one_object["tournament --json"])
    one_a_line = {
        "replay --json": printed("replay", "game.txt", "faulty.txt", status=1),
        "tournament results.jsonl": (folder / "run/results.jsonl").read_text(),
    }
    found = {}
    for name, text in one_object.items():
        found |= json_keys(name, json.loads(text))
    for name, text in one_a_line.items():
        found |= json_keys(name, *map(json.loads, text.splitlines()))
    found.pop("tournament settings.json: versions.open-spiel", None)  # only where it is installed
    tables = {"--csv": "standings.csv", "standings.csv": "run/standings.csv", "games.csv": "run/games.csv"}
    for name, file in tables.items():
        columns = (folder / file).read_text().splitlines()[0].split(",")
        found |= {f"tournament {name}: {column}": f"column {number}" for number, column in enumerate(columns, 1)}
    return found


def json_keys(name, *documents):
    found = {}

    def visit(path, value):
        if path and (value is not None or f"{name}: {path}" not in found):
            found[f"{name}: {path}"] = _JSON_TYPES.get(type(value), "")
        if isinstance(value, list):
            for item in value:
                visit(f"{path}[]", item)
        elif isinstance(value, dict) and path.rpartition(".")[2] not in _TALLIES:
            for key, item in value.items():
                visit(f"{path}.{key}".removeprefix("."), item)

    for document in documents:
        visit("", document)
    return found


def monitoring(folder):
    """The metrics and the JSON log of a server that has had each kind of call."""
    options = ("--port", "0", "--metrics-port", "0", "--workers", "1", "--shutdown-delay", "0", "--log-format", "json")
    with subprocess.Popen(
        [*NIPPON, "serve", "--host", "127.0.0.1", *options], env=environment(), stderr=subprocess.PIPE, text=True
    ) as server:
        watchdog = threading.Timer(120, server.terminate)
        watchdog.start()
        try:
            log, addresses = [], {}
            while len(addresses) < 2:
                log.append(json.loads(server.stderr.readline()))
                if address := re.search(r"127\.0\.0\.1:\d+", log[-1]["message"]):
                    addresses["metrics" if "metrics" in log[-1]["message"] else "grpc"] = address[0]
            _make_calls(addresses["grpc"])
            with closing(HTTPConnection(addresses["metrics"])) as connection:
                connection.request("GET", "/metrics")
                page = connection.getresponse().read().decode()
            while log[-1].get("code") != "INVALID_ARGUMENT":  # the last call's; on Windows, `terminate` drops the rest
                log.append(json.loads(server.stderr.readline()))
        finally:
            watchdog.cancel()
            server.terminate()
        log += map(json.loads, server.stderr)
    found = dict(_metrics(page))
    for line in log:
        found |= json_keys(f"log of {line['method']} {line['code']}" if "method" in line else "log", line)
    return found


def _make_calls(address):
    record = Record.new(2, seed=1).play("knowledge red 2")
    with Client(address) as client:
        client.get_info()
        client.suggest(record, iterations=20)
        list(client.analyze(record, iterations=20))
        list(client.review(record, iterations=20))
        with suppress(ServiceError):
            client.suggest("not a record")


def _metrics(page):
    for family in text_string_to_metric_families(page):
        for sample in family.samples:
            if sample.name.endswith("_created"):  # the library's own addition
                continue
            yield f"metric {sample.name}", family.type
            yield from ((f"metric {sample.name} has {label}", "label") for label in sample.labels)
            for label in sorted(sample.labels.keys() & {"code", "method", "stop_reason"}):
                yield f"metric {sample.name} has {label}={sample.labels[label]}", ""


SECTIONS = {section.__name__: section for section in (python_names, commands, outputs, monitoring)}
