import json

from rcl_interfaces.srv import SetParameters
from rclpy.parameter import Parameter
from std_msgs.msg import String

from live import wait_until
from pamor_core.ros import topics
from stack import Robot


def test_the_envelope_changes_while_the_stack_runs(live):
    live.pamor("launch", "sim", "console:=false", "voice:=false", "max_hand_speed:=1.5")
    robot = Robot(probe := live.probe())
    results = probe.listen(topics.RESULT)
    robot.wait_for("tracking")
    robot.do("wave")

    def set_parameter(name, value):
        request = SetParameters.Request(parameters=[Parameter(name, value=value).to_parameter_msg()])
        return probe.call("generator/set_parameters", SetParameters, request).results[0]

    def reason_for(id):
        heard = (json.loads(message.data) for message in results)
        return "".join(result["reason"] for result in heard if result["id"] == id)

    assert "wvae" in set_parameter("allowed_actions", "wvae").reason
    assert not set_parameter("hands", "dex3").successful
    assert set_parameter("max_hand_speed", 2.0).successful
    wait_until(lambda: robot.reported("tracker", "max_hand_speed")[-1:] == ["2.0"], what="the tracker's new limit")

    probe.publish(topics.REQUEST, String(data='{"id": "1", "text": "clap"}'))
    wait_until(lambda: robot.action == "clap")
    assert set_parameter("allowed_actions", "wave").successful
    assert "allowed_actions" in wait_until(lambda: reason_for("1"))
    wait_until(lambda: robot.action == "stand")
