# mypy: ignore-errors
from cotile.v1 import map_pb2 as _map_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Blame(_message.Message):
    __slots__ = ["entries"]
    class Entry(_message.Message):
        __slots__ = ["gesture", "layer", "object", "removed"]
        GESTURE_FIELD_NUMBER: _ClassVar[int]
        LAYER_FIELD_NUMBER: _ClassVar[int]
        OBJECT_FIELD_NUMBER: _ClassVar[int]
        REMOVED_FIELD_NUMBER: _ClassVar[int]
        gesture: Gesture
        layer: int
        object: int
        removed: bool
        def __init__(self, layer: _Optional[int] = ..., object: _Optional[int] = ..., gesture: _Optional[_Union[Gesture, _Mapping]] = ..., removed: bool = ...) -> None: ...
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    entries: _containers.RepeatedCompositeFieldContainer[Blame.Entry]
    def __init__(self, entries: _Optional[_Iterable[_Union[Blame.Entry, _Mapping]]] = ...) -> None: ...

class Gesture(_message.Message):
    __slots__ = ["action", "author", "author_name", "corners", "edits", "ended_ms", "id", "last_revision", "layers", "objects", "revert_undone", "reverted_by", "reverter", "run", "sprites", "started_ms", "state", "state_revision", "summary", "terrains"]
    class State(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = []
    ACTION_FIELD_NUMBER: _ClassVar[int]
    AUTHOR_FIELD_NUMBER: _ClassVar[int]
    AUTHOR_NAME_FIELD_NUMBER: _ClassVar[int]
    CORNERS_FIELD_NUMBER: _ClassVar[int]
    EDITS_FIELD_NUMBER: _ClassVar[int]
    ENDED_MS_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    LAST_REVISION_FIELD_NUMBER: _ClassVar[int]
    LAYERS_FIELD_NUMBER: _ClassVar[int]
    LIVE: Gesture.State
    OBJECTS_FIELD_NUMBER: _ClassVar[int]
    REVERTED: Gesture.State
    REVERTED_BY_FIELD_NUMBER: _ClassVar[int]
    REVERTER_FIELD_NUMBER: _ClassVar[int]
    REVERT_UNDONE_FIELD_NUMBER: _ClassVar[int]
    RUN_FIELD_NUMBER: _ClassVar[int]
    SPRITES_FIELD_NUMBER: _ClassVar[int]
    STARTED_MS_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    STATE_REVISION_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    TERRAINS_FIELD_NUMBER: _ClassVar[int]
    UNDONE: Gesture.State
    action: str
    author: int
    author_name: str
    corners: int
    edits: int
    ended_ms: int
    id: int
    last_revision: int
    layers: _containers.RepeatedScalarFieldContainer[int]
    objects: int
    revert_undone: bool
    reverted_by: str
    reverter: int
    run: str
    sprites: _containers.RepeatedScalarFieldContainer[int]
    started_ms: int
    state: Gesture.State
    state_revision: int
    summary: str
    terrains: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, id: _Optional[int] = ..., author: _Optional[int] = ..., run: _Optional[str] = ..., action: _Optional[str] = ..., started_ms: _Optional[int] = ..., ended_ms: _Optional[int] = ..., edits: _Optional[int] = ..., state: _Optional[_Union[Gesture.State, str]] = ..., state_revision: _Optional[int] = ..., layers: _Optional[_Iterable[int]] = ..., terrains: _Optional[_Iterable[int]] = ..., sprites: _Optional[_Iterable[int]] = ..., corners: _Optional[int] = ..., objects: _Optional[int] = ..., last_revision: _Optional[int] = ..., author_name: _Optional[str] = ..., reverted_by: _Optional[str] = ..., reverter: _Optional[int] = ..., revert_undone: bool = ..., summary: _Optional[str] = ...) -> None: ...

class Timeline(_message.Message):
    __slots__ = ["folded_through", "gestures", "more"]
    FOLDED_THROUGH_FIELD_NUMBER: _ClassVar[int]
    GESTURES_FIELD_NUMBER: _ClassVar[int]
    MORE_FIELD_NUMBER: _ClassVar[int]
    folded_through: int
    gestures: _containers.RepeatedCompositeFieldContainer[Gesture]
    more: bool
    def __init__(self, gestures: _Optional[_Iterable[_Union[Gesture, _Mapping]]] = ..., more: bool = ..., folded_through: _Optional[int] = ...) -> None: ...

class Touched(_message.Message):
    __slots__ = ["abridged", "corners", "extent", "gestures", "objects", "outline", "revision"]
    class Corners(_message.Message):
        __slots__ = ["chunk", "covered"]
        CHUNK_FIELD_NUMBER: _ClassVar[int]
        COVERED_FIELD_NUMBER: _ClassVar[int]
        chunk: _map_pb2.Point
        covered: bytes
        def __init__(self, chunk: _Optional[_Union[_map_pb2.Point, _Mapping]] = ..., covered: _Optional[bytes] = ...) -> None: ...
    ABRIDGED_FIELD_NUMBER: _ClassVar[int]
    CORNERS_FIELD_NUMBER: _ClassVar[int]
    EXTENT_FIELD_NUMBER: _ClassVar[int]
    GESTURES_FIELD_NUMBER: _ClassVar[int]
    OBJECTS_FIELD_NUMBER: _ClassVar[int]
    OUTLINE_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    abridged: bool
    corners: _containers.RepeatedCompositeFieldContainer[Touched.Corners]
    extent: _map_pb2.Rect
    gestures: int
    objects: _containers.RepeatedCompositeFieldContainer[_map_pb2.Rect]
    outline: bool
    revision: int
    def __init__(self, extent: _Optional[_Union[_map_pb2.Rect, _Mapping]] = ..., corners: _Optional[_Iterable[_Union[Touched.Corners, _Mapping]]] = ..., objects: _Optional[_Iterable[_Union[_map_pb2.Rect, _Mapping]]] = ..., abridged: bool = ..., gestures: _Optional[int] = ..., outline: bool = ..., revision: _Optional[int] = ...) -> None: ...

class Version(_message.Message):
    __slots__ = ["author_name", "created_ms", "name", "revision"]
    AUTHOR_NAME_FIELD_NUMBER: _ClassVar[int]
    CREATED_MS_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    author_name: str
    created_ms: int
    name: str
    revision: int
    def __init__(self, name: _Optional[str] = ..., revision: _Optional[int] = ..., author_name: _Optional[str] = ..., created_ms: _Optional[int] = ...) -> None: ...

class VersionList(_message.Message):
    __slots__ = ["versions"]
    VERSIONS_FIELD_NUMBER: _ClassVar[int]
    versions: _containers.RepeatedCompositeFieldContainer[Version]
    def __init__(self, versions: _Optional[_Iterable[_Union[Version, _Mapping]]] = ...) -> None: ...
