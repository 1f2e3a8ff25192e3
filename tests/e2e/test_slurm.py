"""scripts/slurm-run, against a real one-node Slurm that listens on loopback only."""

import getpass
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from support import BIN, ROOT, games, referee, standings, wait_until

CONFIGURATION = """
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={home}/munge.socket
StateSaveLocation={home}/state
SlurmdSpoolDir={home}/spool
SlurmctldPidFile={home}/slurmctld.pid
SlurmdPidFile={home}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
SlurmdParameters=config_overrides
ReturnToService=2
MaxArraySize=3
NodeName={host} NodeAddr=127.0.0.1 CPUs=4
PartitionName=main Nodes={host} Default=YES State=UP
"""

# It plays the first legal move. While the file `hold` is there, it stalls in round 2, which it
# knows by the opening.
HELD_ENGINE = """
import json, os, sys, time
has_moved = False
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        print('{"ready":true}', flush=True)
    elif message["type"] == "turn":
        while not has_moved and len(message["history"]) > 1 and os.path.exists("hold"):
            time.sleep(0.05)
        has_moved = True
        print(json.dumps({"move": message["legal"][0]}), flush=True)
"""


def free_ports(count):
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [each.getsockname()[1] for each in sockets]
    for each in sockets:
        each.close()
    return ports


class Cluster:
    def __init__(self, home):
        self.home = home
        self.daemons = []
        self.environment = {
            key: value for key, value in os.environ.items()
            if not key.startswith(("SLURM_", "SBATCH_", "SQUEUE_", "SCANCEL_"))
        } | {"SLURM_CONF": f"{home}/slurm.conf", "PATH": f"{os.environ['PATH']}:/usr/sbin"}

    def start(self):
        home = self.home
        (home / "slurm.conf").write_text(CONFIGURATION.format(
            host=socket.gethostname().split(".")[0], ports=free_ports(2), user=getpass.getuser(),
            home=home))
        (home / "munge.key").touch(mode=0o600)
        (home / "munge.key").write_bytes(os.urandom(64))
        self.start_daemon("munged", "--foreground", "--force", f"--socket={home}/munge.socket", *(
            f"--{kind}-file={home}/munge.{kind}" for kind in ("key", "pid", "seed", "log")))
        wait_until((home / "munge.socket").exists)
        self.start_daemon("slurmctld", "-D")
        self.start_daemon("slurmd", "-D")
        wait_until(lambda: self.run("sinfo", "--noheader", "--format=%t").stdout.strip() == "idle")

    def start_daemon(self, *command):
        with (self.home / f"{command[0]}.out").open("w") as log:
            self.daemons.append(subprocess.Popen(
                command, env=self.environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log))

    def run(self, *command, **options):
        return subprocess.run(list(map(str, command)), env=self.environment, capture_output=True,
                              text=True, timeout=240, check=False, **options)

    def queued(self, *filters):
        return self.run("squeue", "--noheader", "--array", "--format=%i", *filters).stdout.split()

    def stop(self):
        try:
            if len(self.daemons) == 3 and self.queued():
                self.run("scancel", *self.queued())
                wait_until(lambda: not self.queued())
        finally:
            for daemon in reversed(self.daemons):
                daemon.kill()
                daemon.wait()


@pytest.fixture
def cluster():
    # A socket's path must be short, and pytest's folders are not.
    with tempfile.TemporaryDirectory(prefix="slurm-") as home:
        slurm = Cluster(Path(home))
        try:
            slurm.start()
            yield slurm
        finally:
            slurm.stop()


@pytest.fixture
def slurm_run(tmp_path):
    """The script as it is installed, beside the referee under test."""
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "referee").symlink_to(BIN / "referee")
    return shutil.copy(ROOT / "scripts" / "slurm-run", tmp_path / "bin" / "referee-slurm-run")


@pytest.mark.slow
def test_killed_tasks_are_made_good_and_the_result_equals_one_run(cluster, slurm_run, tmp_path):
    work = tmp_path / "work"
    work.mkdir()
    (work / "held.py").write_text(HELD_ENGINE)
    (work / "hold").touch()
    entries = ["link4", "@depth1", "@depth2", "@depth3", "--cmd", "held=/usr/bin/python3 held.py",
               "--games", "4", "--time", "5m"]
    out = tmp_path / "100%a results"
    command = [slurm_run, "--shards", "2", *entries, "--out", out]

    too_many = cluster.run(slurm_run, "--shards", "3", *entries, "--out", out, cwd=work)
    assert too_many.returncode == 2 and not (out / "slurm").exists()
    assert "MaxArraySize of 3 allows at most 2 shards" in too_many.stderr

    first = cluster.run(*command, "--", "--time=10", cwd=work)
    assert first.returncode == 0 and "Submitted" in first.stdout, first.stderr
    shards = [out / "slurm" / f"shard-{number}" for number in (1, 2)]
    wait_until(lambda: all(games(shard) for shard in shards)
               and len(cluster.queued("--states=RUNNING")) == 2)
    assert "still working" in cluster.run(*command, cwd=work).stderr

    requeued, killed = sorted(cluster.queued("--states=RUNNING"))
    assert cluster.run("scancel", "--full", "--signal=KILL", killed).returncode == 0
    assert cluster.run("scontrol", "requeue", requeued).returncode == 0
    wait_until(lambda: requeued in cluster.queued("--states=PENDING")
               and killed not in cluster.queued())
    (work / "hold").unlink()
    assert cluster.run("scontrol", "update", f"JobId={requeued}", "StartTime=now").returncode == 0
    wait_until(lambda: not cluster.queued(), 180)
    kept = games(out)
    assert 0 < len(kept) < 24
    assert "missing" in next((out / "slurm").glob("*_merge.log")).read_text()

    second = cluster.run(*command, "--wait", cwd=work)
    assert second.returncode == 0 and "24 of 24 games" in second.stdout, second.stderr
    assert games(out)[:len(kept)] == kept
    assert len({game["id"] for game in games(out)}) == len(games(out)) == 24
    referee("run", *entries, "--out", tmp_path / "single", cwd=work)
    assert standings(out) == standings(tmp_path / "single")
    assert "no job was submitted" in cluster.run(*command, cwd=work).stdout

    (work / "exam.yaml").write_text("parts: [{part: lookahead, plies: 1, positions: 4, points: 7}]")
    graded = cluster.run(slurm_run, "--shards", "2", "--wait", "grade", "link4", "@depth1",
                         "--rubric", "exam.yaml", cwd=work)
    assert graded.returncode == 0 and "Submitted" in graded.stdout, graded.stderr
    assert "depth1,7,7,1" in (work / "results" / "link4-grades" / "grades.csv").read_text()


@pytest.mark.parametrize("arguments, named", [
    (["link4", "@random"], "--shards N"),
    (["--shards=0", "link4"], "--shards N"),
    (["--shards", "2"], "name the game"),
    (["--shards", "2", "link4", "--shard", "1/2"], "its own --shard"),
    (["--shards", "2", "link4", "--out"], "needs a value"),
    (["--shards", "2", "link4", "--out", "a\\b"], "backslash"),
    (["--shards", "2", "link4", "--", "--array=1-3"], "--array"),
    (["--shards", "2", "link4", "@random", "no-such-file.py"], "no-such-file.py"),
])
def test_bad_usage_submits_nothing(slurm_run, tmp_path, arguments, named):
    done = Cluster(tmp_path).run(slurm_run, *arguments, cwd=tmp_path)
    assert done.returncode == 2 and named in done.stderr
    assert not (tmp_path / "results" / "link4" / "slurm").exists()
