"""Work that needs neither ROS nor torch: files, retargeting, simulation, rendering and evaluation."""
