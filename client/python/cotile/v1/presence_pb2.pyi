# mypy: ignore-errors
from cotile.v1 import access_pb2 as _access_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Company(_message.Message):
    __slots__ = ["arrived", "left", "whereabouts"]
    ARRIVED_FIELD_NUMBER: _ClassVar[int]
    LEFT_FIELD_NUMBER: _ClassVar[int]
    WHEREABOUTS_FIELD_NUMBER: _ClassVar[int]
    arrived: _containers.RepeatedCompositeFieldContainer[Visitor]
    left: _containers.RepeatedScalarFieldContainer[int]
    whereabouts: _containers.RepeatedCompositeFieldContainer[Whereabouts]
    def __init__(self, arrived: _Optional[_Iterable[_Union[Visitor, _Mapping]]] = ..., left: _Optional[_Iterable[int]] = ..., whereabouts: _Optional[_Iterable[_Union[Whereabouts, _Mapping]]] = ...) -> None: ...

class Presence(_message.Message):
    __slots__ = ["cursor", "follow", "viewport"]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    FOLLOW_FIELD_NUMBER: _ClassVar[int]
    VIEWPORT_FIELD_NUMBER: _ClassVar[int]
    cursor: Spot
    follow: int
    viewport: Viewport
    def __init__(self, cursor: _Optional[_Union[Spot, _Mapping]] = ..., viewport: _Optional[_Union[Viewport, _Mapping]] = ..., follow: _Optional[int] = ...) -> None: ...

class Spot(_message.Message):
    __slots__ = ["x", "y"]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    x: float
    y: float
    def __init__(self, x: _Optional[float] = ..., y: _Optional[float] = ...) -> None: ...

class Viewport(_message.Message):
    __slots__ = ["height", "width", "x", "y"]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    height: float
    width: float
    x: float
    y: float
    def __init__(self, x: _Optional[float] = ..., y: _Optional[float] = ..., width: _Optional[float] = ..., height: _Optional[float] = ...) -> None: ...

class Visitor(_message.Message):
    __slots__ = ["id", "member"]
    ID_FIELD_NUMBER: _ClassVar[int]
    MEMBER_FIELD_NUMBER: _ClassVar[int]
    id: int
    member: _access_pb2.Member
    def __init__(self, id: _Optional[int] = ..., member: _Optional[_Union[_access_pb2.Member, _Mapping]] = ...) -> None: ...

class Whereabouts(_message.Message):
    __slots__ = ["cursor", "viewport", "visitor"]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    VIEWPORT_FIELD_NUMBER: _ClassVar[int]
    VISITOR_FIELD_NUMBER: _ClassVar[int]
    cursor: Spot
    viewport: Viewport
    visitor: int
    def __init__(self, visitor: _Optional[int] = ..., cursor: _Optional[_Union[Spot, _Mapping]] = ..., viewport: _Optional[_Union[Viewport, _Mapping]] = ...) -> None: ...
