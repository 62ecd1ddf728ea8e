"""`hanoid` beside Redis, and a player's moves while the daemon is busy with everything else."""

import itertools
import subprocess
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from measure import Bench, Command, medians, report, seconds, versus
from servers import Rpc, Server, connect, request, serving

DISKS = 20
STREAMED_DISKS = 24


def drive(bench: Bench, name: str, server: Server, clients: int, depth: int, requests: int,
          pause_us: int = 0) -> list[float]:
    """Requests a second and the p99 in ms, once it is checked that every request took effect."""
    keys = [f"c{number}" for number in range(clients)]
    if name == "hanoi":
        Rpc(server.socket).each("session.new", ({"name": key, "disks": DISKS} for key in keys))
    numbers = map(str, (clients, depth, requests, pause_us))
    figures = subprocess.check_output([bench.tool("load"), name, server.socket, *numbers])
    if name == "hanoi":
        reports = Rpc(server.socket).each("session.status", ({"session": key} for key in keys))
        counts = [each["moves"] for each in reports]
    else:
        counts = subprocess.check_output(["redis-cli", "-s", server.socket, "mget", *keys]).split()
    if {int(count) for count in counts} != {requests}:
        raise SystemExit(f"{name} did not carry out every request")
    return [float(word) for word in figures.split()]


def throughput(bench: Bench, clients: int, depth: int, requests: int, goal: float) -> None:
    def rate(name: str) -> float:
        with serving(bench, name) as server:
            return drive(bench, name, server, clients, depth, requests)[0]

    ours, redis = medians(lambda: rate("hanoi"), lambda: rate("redis"))
    report(f"{clients} clients, {depth} deep: rate", f"{ours:,.0f}/s, Redis {redis:,.0f}/s",
           ours / redis, "x", at_least=goal)


def whole_process(bench: Bench) -> None:
    with serving(bench, "hanoi") as hanoi, serving(bench, "redis") as redis:
        Rpc(hanoi.socket)("session.new", disks=DISKS)
        moves = itertools.cycle(["AB", "BC", "CA"])
        ours, baseline = medians(
            lambda: seconds([bench.hanoi, "--socket", hanoi.socket, "move", next(moves)]),
            lambda: seconds(["redis-cli", "-s", redis.socket, "incr", "c0"]),
            rounds=301,
        )
    report("hanoi move, whole process: time", versus(ours, baseline, "redis-cli"), ours / baseline,
           "x", at_most=1)


def stream(bench: Bench, server: Server) -> float:
    rpc = Rpc(server.socket)
    session = rpc("session.new", disks=STREAMED_DISKS)["session"]
    command: Command = [bench.hanoi, "--socket", server.socket, "move", "-s", session, "-"]
    elapsed = seconds(command, bench.transcript("pairs", STREAMED_DISKS))
    if rpc("session.status", session=session)["verdict"] != "optimal":
        raise SystemExit("the streamed moves were not all stored")
    rpc("session.remove", session=session)
    return elapsed


def streaming(bench: Bench) -> None:
    checker: Command = [bench.tool("scanf-checker"), str(STREAMED_DISKS)]
    with serving(bench, "hanoi") as server:
        ours, baseline = medians(
            lambda: stream(bench, server),
            lambda: seconds(checker, bench.transcript("pairs", STREAMED_DISKS)),
        )
    report("hanoi move -: speed", versus(ours, baseline, "scanf"), baseline / ours, "x", at_least=3)


@contextmanager
def repeating(work: Callable[[], object]) -> Iterator[None]:
    done = threading.Event()

    def repeat() -> None:
        while not done.is_set():
            work()

    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield
        if not thread.is_alive():
            raise SystemExit("part of the load ended early")
    finally:
        done.set()
        thread.join()


@contextmanager
def commotion(bench: Bench, server: Server) -> Iterator[None]:
    judged, searcher, deaf = Rpc(server.socket), Rpc(server.socket), connect(server.socket)
    limits = judged("hello")["limits"]
    for _ in range(limits["workers"] + limits["queued_jobs"]):
        upload = judged("upload.add", name="spin.py", data="while True: pass")["upload"]
        judged("job.submit", upload=upload, settings={"disks": "1", "time-limit": "10"})
    deaf.settimeout(0.2)
    with suppress(TimeoutError):
        deaf.sendall(request("hello", {}) * 100_000)
    # A new goal each time, so that no search is ever found ready.
    goals = ("".join(pegs) for pegs in itertools.product("BCD", repeat=12))
    with repeating(lambda: stream(bench, server)):
        with repeating(lambda: searcher("session.new", pegs=4, to=next(goals))):
            yield
    deaf.close()


def latency(bench: Bench) -> None:
    def p99(busy: bool) -> float:
        with serving(bench, "hanoi") as server, commotion(bench, server) if busy else suppress():
            return drive(bench, "hanoi", server, 1, 1, 3000, pause_us=1000)[1]

    idle, busy = medians(lambda: p99(False), lambda: p99(True), rounds=3)
    report("a move's p99 on a busy daemon", f"idle {idle:.3f} ms", busy, "ms",
           at_most=max(10, round(10 * idle, 1)))


def run(bench: Bench) -> None:
    throughput(bench, clients=50, depth=1, requests=8_000, goal=1)
    throughput(bench, clients=50, depth=64, requests=100_000, goal=1)
    throughput(bench, clients=1, depth=1, requests=60_000, goal=0.8)
    whole_process(bench)
    streaming(bench)
    latency(bench)
