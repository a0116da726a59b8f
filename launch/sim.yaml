# Where the simulated stack differs from the nodes' defaults. Override with params_file:=FILE, in this form.
/**/tracker:
  ros__parameters:
    auto_engage: true
    # A busy computer pauses the twin along with the tracker, which is no fault.
    gap_seconds: 1.5
    state_timeout: 2.0
    overrun_seconds: 30.0
    watchdog_timeout: 3.0
/**/generator:
  ros__parameters:
    travel_timeout: 0.0
