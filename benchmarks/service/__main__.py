"""Load benchmark of `nippon serve`, on loopback, bounded in count and time.

Usage: python -m benchmarks.service [PART...]
Parts: passing burst deadlines
"""

import sys

from benchmarks.service.deadlines import deadlines
from benchmarks.service.fairness import burst, passing

PARTS = {part.__name__: part for part in (passing, burst, deadlines)}

if __name__ == "__main__":
    if set(sys.argv[1:]) - PARTS.keys():
        sys.exit(__doc__)
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
