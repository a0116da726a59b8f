"""Windows in, safe motor commands out, to a G1 or its MuJoCo twin."""
