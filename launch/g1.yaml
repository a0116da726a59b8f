# What the g1 launch sets beside the nodes' defaults: an envelope for a first day. Override with params_file:=FILE.
/**:
  ros__parameters:
    max_speed: 0.5
    max_hand_speed: 1.5
/**/generator:
  ros__parameters:
    intensity: 0.8
    allowed_actions: gentle
    hands: dex3  # the bulkiest, since a robot does not tell which it has
    travel_timeout: 10.0
/**/voice:
  ros__parameters:
    speaker: g1
