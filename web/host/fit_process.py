"""One fit, in a process of its own: `python -m nippon.web.host.fit_process FILE PLAYERS MINUTES`.

It prints its status as lines of JSON, and ends when its standard input does. A fit may be cut off at any time.
"""

import json
import os
import sys
import threading
from typing import Any

from nippon.common.cores import usable_cores
from nippon.common.pools import open_pool
from nippon.common.text import read_bytes
from nippon.engine import Components, NipponError
from nippon.training.fitting import Fit, FitStatus

_BEHIND_THE_GAMES = 15  # the niceness, so that clicks and bots come first


def _say(**status: Any) -> None:
    print(json.dumps(status), flush=True)


def _show(status: FitStatus) -> None:
    _say(doing=status.doing, games=status.games, gain=status.gain and status.gain._asdict())


def _end_with_the_input() -> None:
    while os.read(sys.stdin.fileno(), 1):
        pass
    os._exit(0)


def main(file: str, players: str, minutes: str) -> None:
    threading.Thread(target=_end_with_the_input, daemon=True).start()
    if sys.platform != "win32":
        os.nice(_BEHIND_THE_GAMES)
    try:
        fit = Fit(Components(read_bytes(file)), int(players), float(minutes))
        with open_pool(max(1, usable_cores() - 1)) as pool:
            fit.run(pool, _show)
    except NipponError as error:
        _say(state="failed", fault=str(error))
    else:
        _say(state="done")


if __name__ == "__main__":
    main(*sys.argv[1:])
