"""The service's messages to and from engine objects, and its Python clients."""

from lazy_loader import attach_stub

# The names are in `__init__.pyi`. Each is imported on first use, so that reading a position does not load gRPC.
__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
