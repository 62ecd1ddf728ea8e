"""How the daemon's time and memory grow with connections, sessions, moves and submissions."""

import resource
import time
from collections.abc import Callable

from measure import Bench, medians, report, seconds
from servers import Rpc, Server, serving

CONNECTIONS = 5_000
Work = Callable[[Bench, Server, int], None]


def connections(bench: Bench) -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with serving(bench, "hanoi") as server:
        idle = server.peak_mib()
        clients = [Rpc(server.socket) for _ in range(CONNECTIONS)]
        for client in clients:
            client("session.move", session=client("session.new", disks=20)["session"], moves="AB")
        report(f"{CONNECTIONS:,} connections, each playing: memory", f"with none {idle:.1f} MiB",
               server.peak_mib(), "MiB", at_most=100)


def make_sessions(bench: Bench, server: Server, count: int) -> None:
    rpc, names = Rpc(server.socket), [f"s{number}" for number in range(count)]
    rpc.each("session.new", ({"name": name, "disks": 20} for name in names))
    rpc.each("session.move", ({"session": name, "moves": "AB AC BC"} for name in names))


def make_moves(bench: Bench, server: Server, count: int) -> None:
    rpc, laps = Rpc(server.socket), b"\x01\x12\x20" * 10_000
    rpc("session.new", disks=20)
    for _ in range(count // len(laps)):
        rpc("session.move", packed=laps)
    rpc("session.undo", count=count // len(laps) * len(laps))


def make_submissions(bench: Bench, server: Server, count: int) -> None:
    folder = bench.scratch / f"class{count}"
    folder.mkdir(exist_ok=True)
    for number in range(count):
        (folder / f"student{number}.py").write_text("print('A -> C')")
    Rpc(server.socket)("assignment.post", text="[assignment]\nname=a\n[test]\ndisks=1\npoints=1")
    seconds([bench.hanoi, "--socket", server.socket, "submit", "--import", "a", folder])
    seconds([bench.hanoi, "--socket", server.socket, "grades", "--csv", "a"])


def growth(bench: Bench, name: str, work: Work, usual: int) -> None:
    peaks = {}

    def elapsed(count: int) -> float:
        with serving(bench, "hanoi") as server:
            start = time.perf_counter()
            work(bench, server, count)
            peaks[count] = server.peak_mib()
            return time.perf_counter() - start

    small, large = medians(lambda: elapsed(usual), lambda: elapsed(10 * usual), rounds=3)
    title = f"{10 * usual:,} {name} over {usual:,}"
    report(f"{title}: time", f"{large:.3g} s, {small:.3g} s", large / small, "x", at_most=12)
    report(f"{title}: memory", f"{peaks[10 * usual]:.1f} MiB, {peaks[usual]:.1f} MiB",
           peaks[10 * usual] / peaks[usual], "x", at_most=10)


def start_up(bench: Bench) -> None:
    def restart(server: Server) -> float:
        server.stop()
        return server.start()

    def memory(server: Server) -> float:
        Rpc(server.socket)("session.move", moves="AB")
        return server.peak_mib()

    with serving(bench, "hanoi") as few, serving(bench, "hanoi") as many:
        make_sessions(bench, few, 100)
        make_sessions(bench, many, 100_000)
        small, large = medians(lambda: restart(few), lambda: restart(many), rounds=21)
        least, most = memory(few), memory(many)
    title = "start with 100,000 sessions over 100"
    report(f"{title}: time", f"{large * 1000:.3g} ms, {small * 1000:.3g} ms", large / small, "x",
           at_most=1.2)
    report(f"{title}: memory", f"{most:.1f} MiB, {least:.1f} MiB", most / least, "x", at_most=1.2)


def run(bench: Bench) -> None:
    connections(bench)
    start_up(bench)
    growth(bench, "sessions", make_sessions, 10_000)
    growth(bench, "moves", make_moves, 6_000_000)
    growth(bench, "submissions", make_submissions, 100)
