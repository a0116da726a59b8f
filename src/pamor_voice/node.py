"""The `voice` node: texts and audio in; sound, results and the score that the robots move to, out."""

import math
import os
import time
from typing import Any

import numpy as np
from rclpy.qos import ReliabilityPolicy
from std_msgs.msg import String

from pamor_core.commands.commands import Say
from pamor_core.commands.request import G1, REACHY, Request
from pamor_core.errors import PamorError
from pamor_core.executive.stop_latch import Origin
from pamor_core.gestures.library import load_gestures
from pamor_core.robot.states import State
from pamor_core.ros import topics
from pamor_core.ros.executive_topics import ExecutiveTopics
from pamor_core.ros.inbox import Inbox, Message
from pamor_core.ros.node import OK, PamorNode, run_node
from pamor_core.ros.node import Status as NodeStatus
from pamor_core.speech.body import VoiceBody, synthesis_thread
from pamor_core.speech.score import Score
from pamor_core.speech.speakers import ComputerSpeaker, Speaker
from pamor_core.speech.streams import QUIET, SoundStream, WordStream
from pamor_core.speech.utterance import Composer
from pamor_core.speech.voice import check_voice
from pamor_tracker.settings import check_ros_domain
from pamor_voice.settings import NOWHERE, VoiceSettings

TICK = 0.02  # s
_SCORE_PERIOD = 0.1  # s; a new stress goes out at once
_STREAM_BACKLOG = 30_000  # messages: the longest audio in pieces of 20 ms
_STOPPED_STATES = (State.HOLDING.value, State.DAMPING.value, State.FAULT.value)


class VoiceNode(PamorNode):
    def __init__(self) -> None:
        super().__init__("voice")
        settings = self._settings = self.declare(VoiceSettings)
        self._values = {"speaker": settings.speaker, "voice": "ready"}
        files = list(filter(None, map(str.strip, settings.gestures.split(","))))
        composer = Composer(settings.voice_model, load_gestures(files) if files else None, settings.emotions_file)
        self._voice = VoiceBody(self._open_speaker(), composer, settings.robot, synthesis_thread())
        try:
            check_voice(composer.voice_path)
        except PamorError as error:  # it can still move to a voice from elsewhere
            self._values["voice"] = str(error)
        if settings.preload_voice:
            self._voice.synthesise(composer.warm_up)

        self._topics = ExecutiveTopics(self, self._voice, self._tick)
        self._executive = self._topics.executive
        self._sounds = SoundStream(self._voice, self._executive, settings.speech_rate)
        self._words = WordStream(self._voice, self._executive)
        self._published, self._tracker_state = Score(), ""
        self._heard_at, self._is_lossless = -math.inf, False

        self._scores = topics.SPEECH_SCORE.publisher(self)
        if settings.robot != REACHY:  # a Reachy beside the G1 shares the voice
            self._topics.hear_prompts(topics.REACHY_TEXT, REACHY)
        topics.SAY.subscribe_with_origin(self, self._on_say)
        Inbox(self, topics.SAY_STREAM, self._on_words)
        topics.SPEECH.subscribe(self, lambda message: self._on_speech(message, is_reliable=False))
        topics.SPEECH.subscribe_with_origin(self, lambda message, _: self._on_speech(message, True), _STREAM_BACKLOG)
        topics.TRACKER_STATE.subscribe_with_origin(self, self._on_tracker_state)
        self._timer = self.create_timer(TICK, self._tick)

    def status(self) -> NodeStatus:
        return OK, "talking" if self._executive.is_busy else "silent", self._values

    def destroy_node(self) -> None:
        self._executive.close()
        self._voice.close()
        super().destroy_node()

    def _open_speaker(self) -> Speaker | None:
        settings = self._settings
        if settings.speaker == NOWHERE:
            return None
        if settings.speaker == G1:
            from pamor_voice.g1_speaker import G1Speaker

            check_ros_domain(os.environ, settings.dds_domain, hardware=True)
            return G1Speaker(settings.interface, settings.dds_domain, settings.speaker_latency)
        if settings.speaker == REACHY:
            from reachy_bridge.robot.speaker import ReachySpeaker

            return ReachySpeaker(settings.host, settings.port)
        try:
            return ComputerSpeaker(settings.speaker_latency)
        except PamorError as error:  # a computer without sound must still run the stack
            self._values["speaker"] = f"{NOWHERE}. {error}"
            self.get_logger().info(f"{error}, so speech will be gestured and not heard")
            return None

    def _on_say(self, message: Any, origin: Origin) -> None:
        self._executive.hear(time.monotonic(), Request(Say(message.data), id=""), origin)
        self._tick()

    def _on_words(self, messages: list[Message]) -> None:
        try:
            for fragment, _ in messages:
                self._words.hear(time.monotonic(), fragment)
        except PamorError as error:
            self.refuse(str(error))
        self._tick()

    def _on_speech(self, message: Any, is_reliable: bool) -> None:
        """Only a reliable subscription loses nothing of a burst, and only a best-effort one hears every publisher."""
        now = time.monotonic()
        if now - self._heard_at > QUIET:
            publishers = self.get_publishers_info_by_topic(self.resolve_topic_name(topics.SPEECH.name))
            self._is_lossless = all(each.qos_profile.reliability == ReliabilityPolicy.RELIABLE for each in publishers)
        self._heard_at = now
        if is_reliable == self._is_lossless:
            try:
                self._sounds.hear(now, np.frombuffer(message.data, np.int16))
            except PamorError as error:
                self.refuse(str(error))
            self._keep_ticking()

    def _on_tracker_state(self, message: Any, origin: Origin) -> None:
        # Only the latest state is kept for us, so even "tracking" after "tracking" means that it stopped in between.
        if self._tracker_state == State.TRACKING.value or message.data in _STOPPED_STATES:
            self._executive.halt(time.monotonic(), f"The tracker stopped ({message.data})", origin)
            self._tick()
        self._tracker_state = message.data

    def _tick(self) -> None:
        now = time.monotonic()
        self._executive.tick(now)
        score, last = self._voice.play(now), self._published
        is_new = (score.turn, score.accents[-1:]) != (last.turn, last.accents[-1:])
        if is_new or (score.turn and score.now - last.now > _SCORE_PERIOD - TICK / 2):
            self._published = score
            self._scores.publish(String(data=score.to_json()))
        self._topics.publish()
        if score.turn or self._executive.is_busy or now - self._heard_at < QUIET:
            self._keep_ticking()
        else:
            self._timer.cancel()  # a silent robot's voice costs nothing

    def _keep_ticking(self) -> None:
        if self._timer.is_canceled():
            self._timer.reset()


def main() -> None:
    run_node(VoiceNode)


if __name__ == "__main__":
    main()
