"""A lab through a stock MessagePack client, against the real daemon."""

from harness import needs_root

LAB = """
[assignment]
name = lab1
[puzzle first]
disks = 2
points = 40
solved-share = 50%
[puzzle second]
disks = 3
pegs = 4
points = 60
hints = no
"""


def distance(report):
    return report["remaining"], report["first_wasted"], "to go" in report["message"]


@needs_root
def test_without_hints_only_staff_are_told_the_distance(shared):
    staff, student = shared.rpc(), shared.rpc(61001)
    staff("assignment.post", text=LAB)
    student("lab.start", assignment="lab1", puzzle="second")
    student("session.watch")
    student("session.move", moves="AB BA")
    hidden = (None, None, False)
    assert distance(student("session.status")) == distance(student.events[-1]) == hidden
    assert distance(staff("session.status", session="61001/lab1-second")) == ("5", 2, True)
    student("session.move", moves="AB AC AD CD BD")
    assert distance(student("session.status")) == ("0", 2, False)
    assert distance(student("lab.start", assignment="lab1")["session"]) == ("3", None, True)
    assert distance(staff("lab.start", assignment="lab1", puzzle="second")["session"]) == hidden


def test_a_finish_and_its_hints_outlast_reset_removal_and_a_kill(daemon):
    rpc = daemon.rpc()
    rpc("assignment.post", text=LAB)
    rpc("lab.start", assignment="lab1")
    rpc("session.hint")
    rpc("session.reset")
    rpc("session.remove")
    assert rpc("lab.start", assignment="lab1")["session"]["hints"] == 1
    rpc("session.move", moves="AC CB AC BC")
    daemon.kill()

    rpc = daemon.start().rpc()
    rpc("session.remove")
    started = rpc("lab.start", assignment="lab1")
    assert started["session"]["lab"] == {
        "assignment": "lab1", "puzzle": "second", "place": 2, "total": 2, "finished": 1,
        "best": None, "hints_allowed": False}
    assert started["progress"]["score"] == 20
    assert rpc.refusal("session.hint").code == "forbidden"
    [listed] = rpc("finish.list", assignment="lab1")["finishes"]
    finish = rpc("finish.get", id=listed["id"])
    assert (finish["verdict"], finish["hints"], finish["counts"]) == ("suboptimal", 1, True)
    assert (finish["disks"], finish["packed"]) == (2, b"\x02\x21\x02\x12")
    [grade] = rpc("grade.list", assignment="lab1")["grades"]
    assert grade["puzzles"][0]["finish"]["id"] == finish["id"]
