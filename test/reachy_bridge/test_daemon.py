"""Against the real reachy-mini-daemon, which .ci/reachy-daemon installs. Its mDNS needs a private network."""

import json
import subprocess
import threading
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path

import numpy as np
import psutil
import pytest
import soundfile
from geometry_msgs.msg import Point, PointStamped
from std_msgs.msg import String
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

import pamor
from live import wait_until
from pamor.cli import main
from pamor_core.commands.result import Result
from pamor_core.robot.reachy_shapes import JOINT_NAMES
from pamor_core.ros import topics
from pamor_core.speech.audio import RATE, silence
from reachy_bridge.motion.move_file import RecordedMove, load_move
from reachy_bridge.robot.driver import LEASH
from reachy_bridge.robot.kinematics import motor_angles
from reachy_bridge.robot.link import DaemonLink, target_messages
from reachy_bridge.robot.pose import EARS, PITCH, YAW, Z, antennas, channels, from_sdk, head_matrix
from reachy_bridge.robot.speaker import ReachySpeaker

SDK = Path(__file__).parents[2] / ".venv-reachy" / "bin"
OFFLINE = {"REACHY_MINI_TELEMETRY": "0", "HF_HUB_OFFLINE": "1", "PYTHONPATH": None, "PYTHONDONTWRITEBYTECODE": None}
URL = "ws://127.0.0.1:8000/ws/sdk"


@pytest.fixture
def start_daemon(private_network, live, tmp_path):
    assert (SDK / "reachy-mini-daemon").exists(), "Run .ci/reachy-daemon first"
    options = "--mockup-sim --headless --no-media --no-wake-up-on-start --fastapi-host 127.0.0.1"
    command = [SDK / "reachy-mini-daemon", *options.split(), "--dataset-update-interval", "0"]
    return lambda **env: live.start(*command, env=OFFLINE | {"HOME": str(tmp_path)} | env)


class Witness:
    """Reads the pose back over a connection of its own, until the daemon dies."""

    def __init__(self):
        self.poses, self.motors, self.sounds = [], None, []
        threading.Thread(target=self._listen, daemon=True).start()
        wait_until(lambda: self.poses, what="the daemon's pose")

    def _listen(self):
        deadline = time.monotonic() + 60
        while not self.poses and time.monotonic() < deadline:
            with suppress(OSError, WebSocketException), connect(URL, proxy=None) as self.socket:
                for message in map(json.loads, self.socket):
                    if message.get("type") == "joint_positions":
                        (body, *self.motors), ears = (
                            message["head_joint_positions"],
                            message["antennas_joint_positions"],
                        )
                    elif message.get("type") == "play_uploaded_audio" and message.get("started"):
                        self.sounds.append(message["upload_id"])
                    elif message.get("type") == "head_pose" and self.motors:
                        self.poses.append(from_sdk(np.array([message["head_pose"]]), np.array([ears]), [body])[0])
            time.sleep(0.05)

    def wait_for(self, condition, what):
        wait_until(lambda: condition(self.poses[-1]), what=what)

    def is_still(self):
        return np.ptp(self.poses[-25:], axis=0).max() < 0.01


def test_topics_drive_the_daemon_and_the_bridge_recovers_from_its_death(start_daemon, live):
    daemon, bridge = start_daemon(), live.node("reachy_bridge.node", host="127.0.0.1")
    live.node("pamor_teleop.mux.node")
    probe = live.probe()
    executed, reports = probe.listen(topics.REACHY_AFFECT_EXECUTED), probe.listen(topics.DIAGNOSTICS)
    results, joints = probe.listen(topics.RESULT), probe.listen(topics.REACHY_JOINT_STATES)
    robot = Witness()

    def answered(status):
        return [result for result in (Result.from_json(each.data) for each in results) if result.status == status]

    def reported(key, text):
        statuses = [status for report in reports for status in report.status if "reachy" in status.name]
        values = {pair.key: pair.value for pair in statuses[-1].values} if statuses else {}
        return text in (values | {"message": statuses[-1].message if statuses else ""}).get(key, "")

    wait_until(lambda: reported("phase", "streaming"))
    probe.publish(topics.LOOK_AT, PointStamped(point=Point(x=1.0, y=-1.0, z=0.18)))
    wait_until(lambda: joints and joints[-1].position[JOINT_NAMES.index("head/yaw")] < -0.7, what="a look to the right")
    probe.publish(topics.TEXT, String(data="give the audience a deep bow"))
    robot.wait_for(lambda pose: pose[PITCH] > 17, "a bow")
    probe.publish(topics.REACHY_TEXT, String(data="go 1 p=5 | hold 1 p=99"))
    wait_until(lambda: reported("refused", "segment 2, column 19"))
    wait_until(lambda: [(result.robot, result.understood) for result in answered("done")] == [("reachy", "bow")])

    probe.publish(topics.REACHY_TEXT, String(data="go .5 y=40 | hold 10"))
    robot.wait_for(lambda pose: pose[YAW] > 35, "the written recipe")
    assert probe.call("reachy/stop").success
    probe.publish(topics.EMOTION, String(data="sad"))
    probe.publish(topics.REQUEST, String(data='{"id": "stop", "kind": "stop"}'))
    probe.publish(topics.REQUEST, String(data='{"id": "walk", "kind": "walk", "data": {"distance": 1}}'))
    wait_until(lambda: "stop" in [result.id for result in answered("done")])
    wait_until(robot.is_still)
    assert robot.poses[-1][YAW] > 30 and reported("phase", "stopped")
    assert "Reachy has no 'walk'" in answered("refused")[-1].reason
    assert psutil.Process(bridge.pid).memory_info().rss < 500e6

    daemon.kill()
    wait_until(lambda: reported("message", "No daemon"))
    assert main(["send", "--reachy", "nod"]) != 0
    assert probe.call("reachy/resume").success
    start_daemon()
    robot = Witness()
    robot.wait_for(lambda pose: pose[Z] > -5 and 50 < pose[EARS].mean() < 100, "the sad idle")
    recovery = np.array(robot.poses)
    assert recovery[0, Z] < -40 and recovery[0, EARS].min() > 170  # the daemon starts asleep
    assert (np.abs(np.diff(recovery, axis=0)) < LEASH).all()
    assert len(np.unique(recovery[:, Z].round(1))) > 15
    wait_until(lambda: executed and -0.8 < executed[-1].point.x < -0.5 and executed[-1].point.y < -0.2)
    assert bridge.poll() is None and "Traceback" not in bridge.output


def test_play_projects_a_file_and_the_daemon_agrees_with_our_kinematics(start_daemon, tmp_path):
    start_daemon()
    far = channels(z=40, pitch=-20, roll=10, yaw=30, earR=60, earL=20, body=10)
    RecordedMove("too high", np.array([0, 0.2]), np.array([far, far])).save(tmp_path / "move.json")
    robot = Witness()
    assert main(["reachy", "play", str(tmp_path / "move.json"), "--host", "127.0.0.1"]) == 0
    wait_until(robot.is_still)
    reached = robot.poses[-1]
    assert 10 < reached[Z] < 23
    assert reached[YAW:] == pytest.approx(far[YAW:], abs=0.2)
    assert np.degrees(robot.motors) == pytest.approx(motor_angles(reached), abs=0.1)

    near = reached - channels(z=5, yaw=4, ears=9, body=3)
    for message in target_messages(near, daemon_version="1.9.0"):
        robot.socket.send(json.dumps(message))
    robot.wait_for(lambda pose: np.abs(pose - near).max() < 0.2, "a target in the older messages")

    robot.socket.send(json.dumps({"type": "set_motor_mode", "mode": "disabled"}))
    with closing(DaemonLink("127.0.0.1", 8000)) as link:
        wait_until(lambda: link.reading and link.motors == "disabled")
        link.send(near)
        wait_until(lambda: link.motors == "enabled")


def test_the_daemon_is_given_each_phrase_whole_and_nothing_after_a_hush(start_daemon, tmp_path):
    start_daemon(TMPDIR=str(tmp_path))
    robot, phrase = Witness(), 0.3 * np.sin(np.arange(RATE // 2) / 5)

    def last_sound():
        return soundfile.read(tmp_path / "reachy-mini-uploads" / "audio" / f"{robot.sounds[-1]}.wav")[0]

    with closing(ReachySpeaker("127.0.0.1", 8000)) as speaker:
        wait_until(lambda: speaker._link.reading)
        speaker.play(np.r_[silence(0.1), phrase])
        wait_until(lambda: robot.sounds)
        assert last_sound() == pytest.approx(phrase, abs=1e-3)

        for block in np.split(np.r_[-phrase, silence(0.2)], 14):  # as a live voice comes
            speaker.play(block)
            time.sleep(0.02)
        wait_until(lambda: len(robot.sounds) == 2)
        assert last_sound()[: len(phrase)] == pytest.approx(-phrase, abs=1e-3)

        speaker.play(np.r_[silence(1), phrase])
        speaker.silence()
        speaker.play(np.r_[phrase / 2, silence(0.2)])
        wait_until(lambda: len(robot.sounds) == 3)
        assert last_sound()[: len(phrase)] == pytest.approx(phrase / 2, abs=1e-3)


def test_without_ros_it_feels_looks_and_plays_and_yields_to_an_app(start_daemon, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # the daemon starts an app without its PYTHONPATH
    (tmp_path / "napper.py").write_text(
        "import os, time\nwhile not os.path.exists(__file__ + '.end'): time.sleep(0.05)"
    )
    (listing := tmp_path / "napper-1.dist-info").mkdir()
    (listing / "METADATA").write_text("Name: napper\nVersion: 1\n")
    (listing / "entry_points.txt").write_text("[reachy_mini_apps]\nnapper = napper:App\n")
    start_daemon(PYTHONPATH=str(tmp_path))
    witness = Witness()
    with pamor.Reachy("127.0.0.1", mute=True) as robot, closing(DaemonLink("127.0.0.1", 8000)) as link:
        robot.feel("sad")
        robot.look_at(0.0, 1.0, 0.18)
        witness.wait_for(lambda pose: abs(pose[YAW] - 90) < 5 and pose[EARS].min() > 55, "a sad look to the left")
        robot.look_ahead()
        result = robot.do("nod once")
        assert (result.status, result.understood) == ("done", "nod, once")

        dance = robot.do("dance 9 times", wait=False)
        with closing(HTTPConnection("127.0.0.1", 8000)) as daemon:
            daemon.request("POST", "/api/apps/start-app/napper")
            assert daemon.getresponse().status == 200
        assert "napper" in robot.wait(dance).reason and robot.do("nod").status == "refused"
        wait_until(witness.is_still)

        (tmp_path / "napper.py.end").touch()
        # A daemon with media does this itself once an app has ended.
        witness.socket.send(json.dumps({"type": "set_motor_mode", "mode": "disabled"}))
        wait_until(lambda: link.motors == "disabled")
        wait_until(lambda: link.motors == "enabled" and not witness.is_still(), what="the idle, after the app")


def test_our_files_load_in_the_sdk_player(private_network, tmp_path):
    path = tmp_path / "nod.json"
    assert main(["reachy", "generate", "nod", "--emotion", "happy", "-o", str(path)]) == 0
    code = """import json, sys
from reachy_mini.motion.recorded_move import RecordedMove
move = RecordedMove(json.load(open(sys.argv[1])))
frames = [move.evaluate(tick / 100) for tick in range(int(move.duration * 100))]
print(json.dumps([move.description, frames[100][0].tolist(), frames[100][1].tolist()]))"""
    environment = {name: value for name, value in OFFLINE.items() if value} | {"HOME": str(tmp_path)}
    result = subprocess.run([SDK / "python", "-c", code, path], env=environment, capture_output=True, check=True)
    description, head, ears = json.loads(result.stdout.splitlines()[-1])
    pose = load_move(path).poses[50]
    assert description == "nod"
    assert np.array(head) == pytest.approx(np.array(head_matrix(pose)), abs=1e-4)
    assert ears == pytest.approx(antennas(pose), abs=1e-4)
