import json
import sys
from array import array
from pathlib import Path

import numpy as np
import pytest
from std_msgs.msg import Int16MultiArray, String
from unitree_sdk2py.g1.audio.g1_audio_api import ROBOT_API_ID_AUDIO_START_PLAY as PLAY
from unitree_sdk2py.g1.audio.g1_audio_api import ROBOT_API_ID_AUDIO_STOP_PLAY as STOP

from live import wait_until
from pamor.launcher.plan import make_plan
from pamor.launcher.table import G1, REACHY, SIM, VOICE
from pamor_core.commands.commands import Hush, Say
from pamor_core.commands.request import Request
from pamor_core.commands.result import Result
from pamor_core.errors import PamorError
from pamor_core.ros import topics
from pamor_core.speech.audio import as_int16, packed
from pamor_generator.plan.channels import read_channels
from voices import babble

DOMAIN = 31


def test_only_the_g1_launch_reaches_a_g1s_speaker():
    for stack in (SIM, REACHY):
        with pytest.raises(PamorError, match="never reaches"):
            make_plan(stack, {"speaker": "g1", "voice.interface": "eth0"})
    assert make_plan(SIM, {"voice.interface": "eth0"}).nodes[VOICE]["interface"] == "lo"
    assert make_plan(G1, {"interface": "eth0"}).nodes[VOICE] == {"speaker": "g1", "interface": "eth0"}


def test_the_voice_reaches_the_g1s_speaker_and_its_hands_and_a_stop_ends_both(private_network, live):
    service = live.start(sys.executable, Path(__file__).with_name("audio_service.py"), DOMAIN)
    live.node("pamor_voice.node", speaker="g1", interface="lo", dds_domain=DOMAIN)
    live.node("pamor_generator.node")
    probe = live.probe()
    answers, windows, reports = map(probe.listen, (topics.RESULT, topics.WINDOW, topics.DIAGNOSTICS))

    def calls():
        return [json.loads(line) for line in service.output.splitlines() if line.startswith("{") and line[-1] == "}"]

    def results():
        return [
            result
            for each in answers
            if (result := Result.from_json(each.data)).understood.startswith(("say", "speech"))
        ]

    def wait_for(*statuses):
        wait_until(lambda: len(results()) >= len(statuses), what="results")
        assert tuple(result.status.value for result in results()) == statuses, results()

    def hand_height():
        return read_channels(topics.read_window(windows[-1]).qpos)[0, [2, 5]].max()

    wait_until(lambda: any(pair.value == "ready" for each in reports for pair in each.status[0].values) and windows)
    pcm = as_int16(babble([0.5], 1.0))
    for piece in np.split(pcm, 50):  # a burst, faster than real time
        probe.publish(topics.SPEECH, Int16MultiArray(data=array("h", piece.tobytes())), subscribers=2)
    wait_for("accepted", "done")
    assert {(call["api"], call["app_name"]) for call in calls()} == {(PLAY, "pamor")}
    assert len({call["stream_id"] for call in calls()}) == 1
    assert bytes.fromhex("".join(call["pcm"] for call in calls())).strip(b"\0") == pcm.tobytes().strip(b"\0")

    played = len(calls())
    probe.publish(topics.TEXT, String(data="stand"), subscribers=4)
    for word in ("Hello! Stop and look at this enormous engine. " * 20).split():
        probe.publish(topics.SAY_STREAM, String(data=f" {word}"), subscribers=2)
    wait_until(lambda: hand_height() > 0.1 and len(calls()) > played + 1, what="a raised hand, and sound")
    probe.publish(topics.TEXT, String(data="stop"))
    wait_for("accepted", "done", "accepted", "interrupted")
    wait_until(lambda: hand_height() < -0.1, what="hanging hands")
    assert calls()[-1] == {"api": STOP, "pcm": "", "app_name": "pamor"}

    probe.publish(topics.SAY, String(data="Come and see the other engine, which is even older."))
    wait_until(lambda: calls()[-1]["api"] == PLAY, what="sound")
    probe.publish(topics.REQUEST, String(data=Request(Hush()).to_json()), subscribers=4)
    wait_for("accepted", "done", *["accepted", "interrupted"] * 2)

    service.kill()
    request = Request(Say(audio=packed(babble([0.5], 9.0))))
    probe.publish(topics.REQUEST, String(data=request.to_json()), subscribers=4)
    wait_for("accepted", "done", *["accepted", "interrupted"] * 3)
    assert "audio service" in results()[-1].reason and results()[-1].id == request.id
