"""The motion VAE and the three priors: networks, training, export and teaching."""
