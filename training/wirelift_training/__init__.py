"""Data sets, synthesis, PyTorch models, and the commands that build `model_store/`."""
