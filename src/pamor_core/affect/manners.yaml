# Each emotion's own manner. The keys are the fields of `Manner`, and one that is left out is 0. `mood` is the word's
# place in emotions.yaml, and `reach` the degrees from its direction in the cube at which half of the manner is left.
# `arm` is an idle arm: shoulder pitch, roll and yaw, elbow, and wrist roll, pitch and yaw.
# The generator is trained on these numbers, so a change needs `pamor train generator`.

happy:  # upright and swaying, with the arms open, low and swinging
  mood: [0.8, 0.4, 0.3]
  reach: 14
  arm: [-0.2, 0.75, 0.9, 0.8, -0.6, 0, 0.1]
  lean: -0.06
  openness: 1.0
  tempo: 0.7
  size: 0.95
  stride: 0.2
  idle_swing: -0.3
  bounce: 0.008
  sway: 0.13
  pump: 0.12

excited:  # bouncing, with the arms thrown up
  mood: [0.566, 0.566, 0.3]
  reach: 11
  arm: [-1.55, 1.3, 0.4, 0.35, 0.5, 0, 0]
  lean: 0.02
  openness: 1.0
  elbows: 0.9
  tempo: 0.8
  size: 0.6
  stride: 0.1
  attack: 0.5
  idle_swing: 0.2
  bounce: 0.025
  pump: 0.3

surprised:  # a held recoil, with the hands flown to the cheeks
  mood: [0.2, 0.8, -0.3]
  reach: 14
  arm: [-0.6, 0.95, 0.12, -0.88, -0.2, -0.1, 0.55]
  lean: -0.4
  height: -0.02
  openness: -0.4
  tempo: 0.8
  size: 0.2
  attack: 1.2
  idle_swing: -1.8

afraid:  # crouched and turned away, behind the hands
  mood: [-0.65, 0.65, -0.8]
  reach: 21
  arm: [-1.1, 0.3, -0.3, -0.7, 1.0, 0.1, 0.3]
  right_arm: [-0.6, 0.2, -0.2, -0.7, 1.0, 0.1, 0.5]
  lean: 0.14
  roll: 0.08
  twist: -0.4
  height: -0.1
  openness: -0.8
  elbows: -0.8
  tempo: 1.1
  size: 0.0
  stride: -0.3
  attack: -0.5
  idle_swing: -1.2

angry:  # pressing forward, with the elbows out and the fists ready
  mood: [-0.65, 0.7, 0.8]
  reach: 21
  arm: [0.45, 0.95, -0.25, -0.45, -0.5, 0, 0]
  lean: 0.36
  height: -0.01
  openness: -0.3
  elbows: 1.0
  tempo: 0.6
  size: 0.7
  stride: 0.5
  attack: 1.2
  pump: 0.1

sad:  # bowed, with dead arms and short steps
  mood: [-0.7, -0.45, -0.1]
  reach: 22
  arm: [0.0, 0.14, -0.25, 1.35, 0.3, 0, 0]
  lean: 0.52
  height: -0.008
  openness: -1.0
  elbows: -0.5
  tempo: -0.5
  size: -0.7
  stride: -0.5
  attack: -0.5
  idle_swing: -1.3

bored:  # slumped to one side, with the cheek propped on a hand
  mood: [-0.35, -0.65, -0.3]
  reach: 11
  arm: [-0.95, 0.1, 0.1, -0.88, 0.26, -0.05, 0.08]
  right_arm: [-0.24, 0.5, -0.9, -0.05, -0.48, -0.15, -0.5]
  lean: 0.22
  roll: -0.4
  twist: 0.3
  height: -0.012
  openness: -1.5
  tempo: -0.9
  size: -0.9
  stride: -0.6
  attack: -0.3
  idle_swing: -1.5
  sway: 0.04

relaxed:  # leaning back and rolling gently, with the arms loose behind
  mood: [0.566, -0.566, 0.2]
  reach: 13
  arm: [0.65, 0.38, -0.2, 0.8, 0.2, 0, 0]
  lean: -0.24
  height: 0.003
  openness: 0.3
  tempo: -0.8
  size: -0.3
  stride: -0.3
  attack: -0.6
  idle_swing: -0.3
  sway: 0.04
