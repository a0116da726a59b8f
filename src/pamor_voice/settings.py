"""The voice's parameters."""

from dataclasses import dataclass

from pamor_core.settings import Settings, setting
from pamor_tracker.settings import DOMAINS

# Launch files import this with only the packages that ROS has, so it names the robots and the rates itself.
COMPUTER, G1, REACHY, NOWHERE = "computer", "g1", "reachy", "none"


@dataclass(frozen=True)
class VoiceSettings(Settings):
    speaker: str = setting(COMPUTER, "Where the sound goes", choices=(COMPUTER, G1, REACHY, NOWHERE))
    speaker_latency: float = setting(0.05, "s that the speaker takes, by which it is given the sound early", (0.0, 0.2))
    speech_rate: int = setting(16_000, "Hz of the sound on the topic `speech`", (8_000, 192_000))
    preload_voice: bool = setting(False, "Load the voice at launch, so that the first text does not wait for it")
    voice_model: str = setting("", "A Piper voice's .onnx file; empty for the one that `pamor download` fetches")
    robot: str = setting(G1, "The robot that its results name", choices=(G1, REACHY))
    interface: str = setting("", "The network interface wired to the G1; a launch gives the tracker's")
    dds_domain: int = setting(0, "The G1's DDS domain; a launch gives the tracker's", DOMAINS)
    host: str = setting("localhost", "The host of Reachy's daemon, for its speaker; a launch gives the bridge's")
    port: int = setting(8000, "The port of Reachy's daemon; a launch gives the bridge's", (1, 65535))
    gestures: str = setting("", "YAML files of your own gestures, for stage directions; a launch gives the generator's")
    emotions_file: str = setting("", "A YAML file of your own emotion words; a launch gives the mux's")
