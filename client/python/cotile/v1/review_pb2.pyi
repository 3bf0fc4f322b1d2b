# mypy: ignore-errors
from cotile.v1 import map_pb2 as _map_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ChangeThread(_message.Message):
    __slots__ = ["read_through", "resolved"]
    READ_THROUGH_FIELD_NUMBER: _ClassVar[int]
    RESOLVED_FIELD_NUMBER: _ClassVar[int]
    read_through: int
    resolved: bool
    def __init__(self, resolved: bool = ..., read_through: _Optional[int] = ...) -> None: ...

class Comment(_message.Message):
    __slots__ = ["author", "author_name", "created_ms", "id", "text"]
    AUTHOR_FIELD_NUMBER: _ClassVar[int]
    AUTHOR_NAME_FIELD_NUMBER: _ClassVar[int]
    CREATED_MS_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    author: int
    author_name: str
    created_ms: int
    id: int
    text: str
    def __init__(self, id: _Optional[int] = ..., author: _Optional[int] = ..., author_name: _Optional[str] = ..., text: _Optional[str] = ..., created_ms: _Optional[int] = ...) -> None: ...

class Conflict(_message.Message):
    __slots__ = ["cells", "key", "message"]
    CELLS_FIELD_NUMBER: _ClassVar[int]
    KEY_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    cells: _map_pb2.Rect
    key: str
    message: str
    def __init__(self, key: _Optional[str] = ..., message: _Optional[str] = ..., cells: _Optional[_Union[_map_pb2.Rect, _Mapping]] = ...) -> None: ...

class Difference(_message.Message):
    __slots__ = ["abridged", "areas", "cells", "corners", "items", "objects"]
    class Field(_message.Message):
        __slots__ = ["after", "before", "name"]
        AFTER_FIELD_NUMBER: _ClassVar[int]
        BEFORE_FIELD_NUMBER: _ClassVar[int]
        NAME_FIELD_NUMBER: _ClassVar[int]
        after: str
        before: str
        name: str
        def __init__(self, name: _Optional[str] = ..., before: _Optional[str] = ..., after: _Optional[str] = ...) -> None: ...
    class Item(_message.Message):
        __slots__ = ["cells", "change", "fields", "id", "kind", "name"]
        class Change(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
            __slots__ = []
        ADDED: Difference.Item.Change
        CELLS_FIELD_NUMBER: _ClassVar[int]
        CHANGED: Difference.Item.Change
        CHANGE_FIELD_NUMBER: _ClassVar[int]
        FIELDS_FIELD_NUMBER: _ClassVar[int]
        ID_FIELD_NUMBER: _ClassVar[int]
        KIND_FIELD_NUMBER: _ClassVar[int]
        NAME_FIELD_NUMBER: _ClassVar[int]
        REMOVED: Difference.Item.Change
        cells: _map_pb2.Rect
        change: Difference.Item.Change
        fields: _containers.RepeatedCompositeFieldContainer[Difference.Field]
        id: int
        kind: str
        name: str
        def __init__(self, kind: _Optional[str] = ..., id: _Optional[int] = ..., name: _Optional[str] = ..., change: _Optional[_Union[Difference.Item.Change, str]] = ..., fields: _Optional[_Iterable[_Union[Difference.Field, _Mapping]]] = ..., cells: _Optional[_Union[_map_pb2.Rect, _Mapping]] = ...) -> None: ...
    ABRIDGED_FIELD_NUMBER: _ClassVar[int]
    AREAS_FIELD_NUMBER: _ClassVar[int]
    CELLS_FIELD_NUMBER: _ClassVar[int]
    CORNERS_FIELD_NUMBER: _ClassVar[int]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    OBJECTS_FIELD_NUMBER: _ClassVar[int]
    abridged: bool
    areas: _containers.RepeatedCompositeFieldContainer[_map_pb2.Rect]
    cells: int
    corners: int
    items: _containers.RepeatedCompositeFieldContainer[Difference.Item]
    objects: int
    def __init__(self, corners: _Optional[int] = ..., cells: _Optional[int] = ..., objects: _Optional[int] = ..., areas: _Optional[_Iterable[_Union[_map_pb2.Rect, _Mapping]]] = ..., items: _Optional[_Iterable[_Union[Difference.Item, _Mapping]]] = ..., abridged: bool = ...) -> None: ...

class ForkList(_message.Message):
    __slots__ = ["forks", "origin"]
    FORKS_FIELD_NUMBER: _ClassVar[int]
    ORIGIN_FIELD_NUMBER: _ClassVar[int]
    forks: _containers.RepeatedScalarFieldContainer[str]
    origin: str
    def __init__(self, forks: _Optional[_Iterable[str]] = ..., origin: _Optional[str] = ...) -> None: ...

class MergeFork(_message.Message):
    __slots__ = ["choices", "prefer", "preview"]
    class Side(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = []
    class ChoicesEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: MergeFork.Side
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[MergeFork.Side, str]] = ...) -> None: ...
    CHOICES_FIELD_NUMBER: _ClassVar[int]
    FORK: MergeFork.Side
    MAP: MergeFork.Side
    NEITHER: MergeFork.Side
    PREFER_FIELD_NUMBER: _ClassVar[int]
    PREVIEW_FIELD_NUMBER: _ClassVar[int]
    choices: _containers.ScalarMap[str, MergeFork.Side]
    prefer: MergeFork.Side
    preview: bool
    def __init__(self, prefer: _Optional[_Union[MergeFork.Side, str]] = ..., choices: _Optional[_Mapping[str, MergeFork.Side]] = ..., preview: bool = ...) -> None: ...

class NewComment(_message.Message):
    __slots__ = ["at", "text"]
    AT_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    at: _map_pb2.Point
    text: str
    def __init__(self, text: _Optional[str] = ..., at: _Optional[_Union[_map_pb2.Point, _Mapping]] = ...) -> None: ...

class PreparedMerge(_message.Message):
    __slots__ = ["change", "conflicts", "difference", "map"]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    CONFLICTS_FIELD_NUMBER: _ClassVar[int]
    DIFFERENCE_FIELD_NUMBER: _ClassVar[int]
    MAP_FIELD_NUMBER: _ClassVar[int]
    change: int
    conflicts: _containers.RepeatedCompositeFieldContainer[Conflict]
    difference: Difference
    map: str
    def __init__(self, map: _Optional[str] = ..., change: _Optional[int] = ..., conflicts: _Optional[_Iterable[_Union[Conflict, _Mapping]]] = ..., difference: _Optional[_Union[Difference, _Mapping]] = ...) -> None: ...

class Thread(_message.Message):
    __slots__ = ["at", "comments", "id", "resolved", "unread"]
    AT_FIELD_NUMBER: _ClassVar[int]
    COMMENTS_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    RESOLVED_FIELD_NUMBER: _ClassVar[int]
    UNREAD_FIELD_NUMBER: _ClassVar[int]
    at: _map_pb2.Point
    comments: _containers.RepeatedCompositeFieldContainer[Comment]
    id: int
    resolved: bool
    unread: int
    def __init__(self, id: _Optional[int] = ..., at: _Optional[_Union[_map_pb2.Point, _Mapping]] = ..., resolved: bool = ..., comments: _Optional[_Iterable[_Union[Comment, _Mapping]]] = ..., unread: _Optional[int] = ...) -> None: ...

class ThreadList(_message.Message):
    __slots__ = ["threads", "unread"]
    THREADS_FIELD_NUMBER: _ClassVar[int]
    UNREAD_FIELD_NUMBER: _ClassVar[int]
    threads: _containers.RepeatedCompositeFieldContainer[Thread]
    unread: int
    def __init__(self, threads: _Optional[_Iterable[_Union[Thread, _Mapping]]] = ..., unread: _Optional[int] = ...) -> None: ...
