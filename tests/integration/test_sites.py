"""Downloads from Moodle and Canvas, and archives. The tests build every archive themselves."""

import io
import random
import stat
import struct
import tarfile
import unicodedata
import zipfile
import zlib

import pytest
from harness import python_solver, zipped

RIGHT = python_solver()
WRONG = python_solver(second="target, spare, source")


def tarred(files, mode="w:gz"):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=mode) as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return data.getvalue()


def seven_zipped(name, content):
    """One small file, stored as it is."""
    wide = b"\0" + name.encode("utf-16-le") + b"\0\0"
    size = bytes([len(content)])
    header = b"\1\4\6\0\1\x09" + size + b"\0\7\x0b\1\0\1\1\0\x0c" + size + b"\0\x08\0\0"
    header += b"\5\1\x11" + bytes([len(wide)]) + wide + b"\0\0"
    start = struct.pack("<QQI", len(content), len(header), zlib.crc32(header))
    start = struct.pack("<I", zlib.crc32(start)) + start
    return b"7z\xbc\xaf\x27\x1c\0\4" + start + content + header


def with_raw_name(raw):
    """A zip whose one name is these bytes, with no flag to say what they are."""
    return zipped({"@" * len(raw): "x"}).replace(b"@" * len(raw), raw)


def with_field(data, local, central, value):
    """Overwrites a field in both headers of a zip's first member."""
    data = bytearray(data)
    for at in (local, data.index(b"PK\1\2") + central):
        data[at:at + len(value)] = value
    return bytes(data)


def link(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


def unpack(top, files):
    for name, content in files.items():
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return top


@pytest.fixture
def group(hanoi, folder):
    """What --dry-run makes of some paths, or of a zip with the given files or bytes."""

    def group(*paths, exits=0):
        if isinstance(paths[0], (dict, bytes)):
            data = zipped(paths[0]) if isinstance(paths[0], dict) else paths[0]
            paths = [unpack(folder, {"class.zip": data}) / "class.zip"]
        return hanoi.json_lines("judge", "--dry-run", *paths, exits=exits)

    return group


def owners(rows):
    found = {row["user"]: (row["site_id"], row["late"], sorted(row["files"])) for row in rows}
    assert len(found) == len(rows)
    return found


MOODLE = {
    "Student One_11_assignsubmission_file_/solver.py": RIGHT,
    "Student Two_12_assignsubmission_file/src/a_1.c": "",
    "Student One_11_assignsubmission_onlinetext_/onlinetext.html": "",
    "Student Two_12_assignsubmission_file/b-1.h": "",
    "Student Two_13_assignsubmission_file_my_solver.py": "",
    "Participant_14_assignsubmission_file_/hw.zip": zipped({"hw/a.py": "", "hw/lib/b.py": ""}),
    "Default group_assignsubmission_file/solver.py": "",
}
MOODLE_OWNERS = {
    "Student One": ("11", False, ["onlinetext.html", "solver.py"]),
    "Student Two (12)": ("12", False, ["b-1.h", "src/a_1.c"]),
    "Student Two (13)": ("13", False, ["my_solver.py"]),
    "Participant": ("14", False, ["a.py", "lib/b.py"]),
    "Default group": (None, False, ["solver.py"]),
}
CANVAS = {
    "onestudent_101_5001_Hanoi-2.java": "",
    "twostudent_LATE_102_5002_main-1.c": '#include "part-1.h"',
    "twostudent_LATE_102_5003_part-1.h": "",
    "threestudent_103_text.html": "",
    "fourstudent_104_5004_2_3_a.py": "",
    "fourstudent_104_5005_2_3_a-1.py": "",
    "fivestudent_105_5006_hw.tar-1.gz": tarred({"./a.py": b""}),
    "team_1_106_5007_a-0f8fad5b-d9cb-469f-a165-70867728950e.py": "",
    "LATE_anon_aB3x9_5008_a.py": "",
    "anon_12345_5009_a.py": "",
    "学生_107_5010_a.py": "",
}
CANVAS_OWNERS = {
    "onestudent": ("101", False, ["Hanoi.java"]),
    "twostudent": ("102", True, ["main.c", "part-1.h"]),
    "threestudent": ("103", False, ["text.html"]),
    "fourstudent": ("104", False, ["2_3_a-1.py", "2_3_a.py"]),
    "fivestudent": ("105", False, ["a.py"]),
    "team_1": ("106", False, ["a.py"]),
    "anon_aB3x9": (None, True, ["a.py"]),
    "anon_12345": (None, False, ["a.py"]),
    "学生": ("107", False, ["a.py"]),
}


@pytest.mark.parametrize("files, expected", [(MOODLE, MOODLE_OWNERS), (CANVAS, CANVAS_OWNERS)])
def test_a_download_is_grouped_alike_in_every_form(group, folder, files, expected):
    top = unpack(folder / "unpacked", files)
    from_a_mac = {f"hw 1/{name}": content for name, content in files.items()}
    from_a_mac |= {f"__MACOSX/{name}": "" for name in from_a_mac} | {"hw 1/.DS_Store": ""}
    assert owners(group(files)) == expected
    assert owners(group(from_a_mac)) == expected
    assert owners(group(top)) == expected
    assert owners(group(*top.iterdir())) == expected
    assert owners(group(*(f"{path}{'/' * path.is_dir()}" for path in top.iterdir()))) == expected


def test_each_student_is_judged_on_their_own_files_however_they_are_scattered(client, folder):
    files = []
    for i in range(1, 7):
        files.append((f"student{i}_{i}_{i}1_main.py", "import part"))
        files.append((f"student{i}_{i}_{i}2_part.py", RIGHT if i % 2 else WRONG))
    random.Random(1).shuffle(files)
    unpack(folder, {"class.zip": zipped(dict(files))})
    results = client.json_lines("judge", "-n", "3", "class.zip", exits=12)
    assert {result["path"]: result["verdict"] for result in results} == {
        f"class.zip/student{i}": "optimal" if i % 2 else "illegal" for i in range(1, 7)
    }


def test_strays_and_empty_folders_are_reported(group):
    files = {
        "Student One_1_assignsubmission_file/a.py": "",
        "notes.txt": "",
        "Student Two_2_assignsubmission_file/.DS_Store": "",
    }
    first, stray, empty = group(files, exits=1)
    assert first["files"] == ["a.py"]
    assert (stray["user"], stray["error"]["code"]) == (None, "stray")
    assert stray["path"].endswith("class.zip/notes.txt")
    assert (empty["user"], empty["error"]["code"]) == ("Student Two", "empty")


def test_names_that_only_resemble_a_download_are_left_alone(group, folder):
    project = {"main.py": "", "test_1_10_in.txt": "", "test_2_10_in.txt": ""}
    [whole] = group(unpack(folder / "project", project))
    assert (whole["user"], whole["files"]) == (None, list(project))
    loose = unpack(folder / "loose", {"cs_2026_1001_a.py": "", "cs_2026_1002_b.py": ""})
    assert [row["user"] for row in group(*loose.iterdir())] == [None, None]


def test_a_download_inside_a_submission_is_not_taken_for_one_student(group, folder):
    [row] = group(unpack(folder / "downloads", {"class.zip": zipped(CANVAS)}), exits=1)
    assert row["error"]["code"] == "several-students"


ARCHIVES = {
    "a.ZIP": zipped({"hw\\src\\a.py": "", "hw\\Thumbs.db": "", "hw\\.git\\HEAD": ""}),
    "a.tar": tarred({"a.py": b"x"}, "w"),
    "a.tgz": tarred({"./hw/a.py": b"x", "./hw/._a.py": b"x"}),
    "a.tar.bz2": tarred({"a.py": b"x"}, "w:bz2"),
    "a.tar.xz": tarred({"a.py": b"x"}, "w:xz"),
    "a.7z": seven_zipped("a.py", b"x"),
    "misnamed.rar": zipped({"a.py": ""}),
    "twice.zip": zipped({"hw/inner.zip": zipped({"hw/a.py": ""})}),
}


@pytest.mark.parametrize("name", ARCHIVES)
def test_a_plain_archive_is_one_submission(group, folder, name):
    [row] = group(unpack(folder, {name: ARCHIVES[name]}) / name)
    assert (row["user"], row["files"]) == (None, ["a.py"])


def test_an_archive_never_replaces_a_file_beside_it(group):
    inner = zipped({"a.py": ""})
    assert group({"a.py": "", "old.zip": inner})[0]["files"] == ["a.py", "old.zip/a.py"]
    two = {"b.py": "", "1.zip": inner, "2.zip": inner}
    assert group(two)[0]["files"] == ["b.py", "1.zip/a.py", "2.zip/a.py"]
    assert group({"report.pdf": "", "hw.zip": inner})[0]["files"] == ["report.pdf", "a.py"]


@pytest.mark.parametrize(
    "name, encoding",
    [("Élève Größe", "cp437"), ("Niño Número", "cp437"), ("学生一", "gbk"), ("Élève", "utf-8")],
)
def test_names_are_read_in_the_encoding_they_came_in(group, name, encoding):
    [row] = group(with_raw_name(f"{name}_1_assignsubmission_file/{name}.py".encode(encoding)))
    assert (row["user"], row["files"]) == (name, [f"{name}.py"])


def test_names_are_composed_and_safe_and_stay_distinct(group, folder):
    decomposed = unicodedata.normalize("NFD", "Élève")
    names = [decomposed, "a\x1b[2J", "a\x07[2J", "x" * 200 + "1", "x" * 200 + "2"]
    files = {f"{name}_1_assignsubmission_file/a.py": "" for name in names}
    for rows in group(files), group(unpack(folder / "unpacked", files)):
        users = owners(rows)
        assert "Élève" in users and len(users) == len(names)
        assert all(user.isprintable() and len(user.encode()) <= 200 for user in users)


def nested(depth):
    return zipped({"again.zip": nested(depth - 1)} if depth else {"a.py": ""})


def endless_tar():
    info = tarfile.TarInfo("venv/huge")
    info.size = 1 << 32
    return info.tobuf() + bytes(2048)


BOMB = zipped({"a.py": bytes(17 << 20)})
FAULTS = {
    "bomb": (BOMB, "limit"),
    "bomb that lies": (with_field(BOMB, 22, 24, struct.pack("<I", 10)), "limit"),
    "bomb in clutter": (endless_tar(), "limit"),
    "too many files": (zipped({f"{i}.py": "" for i in range(257)}), "limit"),
    "too deep": (nested(4), "limit"),
    "file and folder": (zipped({"a.py": "", "notes": "", "notes/a": ""}), "file-name"),
    "folder and file": (zipped({"a.py": "", "notes/a/b": "", "notes": ""}), "file-name"),
    "link": (zipped({link("a.py"): "elsewhere"}), "symbolic-link"),
    "parent": (zipped({"../a.py": ""}), "file-name"),
    "absolute": (zipped({"/a.py": ""}), "file-name"),
    "encrypted": (with_field(zipped({"a.py": RIGHT}), 6, 8, b"\1"), "encrypted"),
    "cut short": (zipped({"a.py": RIGHT, "b.py": RIGHT})[:-90], "damaged"),
    "wrong checksum": (with_field(zipped({"a.py": RIGHT}), 14, 16, b"\0\1\2\3"), "damaged"),
    "not an archive": (RIGHT.encode(), "damaged"),
    "no bytes": (b"", "damaged"),
    "no members": (zipped({"hw/": ""}), "empty"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_bad_archive_fails_its_student_alone(group, fault):
    data, code = FAULTS[fault]
    files = {"one_1_11_a.py": "", "two_2_12_hw.zip": data, "three_3_13_a.py": ""}
    before, bad, after = group(files, exits=1)
    assert (bad["user"], bad["error"]["code"]) == ("two", code)
    assert code == "empty" or "hw.zip" in bad["error"]["message"]
    assert before["files"] == after["files"] == ["a.py"]
    assert group(data, exits=1)[0]["error"]["code"] == code


def test_damage_in_the_download_itself_fails_one_student(group):
    data = bytearray(zipped({"one_1_11_a.py": RIGHT, "two_2_12_a.py": RIGHT}))
    data[43:53] = b"\xff" * 10
    bad, good = group(bytes(data), exits=1)
    assert (bad["error"]["code"], good["files"]) == ("damaged", ["a.py"])


def test_the_dry_run_prints_a_table(hanoi, folder):
    unpack(folder, {"class.zip": zipped(CANVAS)})
    lines = hanoi("judge", "--dry-run", "class.zip").stdout.splitlines()
    assert lines[2].split() == ["twostudent", "102", "late", "main.c,", "part-1.h"]
    assert lines[-1] == "9 submissions. Nothing was run."
