"""The inputs that each target starts from. The top of each target says how it reads them."""

from pathlib import Path
from typing import Any

import msgpack

HERE = Path(__file__).resolve().parent
EXAMPLE = HERE.parents[1] / "docs/examples/exercises/print-moves/assignment.ini"
ASSIGNMENT = EXAMPLE.read_bytes().replace(
    b"print-moves", b"hw1\ndue = 2027-01-15 23:59\nlate-penalty = 10% per day\nattempts = 5")
ASSIGNMENT += b"[test unseen]\ndisks = 7, 9\npoints = 20\nhidden = yes\n"

EVERY_SETTING = b"""\
[assignment]
name = hw2
due = 15 Jan 2027 23:59 +01:00
late-penalty = 5 per hour
count = best
languages = c, python
time-limit = 1.5s
memory-limit = 64M
[test a]
disks = 2-3, 5
pegs = 4
to = any
allow = cyclic
random = student
input = {disks} {from} {to}
[test b]
from = CCA
notation = {disk}: {from}>{to}
labels = x,y,z
strict = yes
"""

GRADEBOOKS = [
    "Student,ID,SIS User ID,SIS Login ID,Section,hw1 (8)\r\n    Points Possible,,,,,100.00\r\n"
    '"One, Student",11,,s1,A,\r\n"Two, Student",12,,s2,A,EX\r\n',
    "\ufeffIdentifier,Full name,Group,Grade,Maximum Grade\nParticipant 12,Student Two,,,100.00\n",
    "sep=;\nFirst name;Last name;Email address;Towers\nÉlève;One;s1@example.org;1,5\n",
    "Name\tLogin\nStudent One\ts1\n",
    "Tunniste,Nimi,Tila,Ryhmä,Arvosana,Enintään\nOsallistuja12,Student Two,x,s3,,100.00\n",
    "Nome:Cognome:Posta:\"Compito: hw1 (Numerico)\"\nStudent:Two:s2@example.org:-\n",
]

Request = tuple[str, dict[str, Any]]
GAME = {"session": "a"}
HW1 = {"assignment": "hw1"}
MINE = {**HW1, "user": "root"}
UPLOAD: Request = ("upload.add", {"name": "a.py", "data": b"print(1, 3)", "executable": False})
POST: Request = ("assignment.post", {"text": ASSIGNMENT, "file": "hw1.ini"})
HAND_IN: Request = ("submission.add", {**HW1, "upload": 1, "path": "a.py"})

CONVERSATIONS: list[list[Request]] = [
    [("hello", {}), ("job.doctor", {}), ("daemon.backup", {"after": 0}), ("daemon.stop", {})],
    [("session.new", {"name": "a", "disks": 3}), ("session.watch", GAME),
     ("session.move", {**GAME, "moves": "AC 2:AB 1+2:CB", "expect": 0}),
     ("session.move", {**GAME, "packed": b"\x21\x02"}), ("session.undo", {**GAME, "count": 2}),
     ("session.history", {**GAME, "after": 1}), ("session.reset", GAME), ("session.remove", GAME)],
    [("session.new", {"name": "a", "pegs": 4, "from": "CAB", "to": "any", "allow": "cyclic"}),
     ("session.hint", {**GAME, "labels": "w,x,y,z"}), ("session.status", GAME),
     ("session.share", {**GAME, "user": "nobody", "access": "play"})],
    [("session.watch", {"all": True}), ("session.new", {"random": 7}),
     ("session.list", {"all": True, "since": 1})],
    [UPLOAD, ("upload.add", {"upload": 1, "name": "b/c.txt", "data": b""}),
     ("job.submit", {"upload": 1, "settings": {"disks": "1-3"}}), ("job.list", {}),
     ("job.get", {"id": 1})],
    [("assignment.post", {"text": b"[assignment]\nname = hw1\n[puzzle a]\ndisks = 1\npoints = 1\n",
                          "file": "hw1.ini"}),
     ("lab.start", HW1), ("session.move", {"moves": "AB BC"}), ("lab.get", HW1),
     ("lab.start", {**HW1, "puzzle": "a"}), ("finish.list", HW1), ("finish.get", {"id": 1})],
    [UPLOAD, ("job.submit", {"upload": 1, "text": ASSIGNMENT, "hidden": True})],
    [POST, UPLOAD, HAND_IN, ("submission.list", HW1), ("submission.files", {"id": 1}),
     ("grade.override", {**MINE, "score": 1.5, "why": "seen"}), ("grade.list", HW1)],
    [POST, UPLOAD, HAND_IN, ("rejudge.add", {**MINE, "settings": {"time-limit": "5"}}),
     ("rejudge.get", MINE), ("rejudge.apply", {})],
    [POST, POST, ("assignment.extend", {**MINE, "due": "2027-02-01"}), ("assignment.get", MINE),
     ("assignment.list", {}), UPLOAD,
     ("submission.add", {**HW1, "upload": 1, "import": True, "user": "Student One",
                         "site_id": "11", "at": "2027-01-16 08:00", "late": True})],
]


def wire() -> list[bytes]:
    streams = [b"".join(msgpack.packb([0, number, method, [arguments]])
                        for number, (method, arguments) in enumerate(requests))
               for requests in CONVERSATIONS]
    return [bytes([staff, 6]) + stream for stream in streams for staff in (0, 1)]


def transcript() -> list[bytes]:
    three_disks, with_last = bytes([2, 0, 0, 0, 6]), bytes([2, 0, 0, 2, 6])
    samples = sorted((HERE.parent / "transcripts").glob("*/*"))
    return [three_disks + b"\n\n" + sample.read_bytes()[:2048] for sample in samples] + [
        three_disks + b"{disk}: {from}>{to} || {from} {to} || disks=0\nx,y,z\n0: x>z\nx y\n",
        three_disks + b"pairs\n\n2\n1 3\n1 2\n",
        with_last + b"\n\n<think>[[1, 0, 1]]</think>\n```\nmoves = [\n[1, 0, 2], # x\n]\n```\n",
        with_last + b"\n\nA -> B\nA -> C\nWait, redo:\n<answer>A -> C</answer>\nCheck:\n1 3\n",
    ]


def block_match() -> list[bytes]:
    wordings = [b"S G", b"F->T", b"Move disk D from F to T", b"D: T <- F\r", b"\x1b[1mF\x1b[0m T"]
    return [bytes([0, 0, 12, 3, 4, 0, 0, 1]) + wording + b"\n" + splice
            for wording in wordings for splice in (b"", b"A and B\n")]


def assignment() -> list[bytes]:
    examples = [*EXAMPLE.parents[1].glob("*/assignment.ini"), EXAMPLE.parents[2] / "lab1.ini"]
    return [*(path.read_bytes() for path in sorted(examples)), ASSIGNMENT, EVERY_SETTING,
            ASSIGNMENT.decode().encode("utf-16")]


def gradebook() -> list[bytes]:
    return [text.encode(encoding, "ignore")
            for text in GRADEBOOKS for encoding in ("utf-8", "utf-16", "cp1252")]


def value() -> list[bytes]:
    return [
        bytes([19, 0, 0]) + b"{optimum}\n\nFor 20: 2^n - 1 = 1,048,575\n1.048575E6 in 0.1 s\n",
        bytes([3, 10, 0]) + b"{disk} {source} {target}\nleft,mid,right\n2 from Mid to left\n",
        bytes([3, 10, 1]) + b"{heights}\\n{position}\n\n1 1 2\nCABC\n1 2\n1 3\n2 3\n",
    ]


def json_lines() -> list[bytes]:
    return [b"\2" + text for text in (
        b'\xef\xbb\xbf{"id": [1.5], "text": "A C\\n", "disks": "3", "to": "any"}\r\n\n{"text": 1',
        b'{"text": "", "pegs": 4.0, "allow": "AB,BC,CD,DA", "random": 18446744073709551615}\n',
        b'{"a": [{"b": "\\u0000"}, {"n": 2}], "a.b": null, "from": "CA"}\n"\xff"\n',
        b'[\n{"text": ""}\n]\n',
    )]


def signature() -> list[bytes]:
    return [b"hanoi({disks}, {source}, {target}, {spare})", b"kth({disks}, {step})",
            b"Towers.solve({disks}, 'A', \"b c\", -1.5, [], null)",
            b"{source}.move_disks({disks}, {target}, {spare})"]


def site_names() -> list[bytes]:
    return [
        b"\nStudent One_11_assignsubmission_file_/a.py\n"
        b"Student Two_12_assignsubmission_onlinetext_/onlinetext.html\n",
        b"\nonestudent_LATE_11_501_a-1.py\ntwostudent_12_502_b.c\n",
        b"Name: Student One (s_1)\nHW 1_s_1_attempt_2027-01-15-23-59-00.txt\n"
        b"HW 1_s2_attempt_2027-01-15-23-59-00_a.py\n",
        b"\n11-22 - Student One - Jan 15, 2027 1159 PM/a.py\n"
        b"12-22 - Student Two - Jan 15, 2027 905 AM - b.c\n",
    ]


SEEDS = {make.__name__: make for make in (wire, transcript, block_match, assignment, gradebook,
                                          value, json_lines, signature, site_names)}


def inputs(target: str) -> list[bytes]:
    """The seeds, and whatever once made the target fail."""
    return SEEDS[target]() + [path.read_bytes() for path in sorted(HERE.glob(f"found/{target}/*"))]
