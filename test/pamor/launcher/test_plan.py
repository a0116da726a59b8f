import socket
import subprocess
import sys
from contextlib import suppress
from dataclasses import fields

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pamor.launcher.claims import Claims, joining_environment
from pamor.launcher.plan import describe_arguments, make_plan
from pamor.launcher.table import BRIDGE, CONSOLE, G1, GENERATOR, NODES, REACHY, SIM, STACKS, TRACKER, TWIN
from pamor_core.errors import PamorError
from pamor_core.io.files import LAUNCH


def plan(stack, **arguments):
    return make_plan(stack, arguments)


def names(stack, **arguments):
    return {node.name for node in plan(stack, **arguments).nodes}


def test_each_stack_starts_its_nodes():
    assert names(SIM) == {"generator", "tracker", "g1_sim", "affect_mux", "console", "voice"}
    assert names(SIM, reachy="True", console="false", voice="false") == {
        "generator",
        "tracker",
        "g1_sim",
        "affect_mux",
        "reachy_bridge",
    }
    assert names(G1, interface="eth0") == {"generator", "tracker", "affect_mux", "voice"}
    assert names(REACHY) == {"reachy_bridge", "affect_mux", "voice"}
    assert plan(REACHY, mux="false", host="mini.local", port="81").nodes == {BRIDGE: {"host": "mini.local", "port": 81}}
    assert {path.name for path in LAUNCH.glob("*.launch.py")} == {f"{name}.launch.py" for name in STACKS}


def test_the_generators_model_reaches_the_tracker_and_the_console():
    nodes = plan(SIM, model="taught.onnx").nodes
    assert nodes[TRACKER]["generator_model"] == nodes[CONSOLE]["actions_model"] == "taught.onnx"


def test_only_the_simulation_engages_itself_and_only_hardware_lapses():
    sim, g1 = plan(SIM).nodes, plan(G1, interface="eth0").nodes
    assert (sim[TRACKER]["auto_engage"], sim[TRACKER]["hardware"], sim[TRACKER]["interface"]) == (True, False, "lo")
    assert (g1[TRACKER]["auto_engage"], g1[TRACKER]["hardware"], g1[TRACKER]["interface"]) == (False, True, "eth0")
    assert (sim[GENERATOR]["travel_timeout"], g1[GENERATOR]["travel_timeout"]) == (0, 10)
    assert plan(SIM, auto_engage="false").nodes[TRACKER]["auto_engage"] is False


@pytest.mark.parametrize(
    ("stack", "arguments", "cause"),
    [
        (G1, {"interface": "eth0", "auto_engage": "true"}, "always has auto_engage:=false"),
        (G1, {"interface": "eth0", "tracker.hardware": "false"}, "always has hardware:=true"),
        (SIM, {"interface": "eth0"}, "always has interface:=lo"),
        (SIM, {"max_sped": "0.2"}, "Did you mean max_speed"),
        (SIM, {"intensity": "0,5"}, "a number such as 0.5"),
        (SIM, {"intensity": "nan"}, "from 0 to 1"),
        (SIM, {"reachy": "maybe"}, "true or false"),
        (SIM, {"namespace": "2nd"}, "namespace"),
        (SIM, {"arms_only": "true", "mode": "sonic"}, "contradicts"),
        (SIM, {"params_file": "absent.yaml"}, "Cannot read absent.yaml"),
        (G1, {"interface": "eth0", "network": "wifi"}, "local or open"),
        (SIM, {"use_sim_time": "True"}, "use_sim_time must be false"),
        (REACHY, {"port": "70000"}, "port must be from"),
    ],
)
def test_bad_arguments_are_refused(stack, arguments, cause):
    with pytest.raises(PamorError, match=cause):
        make_plan(stack, arguments)


@pytest.mark.parametrize("domain", [None, "", "0", "00", "233", "seven"])
def test_hardware_needs_a_ros_domain_of_its_own(domain, monkeypatch):
    monkeypatch.delenv("ROS_DOMAIN_ID") if domain is None else monkeypatch.setenv("ROS_DOMAIN_ID", domain)
    with pytest.raises(PamorError, match="ROS_DOMAIN_ID"):
        plan(G1, interface="eth0")


@pytest.mark.parametrize("arguments", [{"arms_only": "true"}, {"mode": "arms_only"}])
def test_arms_only_reaches_all_three_nodes(arguments):
    nodes = make_plan(SIM, arguments).nodes
    assert (nodes[GENERATOR]["arms_only"], nodes[TRACKER]["mode"], nodes[TWIN]["fixed_base"]) == (
        True,
        "arms_only",
        True,
    )


def test_a_shared_name_means_the_first_node_unless_qualified():
    nodes = make_plan(SIM, {"reachy": "true", "seed": "3", "reachy_bridge.seed": "4"}).nodes
    assert (nodes[GENERATOR]["seed"], nodes[BRIDGE]["seed"], nodes[TWIN].get("seed")) == (3, 4, None)


@pytest.mark.parametrize("section", ["/**", "generator", "/**/generator", "/left/generator", "left:\n generator"])
def test_arguments_override_a_file_which_overrides_the_stack(section, tmp_path):
    path = tmp_path / "lab.yaml"
    text = (
        f"{section}:\n  ros__parameters: {{travel_timeout: 4, intensity: 0.3, allowed_actions: [wave, bow]}}\n"
        "/right/generator: {ros__parameters: {max_speed: 1.0}}\n"
        "tracker: {ros__parameters: {auto_engage: true}}\n"
    )
    path.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    nodes = plan(G1, interface="eth0", namespace="left/", params_file=str(path), intensity="1").nodes
    values = [nodes[GENERATOR][name] for name in ("travel_timeout", "intensity", "allowed_actions", "max_speed")]
    assert repr(values) == repr([4.0, 1.0, "wave,bow", 0.5])
    assert nodes[TRACKER]["auto_engage"] is False


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("generator: {ros__parameters: {max_sped: 0.2}}", "Did you mean max_speed"),
        ("generater: {ros__parameters: {max_speed: 0.2}}", "Did you mean generator"),
        ("generator: {max_speed: 0.2}", "ros__parameters"),
        ("gen: {ros__parameters: {max_speed: 0.2}}", "no node 'gen'"),
        ("/**: {ros__parameters: {max_sped: 0.2}}", "Did you mean max_speed"),
        ("/**: {ros__parameters: {use_sim_time: true}}", "use_sim_time must be false"),
        ("- generator", "ros__parameters"),
        ("generator: {ros__parameters: {max_speed: slow}}", "a number"),
    ],
)
def test_a_mistake_in_a_parameter_file_is_not_ignored(text, cause, tmp_path):
    (path := tmp_path / "lab.yaml").write_text(text)
    with pytest.raises(PamorError, match=f"lab.yaml: .*{cause}"):
        plan(SIM, params_file=str(path))


def test_a_parameter_file_may_be_shared_with_nav2(tmp_path):
    (path := tmp_path / "lab.yaml").write_text(
        "amcl: {ros__parameters: {use_sim_time: true, max_beams: 60}}\n"
        "map_server: {ros__parameters: {use_sim_time: true}}\n"
        "local_costmap: {local_costmap: {ros__parameters: {width: 3, layer: {enabled: true}}}}\n"
        "/**: {ros__parameters: {bond_timeout: 4.0, use_sim_time: false, max_speed: 0.4}}\n"
    )
    assert plan(SIM, params_file=str(path), use_sim_time="false").nodes[GENERATOR]["max_speed"] == 0.4


def test_a_physical_robot_begins_gentle_with_room_for_any_hands_until_the_user_says_more():
    first, later = plan(G1, interface="eth0").nodes, plan(G1, interface="eth0", hands="inspire", max_speed="1").nodes
    assert (first[GENERATOR]["allowed_actions"], first[GENERATOR]["hands"]) == ("gentle", "dex3")
    assert "hands" not in first[TRACKER]  # so that it holds up no weight that may not be there
    for node in (GENERATOR, TRACKER):
        assert (first[node]["max_speed"], first[node]["max_hand_speed"]) == (0.5, 1.5)
        assert (later[node]["max_speed"], later[node]["hands"]) == (1.0, "inspire")
    assert plan(SIM, hands="dex3").nodes[TWIN]["hands"] == "dex3"


def test_the_provider_reaches_both_models():
    nodes = plan(SIM, provider="cuda").nodes
    assert nodes[GENERATOR]["provider"] == nodes[TRACKER]["provider"] == "cuda"
    assert make_plan(SIM, {"provider": "cuda", "tracker.provider": "cpu"}).nodes[TRACKER]["provider"] == "cpu"


IN_THE_SYSTEMS_PYTHON = """
import sys
class OnlyWhatRosHas:
    def find_spec(self, name, *_):
        package = name.partition(".")[0]
        is_ours = package.startswith(("pamor", "reachy_bridge"))
        if not (is_ours or package in ("numpy", "yaml", *sys.stdlib_module_names) or "sysconfigdata" in name):
            raise ModuleNotFoundError(name, name=name)
sys.meta_path.insert(0, OnlyWhatRosHas())
from unittest.mock import Mock
for name in "launch launch.actions launch_ros launch_ros.actions launch_ros.parameter_descriptions".split():
    sys.modules[name] = Mock()
from pamor.launcher import description, plan, table
for stack in table.STACKS.values():
    description.launch_description(stack.name)
    plan.make_plan(stack, {"interface": "eth0"} if stack is table.G1 else {})
"""


def test_the_launch_files_import_only_what_ros_has():
    subprocess.run([sys.executable, "-c", IN_THE_SYSTEMS_PYTHON], check=True)


def test_the_first_trial_file_narrows_the_envelope():
    assert plan(G1, interface="eth0", params_file=str(LAUNCH / "first_trial.yaml")).nodes[GENERATOR]["intensity"] == 0.5


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.data(), st.text(max_size=8) | st.floats().map(str) | st.integers().map(str))
def test_any_argument_is_refused_or_leaves_hardware_unengaged(data, text):
    name = data.draw(st.sampled_from([*describe_arguments(G1), "hardware", "auto_engage"]))
    with suppress(PamorError):
        tracker = make_plan(G1, {"interface": "eth0", name: text}).nodes[TRACKER]
        assert (tracker["hardware"], tracker["auto_engage"]) == (True, False)


@pytest.mark.parametrize("node", NODES, ids=lambda node: node.name)
def test_every_parameter_is_described_and_every_number_has_a_range(node):
    for entry in fields(node.settings):
        assert len(entry.metadata["description"]) > 10, entry.name
        if type(entry.default) in (int, float):
            low, high = entry.metadata["limits"]
            assert low <= entry.default <= high and low < high, entry.name


def test_simulations_never_share_a_dds_domain(private_network, monkeypatch):
    monkeypatch.setenv("ROS_DOMAIN_ID", "215")
    plans = [plan(SIM, namespace=namespace) for namespace in ("a", "b", "a")]
    with socket.socket(type=socket.SOCK_DGRAM) as stranger:
        stranger.bind(("127.0.0.1", 7410 + 250 * 216))
        with Claims(plans[0]), Claims(plans[1]):
            monkeypatch.setenv("ROS_DOMAIN_ID", "5")
            with Claims(plans[2]), pytest.raises(PamorError, match="217 is in use"):
                Claims(plan(SIM, namespace="c", dds_domain="217"))
    domains = [(each.nodes[TRACKER]["dds_domain"], each.nodes[TWIN]["dds_domain"]) for each in plans]
    assert domains == [(217, 217), (218, 218), (215, 215)]
    with pytest.raises(PamorError, match="robot's 0"):
        Claims(plan(SIM, dds_domain="0"))


def test_a_namespace_holds_one_tracker_and_only_a_local_stack_is_joined_on_loopback(private_network):
    with Claims(plan(G1, interface="eth0")) as hardware:
        assert hardware.environment == joining_environment("/pamor") != {}
    with Claims(plan(G1, interface="eth0", network="open")) as hardware:
        assert hardware.environment == joining_environment("/pamor") == {}
        with pytest.raises(PamorError, match="Another tracker is running in /pamor on ROS domain 77"):
            Claims(plan(SIM))
    with Claims(plan(SIM)) as simulation, Claims(plan(REACHY, mux="false")) as bridge:
        assert "ROS_DOMAIN_ID" not in simulation.environment
        assert bridge.environment == simulation.environment != {}
