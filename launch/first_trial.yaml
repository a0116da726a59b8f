# A narrow envelope for a robot's first runs: params_file:=launch/first_trial.yaml
/**/generator:
  ros__parameters:
    intensity: 0.5
    max_speed: 0.3
    allowed_actions: stand,wave,clap
