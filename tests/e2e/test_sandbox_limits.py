"""An engine that takes too much loses for that reason, and one that does not is left alone."""

import pytest
from sandbox_support import open_desk, reasons

pytestmark = pytest.mark.both_builds

OVER_MEMORY = ["one_block", "brief_peak", "more_than_the_machine_has", "many_small_processes",
               "memory_file", "shared_pages_out_of_sight"]
OVER_PROCESSES = ["many_processes", "fork_bomb", "many_threads"]
OVER_DISK = ["big_file", "many_files", "deleted_file", "deleted_files_kept_by_mapping",
             "file_in_a_locked_folder", "fallocate"]


@pytest.fixture(params=["root", "user-abi2"])
def desk(request):
    with open_desk(request.param) as opened:
        yield opened


@pytest.mark.slow
@pytest.mark.parametrize("acts, memory, reason, word", [
    (OVER_MEMORY, "128M", "memory", "memory"),
    (OVER_PROCESSES, "512M", "resource", "processes"),
    (OVER_DISK, "512M", "resource", "scratch"),
], ids=["memory", "processes", "disk"])
def test_each_excess_loses_for_its_own_reason(desk, acts, memory, reason, word):
    records = desk.play(*map(desk.actor, acts), "--memory", memory)
    assert reasons(records) == {act: {reason} for act in acts}
    for record in records:
        assert record["players"][record["winner"] - 1] == "depth1"
        assert word in record["detail"]
    assert list(desk.temporary.iterdir()) == []


@pytest.mark.slow
def test_pages_that_forked_processes_share_count_once(desk):
    entry = desk.actor("share_memory_by_forking", mebibytes=60)
    assert reasons(desk.play(entry, "--memory", "128M")) == {entry.name: {"rules"}}
    assert desk.outcomes() == [60, 60]
