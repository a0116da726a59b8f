from itertools import cycle

import rclpy
from std_msgs.msg import String

rclpy.init()
node, moods = rclpy.create_node("moods"), cycle(["very happy", "slightly sad", "angry", "relaxed"])
publisher = node.create_publisher(String, "/pamor/emotion", 10)
node.create_timer(3.0, lambda: publisher.publish(String(data=next(moods))))
rclpy.spin(node)
