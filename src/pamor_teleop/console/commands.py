"""What a page may ask of the stack. Importing this needs ROS.

Each frame carries the node's clock, and each command the clock of the last frame that the page showed.
A command that arrives long after that frame was held up on the link, and is dropped. Stops come without a clock.
"""

import time
from dataclasses import replace

import numpy as np
from geometry_msgs.msg import Point, PointStamped
from rclpy.node import Node
from std_msgs.msg import Header, String

from pamor_core.affect.point import checked_mood
from pamor_core.arrays import Array
from pamor_core.commands.commands import Do, GoTo, Perform, Resume, Say
from pamor_core.commands.request import G1, MAX_ID_CHARACTERS, REACHY, Request
from pamor_core.errors import PamorError
from pamor_core.motion.actions import ACTIONS
from pamor_core.robot.odometry import BASE_LINK, Velocity
from pamor_core.ros import topics
from pamor_teleop.console.scene import Scene
from pamor_teleop.controls import Controls
from pamor_teleop.joystick.velocity_publisher import VelocityPublisher
from pamor_teleop.prompts import command_for
from pamor_teleop.watch import StackMonitor

LATE_SECONDS = 1.5  # above the page's SILENCE_MS, after which it sends only stops
LATE_DRIVE_SECONDS = 0.4  # the page's STALL_MS, after which it lets go of the stick
# At the stick's ends: m/s ahead, m/s to the left, and rad/s to the left.
FULL_REVERSE, FULL_AHEAD = np.array([0.3, 0.25, 0.8]), np.array([0.6, 0.25, 0.8])


class PageCommands:
    """Nothing is repeated here: the robot is driven, or travels for a page, only while its messages keep arriving."""

    def __init__(self, node: Node, watch: StackMonitor, scene: Scene, is_stamped: bool) -> None:
        self._clock, self._watch, self._scene = node.get_clock(), watch, scene
        self._controls = Controls(node, watch.note)
        self._emotion = topics.EMOTION.publisher(node)
        self._cmd_vel = VelocityPublisher(node, is_stamped)
        self._targets = {"point": topics.POINT_AT.publisher(node), "look at": topics.LOOK_AT.publisher(node)}

    def obey(self, message: object) -> None:
        """`{"seen": clock, "page": name, "command": [...]}`, or a bare command. The page is told why one fails."""
        try:
            match message:
                case ["heartbeat", page]:
                    self._controls.heartbeat(_owner(page))
                case _:
                    command = _unless_late(message)
                    self._watch.sending(command)
                    self._obey(command, _owner(message.get("page", "")) if isinstance(message, dict) else "")
        except PamorError as error:
            self._watch.note(str(error))

    def _obey(self, command: object, owner: str) -> None:
        match command:
            case ["request", "stand" | "engage" | "hold" | "damp" | "reset" as name]:
                self._controls.call_tracker(name)
            case ["resume"]:
                self._controls.send(Request(Resume()))
            case ["affect", valence, arousal, *dominance] if len(dominance) <= 1:
                self._controls.affect(checked_mood(valence, arousal, *dominance))
            case ["emotion", str(word)]:
                self._emotion.publish(String(data=_encodable(word)))
            case ["do" | "say" | "perform" | "move" | "go" as kind, str(text), bool(queue)]:
                self._controls.send(replace(_request(kind, _encodable(text)), queue=queue, owner=owner))
            case ["drive", *stick]:
                shares = np.clip(_vector(stick), -1, 1)
                self._cmd_vel.publish(Velocity(*shares * np.where(shares < 0, FULL_REVERSE, FULL_AHEAD)))
            case ["point" | "look at" as kind, *place]:
                x, y, z = self._scene.in_base_link(time.monotonic(), _vector(place)).tolist()
                header = Header(stamp=self._clock.now().to_msg(), frame_id=BASE_LINK)
                self._targets[kind].publish(PointStamped(header=header, point=Point(x=x, y=y, z=z)))
            case _:
                raise PamorError("The console got a command that it does not know")


def _request(kind: str, text: str) -> Request:
    """For what was typed, or for the name on a button. Reachy has a stand-in for an action, and none for a gesture."""
    if kind == "go":
        return Request(GoTo(place=text), robot=G1)
    if kind == "move":
        return Request(Perform(text), robot=REACHY)
    if kind == "perform":
        return Request(command_for(text)) if text in ACTIONS else Request(Perform(text), robot=G1)
    return Request(Say(text) if kind == "say" else Do(text))


def _owner(page: object) -> str:
    if not isinstance(page, str) or not page.isascii() or len(page) > MAX_ID_CHARACTERS:
        raise PamorError(f"A page's name has at most {MAX_ID_CHARACTERS} ASCII characters")
    return page


def _unless_late(message: object) -> object:
    match message:
        case {"seen": int(seen) | float(seen), "command": [name, *_] as command}:
            limit = LATE_DRIVE_SECONDS if name in ("drive", "resume") else LATE_SECONDS
            if not time.monotonic() - limit <= seen <= time.monotonic():
                raise PamorError("A command arrived late, as the link had stalled, and was dropped")
            return command
        case ["drive", *stick] if stick != [0, 0, 0]:
            raise PamorError("A command to drive must name the last frame that was seen")
    return message


def _vector(values: list[object]) -> Array:
    if len(values) != 3 or not all(isinstance(value, int | float) and abs(value) < 1e6 for value in values):
        raise PamorError("A place or a velocity is three finite numbers")
    return np.array(values, dtype=float)


def _encodable(text: str) -> str:
    """A browser's length limit can cut an emoji in half, which rclpy cannot send."""
    return text.encode(errors="replace").decode()
