from toolkit.runtime.serving import RARE_COLLECTIONS

__all__ = ["RARE_COLLECTIONS"]
