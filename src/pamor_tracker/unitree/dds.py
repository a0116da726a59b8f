"""The robot's DDS domain, with the SDK's message types and the SDK's default qualities of service."""

import socket
from functools import cache
from html import escape
from typing import Any

from cyclonedds.core import DDSException, Policy, Qos
from cyclonedds.domain import Domain, DomainParticipant
from cyclonedds.idl import _xt_builder
from cyclonedds.internal import InvalidSample
from cyclonedds.pub import DataWriter
from cyclonedds.sub import DataReader
from cyclonedds.topic import Topic
from unitree_sdk2py.idl.unitree_api.msg.dds_ import Request_, Response_
from unitree_sdk2py.idl.unitree_hg.msg.dds_ import BmsState_, LowCmd_, LowState_

from pamor_core.errors import PamorError
from pamor_tracker.settings import LOOPBACK

# Cyclone 11 describes uint8 in a way that makes a 0.10.2 peer, such as the robot, crash. This must come before
# any type is described. The name is private, so `check_type_ids` checks the result.
_xt_builder.xt.TK_UINT8 = _xt_builder.xt.TK_BYTE  # type: ignore[attr-defined]
_STANDARD_TK_UINT8 = 0x0D

TYPE_IDS: dict[Any, str] = {  # under Cyclone 0.10.2
    LowCmd_: "42b0283aa7e1bb592ec898a0dbed",
    LowState_: "2be9706c9587e8d8afd8bfc6de7b",
    Request_: "c47a4429fcbf539486498753c48f",
    Response_: "d1c32cc02214901a464a6c51325d",
}

LOWSTATE, LOWCMD, ARM_SDK, BATTERY = "rt/lowstate", "rt/lowcmd", "rt/arm_sdk", "rt/lf/bmsstate"
SWITCHER_REQUEST, SWITCHER_RESPONSE = "rt/api/motion_switcher/request", "rt/api/motion_switcher/response"
LOCO_REQUEST, LOCO_RESPONSE = "rt/api/sport/request", "rt/api/sport/response"
SERVICES_REQUEST, SERVICES_RESPONSE = "rt/api/robot_state/request", "rt/api/robot_state/response"


class _Encoded:
    """Stands in for an SDK type, so that DDS carries its bytes and leaves them to `wire`."""

    def __init__(self, data: bytes) -> None:
        self.data = data

    def serialize(self, **_: object) -> bytes:
        return self.data

    @classmethod
    def deserialize(cls, data: bytes) -> "_Encoded":
        return cls(data)

    deserialize_key = deserialize


class _EncodedState(_Encoded):
    __idl__ = LowState_.__idl__


class _EncodedCommand(_Encoded):
    __idl__ = LowCmd_.__idl__


_TYPES: dict[str, Any] = {
    LOWSTATE: _EncodedState,
    LOWCMD: _EncodedCommand,
    ARM_SDK: _EncodedCommand,
    BATTERY: BmsState_,
    SWITCHER_REQUEST: Request_,
    SWITCHER_RESPONSE: Response_,
    LOCO_REQUEST: Request_,
    LOCO_RESPONSE: Response_,
    SERVICES_REQUEST: Request_,
    SERVICES_RESPONSE: Response_,
}

# With one receive thread for each socket, a state costs one system call instead of two.
_CONFIGURATION = """<CycloneDDS><Domain Id="any">
<General><Interfaces><NetworkInterface name="{interface}"/></Interfaces>
<AllowMulticast>{multicast}</AllowMulticast></General>
<Internal><MultipleReceiveThreads>true</MultipleReceiveThreads></Internal>
{discovery}</Domain></CycloneDDS>"""
_LOOPBACK_DISCOVERY = """<Discovery><ParticipantIndex>auto</ParticipantIndex>
<MaxAutoParticipantIndex>30</MaxAutoParticipantIndex><Peers><Peer address="127.0.0.1"/></Peers></Discovery>"""


def configuration(interface: str) -> str:
    """Cyclone's XML. On loopback, the SDK is found by unicast under Cyclone 0.10.2, and by multicast under 11."""
    local = interface == LOOPBACK
    multicast, discovery = ("spdp", _LOOPBACK_DISCOVERY) if local else ("default", "")
    return _CONFIGURATION.format(interface=escape(interface), multicast=multicast, discovery=discovery)


def check_interface(interface: str) -> None:
    names = [name for _, name in socket.if_nameindex()]
    if interface not in names:
        problem = f"There is no network interface {interface!r}" if interface else "No network interface is named"
        raise PamorError(f"{problem}. Name the one that is wired to the robot; this computer has {', '.join(names)}")


def check_type_ids() -> None:
    for kind, expected in TYPE_IDS.items():
        if (found := bytes(kind.__idl__.get_type_id().value).hex()) != expected:
            raise PamorError(
                f"The DDS type id of {kind.__name__} is {found}, and the robot's is {expected}, which could crash its "
                "software. Install Unitree's unitree_sdk2_python with cyclonedds 0.10.2"
            )


class Reader:
    """Hears other participants only, and keeps their last `depth` messages. States and commands come as bytes."""

    def __init__(self, participant: DomainParticipant, topic: "Topic[Any]", depth: int) -> None:
        self._reader = DataReader(
            participant, topic, Qos(Policy.History.KeepLast(depth), Policy.IgnoreLocal.Participant)
        )
        self._depth = depth

    def take(self) -> list[Any]:
        samples = self._take_samples()
        return samples and [sample.data if isinstance(sample, _Encoded) else sample for sample in samples]

    @property
    def has_rejected_a_writer(self) -> bool:
        """Whether a writer was found whose type or quality of service does not match."""
        return bool(self._reader.get_requested_incompatible_qos_status().total_count)  # type: ignore[no-untyped-call]

    def take_stamps(self) -> list[float]:
        """When each waiting message was written, in s on its sender's wall clock."""
        return [1e-9 * sample.sample_info.source_timestamp for sample in self._take_samples()]

    def _take_samples(self) -> list[Any]:
        samples = self._reader.take(self._depth)
        return samples and [sample for sample in samples if not isinstance(sample, InvalidSample)]


class Writer:
    def __init__(self, participant: DomainParticipant, topic: "Topic[Any]") -> None:
        self._writer = DataWriter(participant, topic)

    def write(self, message: Any) -> None:
        self._writer.write(self._writer.data_type(message) if isinstance(message, bytes) else message)


class Bus:
    """One participant. It refuses to open with type descriptions that could crash the robot's software.

    `native_types` is for a simulator on Cyclone 11, which rejects the robot's description of uint8. It undoes the
    correction for the whole process, so it works only for the first bus, and only on loopback.
    """

    def __init__(self, domain: int, interface: str, native_types: bool = False) -> None:
        check_interface(interface)
        if native_types and interface == LOOPBACK:
            _xt_builder.xt.TK_UINT8 = _STANDARD_TK_UINT8  # type: ignore[attr-defined]
        else:
            check_type_ids()
        try:
            self._domain = _open_domain(domain, interface)
            self._participant = DomainParticipant(domain)
        except DDSException as error:
            raise PamorError(
                f"Cannot open DDS domain {domain} on {interface}: {error}. Is the cable in, and has it an address?"
            ) from error

    def reader(self, name: str, depth: int = 1) -> Reader:
        return Reader(self._participant, Topic(self._participant, name, _TYPES[name]), depth)

    def writer(self, name: str) -> Writer:
        return Writer(self._participant, Topic(self._participant, name, _TYPES[name]))


@cache  # a process can configure a domain only once
def _open_domain(domain: int, interface: str) -> Domain:
    return Domain(domain, configuration(interface))
