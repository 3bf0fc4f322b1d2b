"""The socket protocol. Only `connection` does I/O, or knows of threads and clocks."""
