# mypy: ignore-errors
"""The messages of the protocol. Written by client/python/generate."""
from cotile.v1.access_pb2 import *
from cotile.v1.api_pb2 import *
from cotile.v1.edit_pb2 import *
from cotile.v1.history_pb2 import *
from cotile.v1.map_pb2 import *
from cotile.v1.presence_pb2 import *
from cotile.v1.review_pb2 import *
from cotile.v1.socket_pb2 import *
