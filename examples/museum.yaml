# The places of museum_guide.py, in metres and radians from where the robot starts.
engine stop: {x: 1.5, y: 0.0}
engine: {x: 3.0, y: -1.0, z: 1.0}
loom stop: {x: 1.5, y: 1.2}
loom: {x: 0.8, y: 2.8, z: 1.2}
