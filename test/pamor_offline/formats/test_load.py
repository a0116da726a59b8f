import lzma

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pamor_core.affect.point import Affect
from pamor_core.errors import PamorError
from pamor_core.motion.motion import Motion
from pamor_core.robot import body
from pamor_core.robot.kinematics import STANDING
from pamor_core.robot.rotations import from_euler
from pamor_offline.formats import text_file
from pamor_offline.formats.load import load

QPOS = STANDING + np.random.default_rng(0).normal(0, 0.05, (6, body.QPOS_SIZE))
QPOS[:, body.QUATERNION] = from_euler(np.linspace([0.1, -0.1, 0], [0, 0.1, 1], 6))
TABLE = np.c_[QPOS[:, :3], QPOS[:, 4:7], QPOS[:, 3], QPOS[:, 7:]]
NAMES = ["root_x", "root_y", "root_z", "root_qx", "root_qy", "root_qz", "root_qw", *body.JOINT_NAMES]
SHUFFLED = np.random.default_rng(1).permutation(36)


def csv(table=TABLE, names=None, separator=",", cell="{:.7f}"):
    rows = [separator.join(map(cell.format, row)) for row in table]
    return "\n".join([separator.join(names), *rows] if names else rows) + "\n"


def changed(row, column, value):
    table = TABLE.copy()
    table[row, column] = value
    return csv(table)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("csv") / "clip.csv"

    def read(text, **options):
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return load(path, **options)

    return read


SAVED = {
    "clean": csv(),
    "header": csv(names=NAMES),
    "header of unknown names": csv(names=[f"c{column}" for column in range(36)]),
    "header of numbers": csv(names=[str(column) for column in range(36)]),
    "header as a comment": "# " + csv(TABLE[:, SHUFFLED], [NAMES[column] for column in SHUFFLED]),
    "shuffled, upper case": csv(TABLE[:, SHUFFLED], [NAMES[column].upper() for column in SHUFFLED]),
    "named wxyz": csv(QPOS, ["x", "y", "z", "qw", "qx", "qy", "qz", *(f"j{joint}" for joint in range(29))]),
    "index": csv(np.c_[np.arange(6), TABLE], ["", *NAMES]),
    "frame numbers": csv(np.c_[np.arange(6), TABLE], ["Frame", *NAMES]),
    "velocities beside": csv(np.c_[TABLE, TABLE[:, 7:]], [*NAMES, *(f"{name}_vel" for name in body.JOINT_NAMES)]),
    "notes beside": csv(names=NAMES).replace("\n", ",\n").replace(",\n", ',"slow, then fast"\n', 3),
    "units under the names": csv(names=NAMES).replace("\n", "\n" + "m,m,m,-,-,-,-" + ",rad" * 29 + "\n", 1),
    "empty first column": "," + csv().replace("\n", "\n,"),
    "index and header of numbers": csv(np.c_[np.arange(6), TABLE], ["", *map(str, range(36))], "\t"),
    "title": "Take 3, 2024\n\n" + csv(names=NAMES),
    "title and no header": "Take 3\n" + csv(),
    "byte-order mark, CRLF": "\ufeff" + csv().replace("\n", "\r\n"),
    "empty rows": "\n" + csv().replace("\n", "\n\n" + "," * 35 + "\n"),
    "comments": csv().replace("\n", "\n# next\n"),
    "trailing separator": csv(names=NAMES).replace("\n", ",\n"),
    "quoted": csv(cell='"{:.7f}"', names=[f'"{name}"' for name in NAMES]),
    "quoted decimal commas": csv(cell='"{:.7f}"').replace(".", ","),
    "scientific": csv(cell="{:.8E}"),
    **{f"separator {mark!r}": csv(separator=mark, names=NAMES) for mark in (";", "\t", " ", "   ", ", ", "|")},
    **{f"decimal commas and {mark!r}": csv(separator=mark).replace(".", ",") for mark in (";", "\t", " ")},
}


@pytest.mark.parametrize("way", SAVED)
def test_a_csv_saved_in_an_ordinary_way_reads_as_the_clean_one(read, way):
    motion = read(SAVED[way])
    assert motion.qpos == pytest.approx(QPOS, abs=1e-6)
    assert motion.fps == 30


def test_the_rate_is_the_options_or_the_time_columns(read):
    timed = csv(np.c_[5 + np.arange(6) / 50, TABLE], ["Time (s)", *NAMES])
    assert [read(csv(), fps=60).fps, read(timed).fps, read(timed, fps=25).fps] == [60, 50, 25]
    assert read(timed).qpos == pytest.approx(QPOS, abs=1e-6)


BROKEN = {
    "The file is empty": "\n\n",
    "no rows of numbers": ",".join(NAMES),
    "30 columns of motion, and a G1 motion has 36": csv(TABLE[:, :30]),
    "37 columns.*name it 'time' or 'frame'": csv(np.c_[np.arange(6), TABLE]),
    "lacks right_wrist_yaw": csv(TABLE[:, :35], NAMES[:35]),
    "Line 2 has 33 values, and the header has 36 names": csv(TABLE[:, :33], NAMES),
    "Line 6 has 3. values, and line 1 has 36: the file is truncated": csv()[:-40],
    "Line 3 has NaN in column 9": changed(2, 8, np.nan),
    "Line 1 has 'inf' in column 1": changed(0, 0, np.inf),
    "Line 4 has nothing in column 12": changed(3, 11, 7).replace("7.0000000", ""),
    "Line 2 has '#REF!' in column 12": changed(1, 11, 7).replace("7.0000000", "#REF!"),
    "Line 1 has '#REF!' in column 1": changed(0, 0, 7).replace("7.0000000", "#REF!"),
    "Line 2 has '#REF!' in column 1,": changed(1, 0, 7).replace("7.0000000", "#REF!"),
    "Line 1 has '0.1 2' in column 9": changed(0, 8, 7).replace("7.0000000", "0.1 2"),
    "Line 1 has nothing in column 1,": changed(0, 0, 7).replace("7.0000000", ""),
    "degrees": csv(np.c_[TABLE[:, :7], np.degrees(TABLE[:, 7:])]),
    "centimetres": csv(np.c_[100 * TABLE[:, :3], TABLE[:, 3:]]),
    "looks like wxyz": csv(QPOS),
    "not a unit quaternion": csv(np.c_[TABLE[:, 7:], TABLE[:, :7]]),
    "even steps": csv(np.c_[[0, 0.1, 0.2, 0.9, 1, 1.1], TABLE], ["time", *NAMES]),
    "UTF-8": csv().encode("utf-16"),
}


@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_csv_is_refused_with_its_cause(read, cause):
    with pytest.raises(PamorError, match=f"clip.csv.*{cause}"):
        read(BROKEN[cause])


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 1400), st.integers(0, 30), st.text(',;"\n\t -.e0', max_size=4))
def test_damage_gives_every_frame_or_a_message(read, start, length, patch):
    text = SAVED["header"]
    try:
        motion = read(text[:start] + patch + text[start + length :])
    except PamorError as error:
        assert str(error).startswith("Cannot load")
    else:
        assert len(motion.qpos) == len(QPOS)


def test_npz_keeps_everything(tmp_path):
    motion = Motion(QPOS, 20, "wave", Affect(0.5, -0.25))
    motion.save(tmp_path / "wave.npz")
    again = load(tmp_path / "wave.npz")
    assert np.array_equal(again.qpos, motion.qpos)
    assert (again.fps, again.prompt, again.affect) == (20, "wave", (0.5, -0.25))


def test_npz_joints_go_by_name(tmp_path):
    qpos = np.c_[QPOS[:, :7], QPOS[:, :6:-1]]
    np.savez(tmp_path / "a.npz", format_version=1, fps=20, qpos=qpos, joint_names=body.JOINT_NAMES[::-1])
    assert load(tmp_path / "a.npz").qpos == pytest.approx(QPOS)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"format_version": 2}, "format version 2, and this pamor reads version 1"),
        ({"qpos": None}, r"It has format_version, fps, .*numpy.savez"),
        ({"qpos": None, "betas": 0}, "SMPL.*BVH"),
        ({"qpos": QPOS[:, :30]}, r"shape \[frames, 36\]"),
        ({"qpos": QPOS * np.nan}, "NaN"),
        ({"qpos": np.array([{}])}, "not a pamor .npz"),
        ({"fps": 0}, "frame rate"),
        ({"affect": [np.nan, 0]}, "Valence must be a finite number"),
        ({"joint_names": ["tail", *body.JOINT_NAMES[1:]]}, "differ in left_hip_pitch_joint, tail"),
    ],
)
def test_a_wrong_npz_is_refused_with_its_cause(tmp_path, fields, cause):
    fields = {"format_version": 1, "fps": 20, "qpos": QPOS} | fields
    np.savez(tmp_path / "a.npz", **{name: value for name, value in fields.items() if value is not None})
    with pytest.raises(PamorError, match=cause):
        load(tmp_path / "a.npz")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gone.csv", "no such file"),
        ("a.fbx", "must end in"),
        ("a.npz", "truncated"),
        ("a.csv.xz", "xz"),
        (".", "regular"),
    ],
)
def test_what_is_no_motion_file_is_refused(tmp_path, name, cause):
    if name.startswith("a"):
        (tmp_path / name).write_bytes(b"PK\x03\x04 and nothing more")
    with pytest.raises(PamorError, match=cause):
        load(tmp_path / name)


@pytest.mark.parametrize("name", ["huge.csv", "huge.bvh", "huge.npz"])
def test_a_file_past_the_limit_is_refused_unread(tmp_path, name):
    with (tmp_path / name).open("wb") as file:
        file.truncate(1_200_000_000)
    with pytest.raises(PamorError, match="holds 1,200 MB, and the limit is 1,000 MB"):
        load(tmp_path / name)


def test_a_compressed_file_is_refused_by_its_unpacked_size(tmp_path, monkeypatch):
    monkeypatch.setattr(text_file, "LARGEST_FILE", 1_000_000)
    (tmp_path / "a.csv.xz").write_bytes(lzma.compress(csv().encode() * 1500, preset=0))
    np.savez_compressed(tmp_path / "a.npz", qpos=np.zeros(375_000))
    for name, cause in (("a.csv.xz", "more than the limit of 1 MB"), ("a.npz", "holds 3 MB")):
        with pytest.raises(PamorError, match=cause):
            load(tmp_path / name)


def test_a_motion_that_is_far_too_long_is_refused_before_its_numbers_are_read(read, tmp_path):
    """Each file has a fault that reading it would meet first."""
    rows = [",".join([str(second), *["0"] * 36]) for second in range(5 * 3600)]
    rows[300] = rows[300].replace(",0", ",x", 1)
    for options in ({}, {"fps": 1}):
        with pytest.raises(PamorError, match="limit of 4 hours"):
            read("\n".join([",".join(["time", *NAMES]), *rows]), **options)
    np.savez_compressed(tmp_path / "a.npz", format_version=1, fps=1, qpos=np.full((5 * 3600, 36), np.nan))
    with pytest.raises(PamorError, match="limit of 4 hours"):
        load(tmp_path / "a.npz")


def test_a_motion_past_the_longest_is_refused(read):
    row = ",".join(["0"] * 6 + ["1"] + ["0"] * 29) + "\n"
    assert read(row * 14_400, fps=1).seconds == 4 * 3600
    with pytest.raises(PamorError, match="limit of 4 hours"):
        read(row * 20_000, fps=1)
