"""The generated gRPC stubs."""
