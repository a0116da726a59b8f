"""How people command the robot: affect mux, joystick, keyboard, scripts and the browser console."""
