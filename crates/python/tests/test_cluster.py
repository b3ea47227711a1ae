"""A real scheduler and worker processes on loopback, against the command in one process."""

import doctest
import json
import logging
import os
import re
import shlex
import shutil
import signal
import socket
import ssl
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import cloudpickle
import dask
import psutil
import pytest
from distributed import Client, LocalCluster, Security
from distributed.nanny import WorkerProcess

from unriddle import cluster, connect4, tiles
from unriddle.cluster import _pool, _worker
from unriddle.cluster.__main__ import _main
from unriddle.cluster._pool import Pool

# Number 1 of Korf's hundred, with the blank last. It takes 57 moves.
KORF = "13 6 8 12 15 14 0 10 11 7 4 5 9 1 3 2"
RUNNER = [sys.executable, "-m", "unriddle.cluster"]


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "it never came to pass"
        time.sleep(0.01)


class Farm:
    def __init__(self, folder):
        self.folder, self.processes, self.workers = folder, [], []

    def start(self, *words):
        self.processes.append(subprocess.Popen(words, stderr=subprocess.DEVNULL))
        return self.processes[-1]

    def dask(self, role, *words):
        quiet = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        file = ["--scheduler-file", self.folder / "scheduler.json"]
        return self.start(sys.executable, "-m", "dask", role, *quiet, *file, *words)

    def hire(self):
        options = ["--nthreads", "1", "--no-nanny", "--local-directory", self.folder]
        self.workers.append(self.dask("worker", *options))

    def runner(self, *words):
        return self.start(*RUNNER, *words, "--scheduler", self.address)


@pytest.fixture(scope="module")
def farm(tmp_path_factory):
    farm = Farm(tmp_path_factory.mktemp("farm"))
    try:
        farm.dask("scheduler", "--port", "0")
        farm.hire()
        farm.hire()
        file = str(farm.folder / "scheduler.json")
        with Client(scheduler_file=file, set_as_default=False) as farm.client:
            farm.client.wait_for_workers(2, timeout=120)
            farm.address = farm.client.scheduler.address
            yield farm
    finally:
        for process in farm.processes:
            process.kill()
            process.wait()


def write_requests(count):
    """Work of some milliseconds each, with chance in it, and bad lines between."""
    lines = ["# a comment", "", "not JSON", '{"id": "x", "family": "chess", "verb": "solve"}']
    for number in range(count):
        request = [
            {"family": "frogs", "verb": "solve", "input": 5, "options": {"algorithm": "bfs"}},
            {"family": "nonogram", "verb": "generate", "options": {"width": 10}},
            {"family": "tiles", "verb": "solve", "input": "2 1 / 3 0"},
            {"family": "peg", "verb": "solve", "input": "no board"},
        ][number % 4]
        lines.append(json.dumps({"id": number, **request}))
    Path("requests.jsonl").write_text("\r\n".join(lines), encoding="utf-8-sig")


def timeless(answers):
    return [{**answer, "stats": {**answer["stats"], "seconds": 0}} for answer in answers]


def saved(name="answers.jsonl"):
    return Path(name).read_bytes().split(b"\n")[:-1] if Path(name).exists() else []


def test_a_book_is_the_local_one_byte_for_byte(farm, command):
    for columns, rows, depth in [(5, 4, 5), (5, 5, 2), (4, 4, 0)]:
        name, size = f"{columns}x{rows}", [f"--columns={columns}", f"--rows={rows}"]
        [local] = command("connect4", "book", "build", *size, "--depth", depth, "--output", name)
        book = cluster.book("ours", columns=columns, rows=rows, depth=depth, scheduler=farm.address)
        assert Path("ours").read_bytes() == Path(name).read_bytes()
        assert (book.complete, book.positions, book.score) == (True, local["known"], 0)
        assert connect4.solve("start", book="ours").stats.expanded == 0
        Path("ours").unlink()


def test_a_book_goes_on_from_a_share_and_refuses_another_size(farm, command):
    build = ["connect4", "book", "build", "--columns=5", "--rows=4", "--depth=5", "--output"]
    command(*build, "whole")
    command(*build, "part", "--share=1/2")
    stopped = cluster.book("part", scheduler=farm.client, time_limit=0)
    assert (stopped.reason, stopped.remaining > 0) == ("time limit", True)
    assert cluster.book("part", scheduler=farm.client).complete
    assert Path("part").read_bytes() == Path("whole").read_bytes()
    with pytest.raises(ValueError, match="already a 5x4 book"):
        cluster.book("part", columns=6, scheduler=farm.client)


def test_a_split_15_puzzle_has_the_local_moves_also_when_resumed(farm):
    local = tiles.solve(KORF, threads=1, tables="small")
    split = cluster.tiles(KORF, "answer", tables="small", scheduler=farm.address)
    assert (split.length, split.optimal, split.moves) == (57, True, local.moves)
    assert json.loads(Path("answer").read_text())["moves"] == local.moves and split.svg()

    notes = saved("answer.job")
    last = max(place for place, note in enumerate(notes) if b"bound" in note)
    Path("answer.job").write_bytes(b"\n".join(notes[: last + 1]) + b'\n{"done": [[0,')
    stopped = cluster.tiles(KORF, "answer", time_limit=0, scheduler=farm.client)
    assert (stopped.status, stopped.lower_bound) == ("stopped", 57)
    assert cluster.tiles(KORF, "answer", tables="small", scheduler=farm.client).moves == local.moves
    assert saved("answer.job")[: last + 1] == notes[: last + 1]
    assert not any(b"bound" in note for note in saved("answer.job")[last + 1 :])
    with pytest.raises(ValueError, match="differs in its goal"):
        cluster.tiles(KORF, "answer", goal=[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 0, 15])


def test_a_board_that_needs_no_search_needs_no_cluster(farm):
    assert cluster.tiles([[1, 2], [3, 0]]).moves == []
    assert cluster.tiles([[2, 1], [3, 0]]).reason == "parity"
    assert cluster.tiles([[1, 2], [0, 3]], scheduler=farm.client).moves == [3]
    with pytest.raises(ValueError, match="at most 25 cells"):
        cluster.tiles(tiles.scramble(size=6, seed=1).board)


def test_the_examples_in_the_manual_hold(farm, root):
    page = root / "docs/cluster.md"
    requests, script = re.findall(r"```(?:json|sh)\n(.*?)```", page.read_text(), re.DOTALL)
    Path("requests.jsonl").write_text(requests)
    jobs = script.splitlines()
    runners = [farm.runner(*shlex.split(job)[len(RUNNER) :]) for job in jobs]
    assert [runner.wait() for runner in runners] == [0, 0, 0]
    failed, tried = doctest.testfile(str(page), False, globs={"address": farm.address})
    assert tried and not failed


def test_a_killed_runner_is_resumed_with_nothing_lost_or_done_again(farm, command):
    write_requests(1200)
    words = ["batch", "requests.jsonl", "--output", "answers.jsonl", "--seed", "5"]
    runner = farm.runner(*words)
    until(lambda: len(saved()) > 10)
    runner.send_signal(signal.SIGSTOP)
    with pytest.raises(ValueError, match="another run"):
        cluster.batch("requests.jsonl", "answers.jsonl", seed=5, scheduler=farm.client)
    runner.kill()
    runner.wait()
    before = saved()
    assert len(before) < 1202
    with open("answers.jsonl", "ab") as file:
        file.write(b'{"status":"sol')

    assert farm.runner(*words).wait() == 2
    assert set(before) < set(saved())
    expected = command("batch", "requests.jsonl", "--seed=5")
    assert timeless(map(json.loads, saved())) == timeless(expected)
    # Nothing is left to do, so no cluster is needed.
    counts = cluster.batch("requests.jsonl", "answers.jsonl", seed=5, scheduler=object())
    assert counts == {"solved": 600, "unsolvable": 300, "invalid": 302}


def test_the_jobs_of_the_first_release_go_on(farm, root):
    shutil.copytree(root / "promised/stored/cluster", ".", dirs_exist_ok=True)
    before = saved()
    assert cluster.batch("requests.jsonl", "answers.jsonl", scheduler=object()) == {"solved": 2}
    assert saved() == before
    notes = saved("board.json.job")
    solution = cluster.tiles("8 6 7 / 2 5 4 / 3 0 1", output="board.json", scheduler=farm.client)
    assert (solution.length, saved("board.json.job")) == (31, notes)


def test_files_that_are_not_this_jobs_are_left_alone(farm):
    write_requests(2)
    answers, options = Path("answers.jsonl"), {"scheduler": farm.client}
    cluster.batch("requests.jsonl", answers, **options)
    whole = answers.read_bytes()
    with pytest.raises(ValueError, match="differs in its limits"):
        cluster.batch("requests.jsonl", answers, time_limit=1, **options)
    with pytest.raises(ValueError, match="no cluster job wrote it"):
        cluster.batch("requests.jsonl", "requests.jsonl", **options)
    answers.write_bytes(whole + whole)
    with pytest.raises(ValueError, match="line 5: this file is damaged"):
        cluster.batch("requests.jsonl", answers, **options)
    write_requests(3)
    with pytest.raises(ValueError, match="differs in its requests"):
        cluster.batch("requests.jsonl", answers, **options)
    assert answers.read_bytes() == whole + whole
    answers.unlink()
    assert sum(cluster.batch("requests.jsonl", answers, **options).values()) == 5


def test_limits_are_the_same_however_they_are_written(farm, command):
    Path("requests.jsonl").write_text('\x1c\n{"family": "frogs", "verb": "solve", "input": 2}')
    job = ("requests.jsonl", "answers.jsonl")
    counts = cluster.batch(*job, time_limit=20, node_limit=1e6, scheduler=farm.client)
    assert cluster.batch(*job, time_limit="20s", node_limit=10**6, scheduler=object()) == counts
    assert timeless(map(json.loads, saved())) == timeless(command("batch", "requests.jsonl"))
    assert cluster.tiles("1 2 / 0 3", time_limit=float("inf"), scheduler=farm.client).moves == [3]


def test_only_the_item_that_kills_its_worker_is_blamed():
    class Risky:
        def do(self, item, *_):
            time.sleep(0.1 if item == 1 else 0.3)
            return os._exit(1) if item == 1 else item

    done, loopback = [], {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    strict = {"allowed_failures": 0, "dashboard": False}
    with (
        LocalCluster(n_workers=1, threads_per_worker=2, scheduler_kwargs=strict, **loopback) as own,
        Pool(own, None) as pool,
        pytest.raises(RuntimeError, match="took item 1 died"),
    ):
        pool.spread(Risky(), [1, 2, 3], lambda _, results: done.extend(results), "item {}".format)
    assert sorted(done) == [2, 3]


def test_ctrl_c_frees_the_workers_from_endless_searches(farm):
    options = {"columns": 9, "rows": 9}
    request = {"family": "connect4", "verb": "solve", "input": "start", "options": options}
    Path("requests.jsonl").write_text(json.dumps(request))
    runner = farm.runner("batch", "requests.jsonl", "--output", "answers.jsonl")

    def busy():
        return any(farm.client.run(lambda dask_worker: len(dask_worker.active_keys)).values())

    until(busy)
    runner.send_signal(signal.SIGINT)
    assert runner.wait() == 130
    until(lambda: not busy())
    assert saved() == []


class Hoard:
    """A job whose every item leaves its worker's memory at 90%, while `is_held()` says so."""

    def __init__(self, is_held):
        self.is_held = is_held

    def do(self, item, *_):
        from distributed import get_worker

        worker, is_held = get_worker(), self.is_held
        most = worker.memory_manager.memory_limit
        worker.monitor.get_process_memory = lambda: int(0.9 * most) if is_held(worker) else 0
        while is_held(worker) and worker.status.name != "paused":
            time.sleep(0.01)
        return item


@pytest.fixture
def hoard(farm):
    """Runs a `Hoard` of four items on the farm, and gives their results."""

    def run(is_held):
        done = []
        with Pool(farm.client, None) as pool:
            pool.end_after(120)
            pool.spread(Hoard(is_held), [1, 2, 3, 4], lambda _, results: done.extend(results), str)
        return sorted(done)

    def restore(dask_worker):
        vars(dask_worker.monitor).pop("get_process_memory", None)

    # The workers cannot import this file.
    cloudpickle.register_pickle_by_value(sys.modules[__name__])
    yield run
    cloudpickle.unregister_pickle_by_value(sys.modules[__name__])
    farm.client.run(restore)
    until(lambda: len(farm.client.sync(farm.client.scheduler.ncores_running)) == 2)


def test_workers_that_are_paused_for_their_tables_drop_them_and_go_on(hoard, caplog):
    assert hoard(lambda _: _worker._engine.cache_info().currsize) == [1, 2, 3, 4]
    assert caplog.text.count("drops its tables") == 1


def test_the_tasks_of_a_worker_that_stays_paused_go_to_another(farm, hoard):
    first = min(farm.client.nthreads())
    assert hoard(lambda worker: worker.address == first) == [1, 2, 3, 4]


def test_a_job_ends_when_every_worker_stays_paused(hoard, monkeypatch):
    monkeypatch.setattr(_pool, "_PATIENCE_SECONDS", 0.3)
    with pytest.raises(TimeoutError, match="paused every worker for want of memory"):
        hoard(lambda _: True)


def test_a_job_ends_when_its_scheduler_stops_answering(farm, monkeypatch):
    monkeypatch.setattr(_pool, "_ANSWER_SECONDS", 0.2)
    farm.processes[0].send_signal(signal.SIGSTOP)
    try:
        with pytest.raises(ConnectionError, match="no longer answers"):
            cluster.tiles(KORF, scheduler=farm.client)
    finally:
        farm.processes[0].send_signal(signal.SIGCONT)


def test_a_runner_waits_for_workers_on_a_scheduler_that_it_did_not_start(monkeypatch):
    warnings = []

    def hire_late(_, warning):
        warnings.append(warning)
        if len(warnings) == 4:
            empty.scale(1)

    monkeypatch.setattr(_pool, "_PATIENCE_SECONDS", 0)
    monkeypatch.setattr(Pool, "_warn_once", hire_late)
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as empty:
        assert cluster.tiles("1 2 / 0 3", scheduler=empty).moves == [3]
    assert set(warnings) == {"waiting for a worker to join the cluster"}


def test_killing_one_of_two_workers_loses_and_repeats_nothing(farm, command):
    write_requests(1200)
    runner = farm.runner("batch", "requests.jsonl", "--output", "answers.jsonl", "--seed", "5")
    until(lambda: len(saved()) > 10 and all(farm.client.processing().values()))
    assert len(farm.client.nthreads()) == 2
    farm.workers[0].kill()
    assert len(saved()) < 1202
    assert runner.wait() == 2
    assert len(farm.client.nthreads()) == 1
    expected = command("batch", "requests.jsonl", "--seed=5")
    assert timeless(map(json.loads, saved())) == timeless(expected)


def test_a_local_cluster_listens_on_loopback_alone_and_ends_with_its_runner():
    write_requests(400)
    words = ["batch", "requests.jsonl", "--output", "answers.jsonl", "--workers", "1", "--json"]
    with psutil.Popen([*RUNNER, *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as runner:
        try:
            until(saved)
            family = [runner, *runner.children(recursive=True)]
            sockets = [it for process in family for it in process.net_connections()]
            output, errors = runner.communicate(timeout=120)
        finally:
            if runner.poll() is None:
                runner.kill()
    assert {it.laddr.ip for it in sockets} == {"127.0.0.1"}
    assert (json.loads(output), errors) == ({"solved": 200, "unsolvable": 100, "invalid": 102}, b"")
    until(lambda: all(not it.is_running() or it.status() == "zombie" for it in family))


def local_workers():
    return [it for it in psutil.Process().children() if "--multiprocessing-fork" in cmdline(it)]


def cmdline(process):
    with suppress(psutil.NoSuchProcess):
        return process.cmdline()
    return []


@pytest.fixture
def at_start(monkeypatch):
    """Sets a line of Python that each new local worker runs before anything else."""
    Path("site").mkdir()
    monkeypatch.setenv("PYTHONPATH", os.path.abspath("site"), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    guard = "import os, sys, time\nif '--multiprocessing-fork' in sys.orig_argv: "
    yield lambda line: Path("site/sitecustomize.py").write_text(guard + line)
    assert local_workers() == []


def test_a_local_cluster_admits_only_its_own_keys_and_shares_no_folder():
    def listeners():
        family = [psutil.Process(), *local_workers()]
        return {it.laddr for one in family for it in one.net_connections() if it.status == "LISTEN"}

    def greeting(address, security):
        context = security.get_connection_args("client")["ssl_context"]
        context.verify_mode = ssl.CERT_NONE
        with socket.create_connection(address, 120) as plain, context.wrap_socket(plain) as tls:
            return tls.recv(1)

    before, path, stranger = listeners(), list(sys.path), Security.temporary()
    with Pool(None, 1) as pool:
        client = pool._connect()
        client.wait_for_workers(1, timeout=120)
        # These are the scheduler, the nanny and the worker, with no web server beside them.
        addresses = listeners() - before
        assert len(addresses) == 3
        for address in addresses:
            assert greeting(address, client.security)
            with suppress(ssl.SSLError, ConnectionError):
                assert greeting(address, stranger) == b""
        [theirs] = client.run(lambda: sys.path).values()
        scratch = Path(pool._local._scratch)
        assert scratch.stat().st_mode & 0o077 == 0
        assert {Path(it).is_relative_to(scratch) for it in {*sys.path, *theirs} - {*path}} == {True}
    assert (sys.path, scratch.exists()) == (path, False)


def test_a_local_cluster_names_the_package_that_it_lacks(monkeypatch):
    monkeypatch.setitem(sys.modules, "cryptography", None)
    with pytest.raises(ImportError, match=r"needs `cryptography`.*unriddle\[cluster\]"):
        cluster.tiles(KORF)


def test_a_local_worker_that_dies_at_once_and_is_slow_to_restart_is_waited_for_and_never_paused(
    at_start, monkeypatch
):
    hear = WorkerProcess._wait_until_connected

    async def hear_too_late(process, *words):
        if not Path("died").exists():
            await process.stopped.wait()
        return await hear(process, *words)

    class Once:
        def do(self, item, *_):
            with suppress(FileExistsError):
                Path("died").touch(exist_ok=False)
                os._exit(1)
            # Dask looks at a worker's memory ten times a second.
            time.sleep(0.2)
            return item

    monkeypatch.setattr(WorkerProcess, "_wait_until_connected", hear_too_late)
    at_start("time.sleep(0.5 * os.path.exists('died'))")
    harsh = {
        "distributed.deploy.lost-worker-timeout": "1ms",
        "distributed.worker.memory.pause": 1e-6,
    }
    done = []
    with dask.config.set(harsh), Pool(None, 1) as pool:
        assert pool.spread(Once(), [1, 2], lambda _, results: done.extend(results), str)
    assert sorted(done) == [1, 2]


def test_a_local_worker_that_never_comes_back_ends_the_run_with_its_work_saved(
    farm, at_start, monkeypatch, capsys
):
    def lose_the_worker(*_):
        monkeypatch.setattr(Pool, "note", lambda *_: None)
        monkeypatch.setattr(_pool, "_PATIENCE_SECONDS", 0.3)
        at_start("time.sleep(1000)")
        local_workers()[0].kill()

    write_requests(40)
    monkeypatch.setattr(Pool, "note", lose_the_worker)
    words = ["batch", "requests.jsonl", "--output=answers.jsonl", "--workers=1", "--seed=5"]
    monkeypatch.setattr(sys, "argv", ["", *words])
    # The command sets up the logger, which other tests read.
    monkeypatch.setattr("unriddle.cluster.__main__.log", logging.Logger("unused"))
    assert _main() == 4
    assert "no worker of the local cluster has come up" in capsys.readouterr().err
    before = saved()
    assert 0 < len(before) < 42
    cluster.batch("requests.jsonl", "answers.jsonl", seed=5, scheduler=farm.client)
    assert set(before) < set(saved()) and len(saved()) == 42


def test_local_workers_that_never_start_end_the_job(at_start, monkeypatch):
    at_start("os._exit(1)")
    with pytest.raises(RuntimeError, match="no worker left"):
        cluster.tiles(KORF, workers=2)
    at_start("time.sleep(1000)")
    assert cluster.tiles(KORF, workers=2, time_limit=0.5).reason == "time limit"
    monkeypatch.setattr(_pool, "_PATIENCE_SECONDS", 0.1)
    with pytest.raises(TimeoutError, match="no worker of the local cluster has come up"):
        cluster.tiles(KORF, workers=2)


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.setattr("unriddle.cluster._pool.CONNECT_SECONDS", 0.2)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unheard.getsockname()[1]}"
        with pytest.raises(ConnectionError, match=f"no Dask scheduler answers at {address}"):
            cluster.tiles(KORF, scheduler=address)
    with pytest.raises(ValueError, match="expected an address"):
        cluster.tiles(KORF, scheduler="no port")
