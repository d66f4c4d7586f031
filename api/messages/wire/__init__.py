"""The messages that nearly every call holds, read and written in compiled code as protobuf's own bytes."""
