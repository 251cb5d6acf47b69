"""The small trained networks that news relies on. NOTICE says what they were trained on."""

from storystitch.learned.network import Network, hashed, shipped, train

__all__ = ["Network", "hashed", "shipped", "train"]
