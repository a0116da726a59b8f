"""From clips and scripts to labelled motion: cut, loop, restyle, measure."""
