"""Pretrained encoders and our own small networks. Stages know them only by `protocols`."""
