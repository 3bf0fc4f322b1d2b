# mypy: ignore-errors
from cotile.v1 import access_pb2 as _access_pb2
from cotile.v1 import edit_pb2 as _edit_pb2
from cotile.v1 import map_pb2 as _map_pb2
from cotile.v1 import presence_pb2 as _presence_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Ack(_message.Message):
    __slots__ = ["forgotten", "outcomes", "partial", "revision", "through"]
    FORGOTTEN_FIELD_NUMBER: _ClassVar[int]
    OUTCOMES_FIELD_NUMBER: _ClassVar[int]
    PARTIAL_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    THROUGH_FIELD_NUMBER: _ClassVar[int]
    forgotten: int
    outcomes: _containers.RepeatedCompositeFieldContainer[Outcome]
    partial: bool
    revision: int
    through: int
    def __init__(self, through: _Optional[int] = ..., revision: _Optional[int] = ..., outcomes: _Optional[_Iterable[_Union[Outcome, _Mapping]]] = ..., partial: bool = ..., forgotten: _Optional[int] = ...) -> None: ...

class Checksums(_message.Message):
    __slots__ = ["area", "entries", "partial"]
    class Entry(_message.Message):
        __slots__ = ["checksum", "layer", "position"]
        CHECKSUM_FIELD_NUMBER: _ClassVar[int]
        LAYER_FIELD_NUMBER: _ClassVar[int]
        POSITION_FIELD_NUMBER: _ClassVar[int]
        checksum: int
        layer: int
        position: _map_pb2.Point
        def __init__(self, layer: _Optional[int] = ..., position: _Optional[_Union[_map_pb2.Point, _Mapping]] = ..., checksum: _Optional[int] = ...) -> None: ...
    AREA_FIELD_NUMBER: _ClassVar[int]
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    PARTIAL_FIELD_NUMBER: _ClassVar[int]
    area: _map_pb2.Rect
    entries: _containers.RepeatedCompositeFieldContainer[Checksums.Entry]
    partial: bool
    def __init__(self, entries: _Optional[_Iterable[_Union[Checksums.Entry, _Mapping]]] = ..., area: _Optional[_Union[_map_pb2.Rect, _Mapping]] = ..., partial: bool = ...) -> None: ...

class Chunk(_message.Message):
    __slots__ = ["continued", "objects", "position", "tiles"]
    class Tiles(_message.Message):
        __slots__ = ["corners", "layer"]
        CORNERS_FIELD_NUMBER: _ClassVar[int]
        LAYER_FIELD_NUMBER: _ClassVar[int]
        corners: bytes
        layer: int
        def __init__(self, layer: _Optional[int] = ..., corners: _Optional[bytes] = ...) -> None: ...
    CONTINUED_FIELD_NUMBER: _ClassVar[int]
    OBJECTS_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    TILES_FIELD_NUMBER: _ClassVar[int]
    continued: bool
    objects: _containers.RepeatedCompositeFieldContainer[_map_pb2.Object]
    position: _map_pb2.Point
    tiles: _containers.RepeatedCompositeFieldContainer[Chunk.Tiles]
    def __init__(self, position: _Optional[_Union[_map_pb2.Point, _Mapping]] = ..., tiles: _Optional[_Iterable[_Union[Chunk.Tiles, _Mapping]]] = ..., objects: _Optional[_Iterable[_Union[_map_pb2.Object, _Mapping]]] = ..., continued: bool = ...) -> None: ...

class ClientMessage(_message.Message):
    __slots__ = ["edits", "hello", "pack", "ping", "presence", "resend", "subscribe", "survey", "verify"]
    EDITS_FIELD_NUMBER: _ClassVar[int]
    HELLO_FIELD_NUMBER: _ClassVar[int]
    PACK_FIELD_NUMBER: _ClassVar[int]
    PING_FIELD_NUMBER: _ClassVar[int]
    PRESENCE_FIELD_NUMBER: _ClassVar[int]
    RESEND_FIELD_NUMBER: _ClassVar[int]
    SUBSCRIBE_FIELD_NUMBER: _ClassVar[int]
    SURVEY_FIELD_NUMBER: _ClassVar[int]
    VERIFY_FIELD_NUMBER: _ClassVar[int]
    edits: Edits
    hello: Hello
    pack: Pack
    ping: Ping
    presence: _presence_pb2.Presence
    resend: Resend
    subscribe: Subscribe
    survey: Survey
    verify: Verify
    def __init__(self, hello: _Optional[_Union[Hello, _Mapping]] = ..., edits: _Optional[_Union[Edits, _Mapping]] = ..., subscribe: _Optional[_Union[Subscribe, _Mapping]] = ..., verify: _Optional[_Union[Verify, _Mapping]] = ..., resend: _Optional[_Union[Resend, _Mapping]] = ..., ping: _Optional[_Union[Ping, _Mapping]] = ..., presence: _Optional[_Union[_presence_pb2.Presence, _Mapping]] = ..., survey: _Optional[_Union[Survey, _Mapping]] = ..., pack: _Optional[_Union[Pack, _Mapping]] = ...) -> None: ...

class Edits(_message.Message):
    __slots__ = ["confirmed", "edits", "first"]
    CONFIRMED_FIELD_NUMBER: _ClassVar[int]
    EDITS_FIELD_NUMBER: _ClassVar[int]
    FIRST_FIELD_NUMBER: _ClassVar[int]
    confirmed: int
    edits: _containers.RepeatedCompositeFieldContainer[_edit_pb2.Edit]
    first: int
    def __init__(self, first: _Optional[int] = ..., edits: _Optional[_Iterable[_Union[_edit_pb2.Edit, _Mapping]]] = ..., confirmed: _Optional[int] = ...) -> None: ...

class Hello(_message.Message):
    __slots__ = ["client", "map_id", "reads_deltas", "token", "version"]
    CLIENT_FIELD_NUMBER: _ClassVar[int]
    MAP_ID_FIELD_NUMBER: _ClassVar[int]
    READS_DELTAS_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    client: str
    map_id: int
    reads_deltas: bool
    token: str
    version: str
    def __init__(self, token: _Optional[str] = ..., client: _Optional[str] = ..., version: _Optional[str] = ..., map_id: _Optional[int] = ..., reads_deltas: bool = ...) -> None: ...

class Limits(_message.Message):
    __slots__ = ["block_corners", "brush_size", "edit_corners", "image_pixels", "map_side", "message_bytes", "name_bytes", "object_text_bytes", "objects", "stamp_cells", "subscribed_chunks", "survey_side", "unacknowledged_edits", "upload_bytes"]
    BLOCK_CORNERS_FIELD_NUMBER: _ClassVar[int]
    BRUSH_SIZE_FIELD_NUMBER: _ClassVar[int]
    EDIT_CORNERS_FIELD_NUMBER: _ClassVar[int]
    IMAGE_PIXELS_FIELD_NUMBER: _ClassVar[int]
    MAP_SIDE_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_BYTES_FIELD_NUMBER: _ClassVar[int]
    NAME_BYTES_FIELD_NUMBER: _ClassVar[int]
    OBJECTS_FIELD_NUMBER: _ClassVar[int]
    OBJECT_TEXT_BYTES_FIELD_NUMBER: _ClassVar[int]
    STAMP_CELLS_FIELD_NUMBER: _ClassVar[int]
    SUBSCRIBED_CHUNKS_FIELD_NUMBER: _ClassVar[int]
    SURVEY_SIDE_FIELD_NUMBER: _ClassVar[int]
    UNACKNOWLEDGED_EDITS_FIELD_NUMBER: _ClassVar[int]
    UPLOAD_BYTES_FIELD_NUMBER: _ClassVar[int]
    block_corners: int
    brush_size: int
    edit_corners: int
    image_pixels: int
    map_side: int
    message_bytes: int
    name_bytes: int
    object_text_bytes: int
    objects: int
    stamp_cells: int
    subscribed_chunks: int
    survey_side: int
    unacknowledged_edits: int
    upload_bytes: int
    def __init__(self, message_bytes: _Optional[int] = ..., unacknowledged_edits: _Optional[int] = ..., edit_corners: _Optional[int] = ..., block_corners: _Optional[int] = ..., stamp_cells: _Optional[int] = ..., brush_size: _Optional[int] = ..., subscribed_chunks: _Optional[int] = ..., survey_side: _Optional[int] = ..., map_side: _Optional[int] = ..., objects: _Optional[int] = ..., object_text_bytes: _Optional[int] = ..., name_bytes: _Optional[int] = ..., upload_bytes: _Optional[int] = ..., image_pixels: _Optional[int] = ...) -> None: ...

class Outcome(_message.Message):
    __slots__ = ["lock", "notice", "number", "object", "refusal"]
    LOCK_FIELD_NUMBER: _ClassVar[int]
    NOTICE_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    OBJECT_FIELD_NUMBER: _ClassVar[int]
    REFUSAL_FIELD_NUMBER: _ClassVar[int]
    lock: int
    notice: str
    number: int
    object: int
    refusal: _access_pb2.Refusal
    def __init__(self, number: _Optional[int] = ..., refusal: _Optional[_Union[_access_pb2.Refusal, _Mapping]] = ..., notice: _Optional[str] = ..., object: _Optional[int] = ..., lock: _Optional[int] = ...) -> None: ...

class Overview(_message.Message):
    __slots__ = ["layers", "partial", "revision", "samples", "slot", "step"]
    class Samples(_message.Message):
        __slots__ = ["layer", "terrains"]
        LAYER_FIELD_NUMBER: _ClassVar[int]
        TERRAINS_FIELD_NUMBER: _ClassVar[int]
        layer: int
        terrains: bytes
        def __init__(self, layer: _Optional[int] = ..., terrains: _Optional[bytes] = ...) -> None: ...
    LAYERS_FIELD_NUMBER: _ClassVar[int]
    PARTIAL_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    SAMPLES_FIELD_NUMBER: _ClassVar[int]
    SLOT_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    layers: _containers.RepeatedCompositeFieldContainer[Overview.Samples]
    partial: bool
    revision: int
    samples: _map_pb2.Rect
    slot: int
    step: int
    def __init__(self, slot: _Optional[int] = ..., revision: _Optional[int] = ..., step: _Optional[int] = ..., samples: _Optional[_Union[_map_pb2.Rect, _Mapping]] = ..., layers: _Optional[_Iterable[_Union[Overview.Samples, _Mapping]]] = ..., partial: bool = ...) -> None: ...

class Pack(_message.Message):
    __slots__ = ["edits", "uses"]
    EDITS_FIELD_NUMBER: _ClassVar[int]
    USES_FIELD_NUMBER: _ClassVar[int]
    edits: Edits
    uses: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, edits: _Optional[_Union[Edits, _Mapping]] = ..., uses: _Optional[_Iterable[int]] = ...) -> None: ...

class Ping(_message.Message):
    __slots__ = ["id"]
    ID_FIELD_NUMBER: _ClassVar[int]
    id: int
    def __init__(self, id: _Optional[int] = ...) -> None: ...

class Resend(_message.Message):
    __slots__ = ["positions"]
    POSITIONS_FIELD_NUMBER: _ClassVar[int]
    positions: _containers.RepeatedCompositeFieldContainer[_map_pb2.Point]
    def __init__(self, positions: _Optional[_Iterable[_Union[_map_pb2.Point, _Mapping]]] = ...) -> None: ...

class ServerMessage(_message.Message):
    __slots__ = ["ack", "checksums", "comments_changed", "company", "goodbye", "notice", "overview", "pong", "renamed", "update", "welcome"]
    ACK_FIELD_NUMBER: _ClassVar[int]
    CHECKSUMS_FIELD_NUMBER: _ClassVar[int]
    COMMENTS_CHANGED_FIELD_NUMBER: _ClassVar[int]
    COMPANY_FIELD_NUMBER: _ClassVar[int]
    GOODBYE_FIELD_NUMBER: _ClassVar[int]
    NOTICE_FIELD_NUMBER: _ClassVar[int]
    OVERVIEW_FIELD_NUMBER: _ClassVar[int]
    PONG_FIELD_NUMBER: _ClassVar[int]
    RENAMED_FIELD_NUMBER: _ClassVar[int]
    UPDATE_FIELD_NUMBER: _ClassVar[int]
    WELCOME_FIELD_NUMBER: _ClassVar[int]
    ack: Ack
    checksums: Checksums
    comments_changed: bool
    company: _presence_pb2.Company
    goodbye: _access_pb2.Refusal
    notice: str
    overview: Overview
    pong: Ping
    renamed: str
    update: Update
    welcome: Welcome
    def __init__(self, welcome: _Optional[_Union[Welcome, _Mapping]] = ..., update: _Optional[_Union[Update, _Mapping]] = ..., ack: _Optional[_Union[Ack, _Mapping]] = ..., checksums: _Optional[_Union[Checksums, _Mapping]] = ..., pong: _Optional[_Union[Ping, _Mapping]] = ..., goodbye: _Optional[_Union[_access_pb2.Refusal, _Mapping]] = ..., company: _Optional[_Union[_presence_pb2.Company, _Mapping]] = ..., overview: _Optional[_Union[Overview, _Mapping]] = ..., renamed: _Optional[str] = ..., notice: _Optional[str] = ..., comments_changed: bool = ...) -> None: ...

class Subscribe(_message.Message):
    __slots__ = ["beyond_bounds", "cells"]
    BEYOND_BOUNDS_FIELD_NUMBER: _ClassVar[int]
    CELLS_FIELD_NUMBER: _ClassVar[int]
    beyond_bounds: int
    cells: _map_pb2.Rect
    def __init__(self, cells: _Optional[_Union[_map_pb2.Rect, _Mapping]] = ..., beyond_bounds: _Optional[int] = ...) -> None: ...

class Survey(_message.Message):
    __slots__ = ["after_revision", "cells", "slot", "step"]
    AFTER_REVISION_FIELD_NUMBER: _ClassVar[int]
    CELLS_FIELD_NUMBER: _ClassVar[int]
    SLOT_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    after_revision: int
    cells: _map_pb2.Rect
    slot: int
    step: int
    def __init__(self, slot: _Optional[int] = ..., cells: _Optional[_Union[_map_pb2.Rect, _Mapping]] = ..., step: _Optional[int] = ..., after_revision: _Optional[int] = ...) -> None: ...

class Update(_message.Message):
    __slots__ = ["area", "chunks", "deltas", "kept", "objects", "outline", "partial", "removed_objects", "revision", "tile_deltas"]
    class Kept(_message.Message):
        __slots__ = ["first", "last", "list"]
        FIRST_FIELD_NUMBER: _ClassVar[int]
        LAST_FIELD_NUMBER: _ClassVar[int]
        LIST_FIELD_NUMBER: _ClassVar[int]
        first: int
        last: int
        list: str
        def __init__(self, list: _Optional[str] = ..., first: _Optional[int] = ..., last: _Optional[int] = ...) -> None: ...
    class TileDelta(_message.Message):
        __slots__ = ["layer", "position", "tiles"]
        LAYER_FIELD_NUMBER: _ClassVar[int]
        POSITION_FIELD_NUMBER: _ClassVar[int]
        TILES_FIELD_NUMBER: _ClassVar[int]
        layer: int
        position: _map_pb2.Point
        tiles: _containers.RepeatedScalarFieldContainer[int]
        def __init__(self, layer: _Optional[int] = ..., position: _Optional[_Union[_map_pb2.Point, _Mapping]] = ..., tiles: _Optional[_Iterable[int]] = ...) -> None: ...
    AREA_FIELD_NUMBER: _ClassVar[int]
    CHUNKS_FIELD_NUMBER: _ClassVar[int]
    DELTAS_FIELD_NUMBER: _ClassVar[int]
    KEPT_FIELD_NUMBER: _ClassVar[int]
    OBJECTS_FIELD_NUMBER: _ClassVar[int]
    OUTLINE_FIELD_NUMBER: _ClassVar[int]
    PARTIAL_FIELD_NUMBER: _ClassVar[int]
    REMOVED_OBJECTS_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    TILE_DELTAS_FIELD_NUMBER: _ClassVar[int]
    area: _map_pb2.Rect
    chunks: _containers.RepeatedCompositeFieldContainer[Chunk]
    deltas: bytes
    kept: _containers.RepeatedCompositeFieldContainer[Update.Kept]
    objects: _containers.RepeatedCompositeFieldContainer[_map_pb2.Object]
    outline: _map_pb2.Outline
    partial: bool
    removed_objects: _containers.RepeatedScalarFieldContainer[int]
    revision: int
    tile_deltas: _containers.RepeatedCompositeFieldContainer[Update.TileDelta]
    def __init__(self, revision: _Optional[int] = ..., outline: _Optional[_Union[_map_pb2.Outline, _Mapping]] = ..., kept: _Optional[_Iterable[_Union[Update.Kept, _Mapping]]] = ..., area: _Optional[_Union[_map_pb2.Rect, _Mapping]] = ..., chunks: _Optional[_Iterable[_Union[Chunk, _Mapping]]] = ..., deltas: _Optional[bytes] = ..., tile_deltas: _Optional[_Iterable[_Union[Update.TileDelta, _Mapping]]] = ..., objects: _Optional[_Iterable[_Union[_map_pb2.Object, _Mapping]]] = ..., removed_objects: _Optional[_Iterable[int]] = ..., partial: bool = ...) -> None: ...

class Verify(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class Welcome(_message.Message):
    __slots__ = ["ack", "epoch", "limits", "map", "map_id", "member", "outline"]
    ACK_FIELD_NUMBER: _ClassVar[int]
    EPOCH_FIELD_NUMBER: _ClassVar[int]
    LIMITS_FIELD_NUMBER: _ClassVar[int]
    MAP_FIELD_NUMBER: _ClassVar[int]
    MAP_ID_FIELD_NUMBER: _ClassVar[int]
    MEMBER_FIELD_NUMBER: _ClassVar[int]
    OUTLINE_FIELD_NUMBER: _ClassVar[int]
    ack: Ack
    epoch: str
    limits: Limits
    map: str
    map_id: int
    member: _access_pb2.Member
    outline: _map_pb2.Outline
    def __init__(self, member: _Optional[_Union[_access_pb2.Member, _Mapping]] = ..., map: _Optional[str] = ..., epoch: _Optional[str] = ..., outline: _Optional[_Union[_map_pb2.Outline, _Mapping]] = ..., ack: _Optional[_Union[Ack, _Mapping]] = ..., limits: _Optional[_Union[Limits, _Mapping]] = ..., map_id: _Optional[int] = ...) -> None: ...
