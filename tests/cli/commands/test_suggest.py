import json
import re
import shutil
import subprocess

import pytest

from nippon.engine import Record
from nippon.engine.records.header import LONGEST_NAME
from nippon.server import Settings, running
from tests.helpers import GAMES, reference_game

BUDGET = ("--iterations", 300, "--seed", 1)


def suggestions(run):
    assert (run.status, run.err) == (0, "")
    return json.loads(run.out)["suggestions"]


def test_the_answer_comes_first_and_the_long_one_has_all_of_the_json(nippon, midgame):
    answer = json.loads(nippon("suggest", midgame, *BUDGET, "--json").out)
    found, mover = answer["suggestions"], Record.load(midgame).position.seat_to_move
    short, brief, whole = (nippon("suggest", midgame, *BUDGET, *more).out for more in ((), ["--brief"], ["--explain"]))
    assert len(found) > 1
    assert max(map(len, (short + whole).splitlines())) <= 80
    assert " ".join(short.split()).startswith(f"{found[0]['sentence']}. {answer['summary']} {found[0]['comparison']}.")
    assert answer["summary"].startswith("You have")
    assert found[0]["comparison"] not in " ".join(brief.split())
    for rank, each in enumerate(found, 1):
        Record.load(midgame).play(each["notation"])
        assert f"#{rank} {each['outlook'].split()[0]} {each['expected_vp'][mover]:.1f}" in " ".join(whole.split())
        assert f"{each['sentence']}. {each['comparison']}. {each['consequences'][0]['text']}." in " ".join(
            whole.split()
        )
    assert nippon("suggest", midgame, "--brief", "--explain").status == 2


def test_the_mover_stands_first_under_its_name_and_the_sources_add_up(nippon, tmp_path, address):
    record = reference_game("standard/3p-1.txt").truncated(31).with_names(["Ken", "[b]Aiko", ""])
    (tmp_path / "game.txt").write_text(str(record), encoding="utf-8")
    out = nippon("suggest", "game.txt", *BUDGET, "--explain").out
    assert "Chance, final VP [b]Aiko Seat 2 Ken Visits" in " ".join(out.split())
    rows = out.partition("Your expected VP")[2].partition("\n\n")[0].splitlines()[1:]
    for *parts, total in zip(*(map(float, re.findall(r"-?\d+\.\d", row)) for row in rows), strict=True):
        assert sum(parts) == pytest.approx(total)
    there = nippon("suggest", "game.txt", *BUDGET, "--explain", "--server", address).out
    assert there.splitlines()[:-1] == out.splitlines()[:-1]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["effects/4p-1.txt", "standard/2p-2.txt"])
def test_the_usual_answer_has_at_most_25_lines(nippon, tmp_path, name):
    record = reference_game(name).with_names(["W" * LONGEST_NAME, "M" * LONGEST_NAME])
    (tmp_path / "game.txt").write_text(str(record), encoding="utf-8")
    box = ("--components", GAMES / "effects/components.toml") if "effects" in name else ()
    for after in range(0, len(record.turns), 7):
        assert 6 < len(nippon("suggest", "game.txt", "--after", after, *BUDGET, *box).out.splitlines()) <= 25


def test_partial_only_and_exclude(nippon, opening):
    def turns(*arguments):
        return {each["notation"] for each in suggestions(nippon("suggest", opening, *BUDGET, "--json", *arguments))}

    assert {turn[:10] for turn in turns("--partial", "Ships RED")} == {"ships red "}
    assert turns("--only", "consolidate", "--only", "mines red 2") == {"consolidate", "mines red 2"}
    assert turns("--partial", "mines red", "--exclude", "mines red 1", "--exclude", "mines red 3") == {"mines red 2"}


def test_after_a_turn_the_advice_is_that_of_the_record_cut_there(nippon, midgame):
    whole, asked = GAMES / "standard/2p-1.txt", (*BUDGET, "--json")
    assert suggestions(nippon("suggest", whole, "--after", 30, *asked)) == suggestions(
        nippon("suggest", midgame, *asked)
    )
    assert nippon("suggest", midgame, "--after", 31).err == f"{midgame}: the record has 30 turns, not 31\n"


def test_the_beginning_of_a_turn_means_every_turn_that_begins_so(nippon, opening):
    def actions(*arguments):
        return {
            each["notation"].split()[0]
            for each in suggestions(nippon("suggest", opening, *BUDGET, "--json", *arguments))
        }

    assert actions("--only", "mines", "--only", "ships red") == {"mines", "ships"}
    assert actions("--exclude", "invest", "--exclude", "knowledge").isdisjoint({"invest", "knowledge"})


def test_each_warning_is_given_once_and_by_its_option_here_and_from_a_server(nippon, address):
    arguments = ("suggest", GAMES.parent / "api/typed-position.json", "--level", 1, "--iterations", 10**6)
    here, there = nippon(*arguments).err, nippon(*arguments, "--server", address).err
    assert (here.count("extra_tiles"), here.count("warning: --iterations: level 1 stops at"), there) == (1, 1, here)


def test_a_fault_is_named_by_its_option_or_file(nippon, opening):
    run = nippon("suggest", opening, "--only", "mines rde 1")
    assert run == (1, "", "--only: unknown worker colour 'rde'; did you mean 'red'?\n")
    whole = GAMES / "standard/2p-1.txt"
    assert nippon("suggest", whole).err.startswith(f"{whole}: the game is over")


@pytest.mark.parametrize(
    "more", [(), ("--evaluator", "playout"), ("--level", 2, "--iterations", 30), ("--partial", "consolidate")]
)
def test_a_server_gives_the_same_answer(nippon, midgame, address, more):
    arguments = ("suggest", midgame, *BUDGET, "--json", *more)
    assert suggestions(nippon(*arguments, "--server", address)) == suggestions(nippon(*arguments))


def test_a_server_is_sent_ones_own_components(nippon, address):
    box = ("--components", GAMES / "scarce/components.toml")
    arguments, record = ("suggest", "-", *BUDGET, "--json", *box), nippon("new", *box).out
    here, there = nippon(*arguments, stdin=record), nippon(*arguments, "--server", address, stdin=record)
    assert suggestions(there) == suggestions(here)


def test_an_option_that_would_be_ignored_is_refused(nippon, opening, address):
    for more in (("--tls",), ("--token-file", "t"), ("--server", address, "--threads", 2)):
        assert nippon("suggest", opening, *more).status == 2


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_mutual_tls_and_a_token(nippon, opening, tmp_path, monkeypatch):
    cert, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=test"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", cert, "-keyout", key]
    subprocess.run([*request.split(), *names], check=True, capture_output=True)
    (tmp_path / "token").write_text("secret\n")
    settings = Settings(port=0, workers=1, tls_cert=cert, tls_key=key, tls_client_ca=cert, token="secret")
    with running(settings) as server:
        tls = ("--tls-ca", cert, "--tls-cert", cert, "--tls-key", key)
        arguments = ("suggest", opening, *BUDGET, "--json", "--server", server.address, *tls)
        refused = nippon(*arguments)
        assert (refused.status, "UNAUTHENTICATED" in refused.err) == (1, True)
        assert suggestions(nippon(*arguments, "--token-file", "token"))
        monkeypatch.setenv("NIPPON_TOKEN", "secret")
        assert suggestions(nippon(*arguments))


def test_the_environments_token_goes_to_another_machine_only_over_tls(nippon, opening, tmp_path, monkeypatch):
    monkeypatch.setattr("nippon.cli.advisers.is_loopback", lambda _: False)
    monkeypatch.setenv("NIPPON_TOKEN", "secret")
    (tmp_path / "token").write_text("secret\n")
    with running(Settings(port=0, workers=1, token="secret", shutdown_delay_ms=0)) as server:
        arguments = ("suggest", opening, *BUDGET, "--json", "--server", server.address)
        refused = nippon(*arguments)
        assert ("NIPPON_TOKEN is not sent" in refused.err, "needs the header" in refused.err) == (True, True)
        assert suggestions(nippon(*arguments, "--token-file", "token"))


def test_a_clock_and_variety_work_here_and_on_a_server(nippon, midgame, address):
    varied = ("suggest", midgame, *BUDGET, "--variety", 50, "--clock", 10**8, "--increment", 5, "--json")
    here, there = (suggestions(nippon(*varied, *more)) for more in ((), ("--server", address)))
    assert here == there
    picks = {suggestions(nippon(*varied, "--seed", seed, "--top", 1))[0]["notation"] for seed in range(4)}
    assert len(picks) > 1
    hurried = json.loads(nippon("suggest", midgame, "--clock", 0, "--server", address, "--json").out)
    assert hurried["stats"]["iterations"] < 1000
    assert "--increment: it needs a clock" in nippon("suggest", midgame, "--increment", 5).err
