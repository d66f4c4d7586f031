import os

import pytest

from nippon.common import cores


def lay_out(root, membership, files):
    for name, text in ({"proc/self/cgroup": membership} | {f"sys/fs/cgroup/{k}": v for k, v in files.items()}).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(f"{text}\n")


@pytest.mark.parametrize(
    ("membership", "files", "expected"),
    [
        ("0::/", {"cpu.max": "max 100000"}, 16),
        ("0::/", {"cpu.max": "250000 100000"}, 2),
        ("0::/", {"cpu.max": "50000 100000"}, 1),
        ("0::/", {"cpu.max": "6400000 100000"}, 16),
        ("0::/a/b", {"a/b/cpu.max": "max 100000", "a/cpu.max": "300000 100000"}, 3),
        ("4:cpu,cpuacct:/docker/1", {"cpu/cpu.cfs_quota_us": "400000", "cpu/cpu.cfs_period_us": "100000"}, 4),
        ("4:cpu,cpuacct:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 16),
    ],
)
def test_the_default_workers_respect_a_cgroup_quota(tmp_path, monkeypatch, membership, files, expected):
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: range(16), raising=False)
    lay_out(tmp_path, membership, files)
    assert cores.usable_cores(tmp_path) == expected


@pytest.mark.parametrize(
    ("membership", "files", "expected"),
    [
        ("0::/", {}, None),
        ("0::/", {"memory.max": "max"}, None),
        ("0::/a/b", {"a/b/memory.max": 1 << 30, "a/memory.max": 512 << 20}, 512),
        ("5:memory:/docker/1", {"memory/memory.limit_in_bytes": 300 << 20}, 300),
        ("5:memory:/", {"memory/memory.limit_in_bytes": 9223372036854771712}, None),
    ],
)
def test_the_memory_limit_is_the_least_of_the_control_groups(tmp_path, membership, files, expected):
    lay_out(tmp_path, membership, files)
    assert cores.memory_limit_mib(tmp_path) == expected
