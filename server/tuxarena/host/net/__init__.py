"""Sockets, and HTTP and WebSockets on them. Nothing else on the server imports websockets."""
